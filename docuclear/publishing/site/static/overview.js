// The overview's search and filters. The index is loaded on first use, and its words only ever become text nodes.
"use strict";

const form = document.querySelector(".filters");
const [count, results, latest] = ["count", "results", "latest"].map(id => document.getElementById(id));
const SIGNS = { added: "+", changed: "±", removed: "−" };
const AT_ONCE = 25;
const UNITS_SHOWN = 8;
let loading;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function day(iso) {
  return new Date(iso).toLocaleDateString("en-GB", { day: "numeric", month: "long", year: "numeric", timeZone: "UTC" });
}

function loadIndex() {
  loading ??= new Promise((resolve, reject) => {
    document.head.append(element("script", { src: "search-index.js", onload: resolve, onerror: reject }));
  }).then(() => ({ ...window.searchIndex, byId: new Map(window.searchIndex.sources.map(each => [each.id, each])) }));
  return loading;
}

function amendmentsFor(index, wanted, query) {
  return index.amendments.flatMap(amendment => {
    const date = (wanted.by ? amendment.effective : amendment.seen)?.slice(0, 10);
    if (wanted.regime && index.byId.get(amendment.source).key !== wanted.regime) return [];
    if ((wanted.from && !(date >= wanted.from)) || (wanted.to && !(date <= wanted.to))) return [];
    const units = amendment.units.filter(unit => {
      unit.folded ??= folded([unit.words, unit.name, unit.heading, amendment.title, amendment.source].join(" "));
      return (!wanted.materiality || unit[wanted.materiality]) && matches(query, unit.folded, unit.citations);
    });
    return units.length ? [{ amendment, units }] : [];
  });
}

function sourcesFor(index, wanted, query) {
  if (!query.words.length || wanted.from || wanted.to || wanted.materiality) return [];
  return index.sources.filter(source =>
    (!wanted.regime || source.key === wanted.regime) && matches(query, folded(`${source.title} ${source.id}`), []));
}

function excerpt(unit, query) {
  const word = query.words.find(each => unit.folded.slice(0, unit.words.length).includes(each)) ?? "";
  const at = unit.folded.indexOf(word), end = at + word.length;
  const before = at > 70 ? unit.words.slice(at - 70, at).replace(/^\S*/, "…") : unit.words.slice(0, at);
  const after = unit.words.length > end + 130 ? unit.words.slice(end, end + 130).replace(/\S*$/, "…") : unit.words.slice(end);
  return element("p", { className: "excerpt" }, before, word && element("mark", {}, unit.words.slice(at, end)), after);
}

// A list that grows by a button, so that a search that finds thousands is as quick as one that finds ten.
function growingList(className, items, atOnce, itemOf) {
  const list = element("ol", { className });
  const more = element("button", { type: "button", className: "more" });
  const grow = () => {
    const added = items.slice(list.children.length, list.children.length + atOnce).map(itemOf);
    list.append(...added);
    more.textContent = `Show more (${(items.length - list.children.length).toLocaleString("en-GB")} left)`;
    more.hidden = list.children.length === items.length;
    return added[0];
  };
  more.onclick = () => grow().querySelector("a").focus();
  grow();
  return [list, more];
}

function amendmentItem({ amendment, units }, query) {
  const page = `sources/${amendment.source}/${amendment.page}`;
  const published = amendment.effective ? `Publisher’s date ${day(amendment.effective)}` : "No publisher’s date";
  const unitItem = unit => element("li", {},
    element("span", { className: `badge ${unit.change}` }, `${SIGNS[unit.change]} ${unit.verb}`), " ",
    element("a", { href: `${page}#${unit.anchor}` }, element("b", {}, unit.name), " ", unit.heading),
    query.words.length ? excerpt(unit, query) : "");
  return element("li", {},
    element("h3", {}, element("a", { href: page }, amendment.title), " ", element("span", { className: "badge" }, amendment.regime)),
    element("p", { className: "small muted" }, `Seen ${day(amendment.seen)}${amendment.is_imported ? " (imported)" : ""} · ${published}`),
    ...growingList("hits", units, UNITS_SHOWN, unitItem));
}

function sourceItem(source) {
  return element("li", {}, element("span", { className: "badge" }, "Source"), " ",
    element("a", { href: `sources/${source.id}/index.html` }, source.name));
}

const chosen = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));

async function search() {
  history.replaceState(null, "", `?${new URLSearchParams(chosen())}${location.hash}`);
  const isAsked = () => Object.keys(chosen()).some(name => name !== "by");
  const index = isAsked() && await loadIndex().catch(() => null);
  latest.hidden = isAsked() && Boolean(index);
  if (!latest.hidden) {
    count.textContent = index === null ? "The search index, search-index.js, is missing. Run “docuclear report” to build it again." : "";
    return results.replaceChildren();
  }
  const wanted = chosen(), query = parseQuery(wanted.q ?? "");
  const found = amendmentsFor(index, wanted, query), sources = sourcesFor(index, wanted, query);
  const places = found.reduce((sum, { units }) => sum + units.length, 0);
  const terms = Object.entries(wanted).map(([name, value]) => `${name === "q" ? "search" : name}: ${value}`).join("; ");
  count.replaceChildren(
    places ? `${counted(places, "place")} in ${counted(found.length, "new version")}.` : "No change matches.",
    sources.length ? ` ${counted(sources.length, "source")} by name.` : "",
    element("span", { className: "print-only" }, ` (${terms})`));
  results.replaceChildren(
    ...growingList("hits", sources, UNITS_SHOWN, sourceItem),
    ...growingList("amendments", found, AT_ONCE, hit => amendmentItem(hit, query)));
}

if (form) {
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (form.elements.namedItem(name)) form.elements.namedItem(name).value = value;
  }
  form.addEventListener("input", search);
  form.addEventListener("reset", () => setTimeout(search));
  form.addEventListener("submit", event => event.preventDefault());
  const focusIfAsked = () => location.hash === "#search" && form.elements.q.focus();
  addEventListener("load", focusIfAsked);
  addEventListener("hashchange", focusIfAsked);
  if (location.search) search();
}
