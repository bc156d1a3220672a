// Finding and stepping through the changes on one page. The page reads in full without it.
"use strict";

const tools = document.querySelector(".tools");
const cards = [...document.querySelectorAll(".card")];
const contents = document.querySelector(".contents > details");
const texts = new Map();

// The wording before and after, so that a phrase is found though an edit falls inside it.
function textOf(card) {
  if (!texts.has(card)) {
    const sides = ["del", "ins"].map(tag => {
      const copy = card.cloneNode(true);
      copy.querySelectorAll(`${tag}, footer`).forEach(part => part.remove());
      return copy.textContent;
    });
    texts.set(card, folded(sides.join(" ")).replace(/ +/g, " "));
  }
  return texts.get(card);
}

function filter() {
  const query = parseQuery(tools.elements.q.value), materiality = tools.elements.materiality?.value ?? "";
  for (const card of cards) {
    const isFound = matches(query, query.words.length ? textOf(card) : "", card.dataset.citations.split("|"));
    card.hidden = !isFound || !card.dataset.materiality.includes(materiality);
  }
  const shown = cards.filter(card => !card.hidden).length;
  document.getElementById("count").textContent =
    shown === cards.length ? "" : `Showing ${shown} of ${counted(cards.length, "place")}.`;
}

function step(forward) {
  const shown = cards.filter(card => !card.hidden);
  const line = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
  const top = card => card.getBoundingClientRect().top;
  // The last cards cannot be scrolled to the top, so one that has the focus and is in view counts as the place.
  const here = shown.findIndex(card => card === document.activeElement && top(card) > line - 4 && top(card) < innerHeight);
  const target = here >= 0 ? shown[here + (forward ? 1 : -1)]
    : forward ? shown.find(card => top(card) > line + 4) : shown.findLast(card => top(card) < line - 4);
  target?.focus({ preventScroll: true });
  target?.scrollIntoView();
}

function unfold() {
  const open = tools.elements.unfold.getAttribute("aria-pressed") === "false";
  tools.elements.unfold.setAttribute("aria-pressed", open);
  document.querySelectorAll(".fold").forEach(fold => { fold.open = open; });
}

function showTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.closest(".card")?.hidden) {
    tools.reset();
    filter();
    target.scrollIntoView();
  }
}

// Keeps the reader's place marked in the contents.
function followInContents() {
  const links = new Map([...contents.querySelectorAll('a[href^="#"]')].map(link => [link.hash.slice(1), link]));
  const observer = new IntersectionObserver(entries => {
    const link = links.get(entries.findLast(entry => entry.isIntersecting)?.target.id);
    if (!link) return;
    contents.querySelector("[aria-current]")?.removeAttribute("aria-current");
    link.setAttribute("aria-current", "location");
    const pane = contents.parentElement, { top, height } = link.getBoundingClientRect();
    if (height && (top < 0 || top > innerHeight - 40)) pane.scrollTop += top - innerHeight / 3;
  }, { rootMargin: "-12% 0px -87% 0px" });
  cards.forEach(card => observer.observe(card));
}

if (contents) {
  if (matchMedia("(max-width: 62rem)").matches) contents.open = false;
  else followInContents();
}
if (tools) {
  tools.addEventListener("input", filter);
  tools.addEventListener("submit", event => { event.preventDefault(); cards.find(card => !card.hidden)?.focus(); });
  tools.elements.unfold.onclick = unfold;
  tools.elements.next.onclick = () => step(true);
  tools.elements.previous.onclick = () => step(false);
  addEventListener("hashchange", showTarget);
  addEventListener("pageshow", filter);
  addEventListener("keydown", event => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("[type=search], select")) return;
    if (event.key === "j" || event.key === "k") step(event.key === "j");
    if (event.key === "/") {
      event.preventDefault();
      tools.elements.q.focus();
    }
  });
}
