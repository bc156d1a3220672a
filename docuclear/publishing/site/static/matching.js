// What a search means, for the overview and for a redline.
"use strict";

const KINDS = { art: "article", s: "section", sec: "section", reg: "regulation", sch: "schedule", para: "paragraph" };
const CITATION = String.raw`(?:(?:article|section|regulation|schedule|paragraph|recital) [a-z]?\d[^\s/]*|annex [ivxl\d]+)(?=\s|$)`;
const TERM = new RegExp(String.raw`"([^"]+)"|(${CITATION}(?: paragraph \S+)?)|([^\s"]+)`, "g");

// Keeps every character in its place, so that a match can be shown in the original.
function folded(text) {
  return text.replace(/İ/g, "i").toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s/g, " ");
}

function parseQuery(typed) {
  const spelt = folded(typed).replace(/ +/g, " ")
    .replace(/(^| )(art|sec|s|reg|sch|para)\.? ?(?=\d)/g, (_, space, kind) => `${space}${KINDS[kind]} `);
  const terms = [...spelt.matchAll(TERM)];
  return {
    words: terms.map(term => term[1] || term[3]).filter(Boolean),
    citations: terms.map(term => term[2]).filter(Boolean),
  };
}

// "Article 5" finds Article 5(1), and neither Article 50 nor a passage that only mentions it.
// "Article 5(1)(a)" also finds a change to Article 5(1), whose words lead into it.
function matches(query, foldedText, citations) {
  const holds = (outer, inner) => inner.startsWith(outer) && !/\w\w/.test(inner.substr(outer.length - 1, 2));
  const isCited = wanted => citations.map(folded).some(citation => holds(wanted, citation) || holds(citation, wanted));
  return query.words.every(word => foldedText.includes(word)) && query.citations.every(isCited);
}

function counted(count, noun) {
  return `${count.toLocaleString("en-GB")} ${noun}${count === 1 ? "" : "s"}`;
}
