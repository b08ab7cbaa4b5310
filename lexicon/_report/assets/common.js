const byId = (id) => document.getElementById(id);
const terms = new Map();
const passages = new Map();
const targets = new Map();
const themes = new Map();
// These two go by `keyOf`.
const findings = new Map();
const series = new Map();
const keyOf = (...parts) => JSON.stringify(parts);
// The sides' names, the figures' meanings and the like.
const report = {};

// Strings become text nodes, so nothing from a corpus is ever read as markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// A bound just off zero must not read as zero.
const decimals = (number) => (number && Math.abs(number) < 0.005 ? 4 : 2);
const signed = (number) => (number === null ? "" : (number > 0 ? "+" : "") + number.toFixed(decimals(number)));
const counted = (number) => (number === null ? "" : number.toLocaleString("en"));
const interval = (entry) => (entry.low === null ? "" : `${signed(entry.low)} to ${signed(entry.high)}`);
const sideName = (entry) => report.sides[entry.polarity] ?? entry.polarity;
const familyOf = (entry) => entry.family ?? entry.term;
const sentence = (...parts) => element("p", {}, ...parts);
const aside = (text) => sentence(element("small", {}, text));

// A family stands by its strongest form on each side, or else by its commonest.
function strongestForms(entries) {
  const best = new Map();
  const merit = (entry) => (entry.polarity === "neutral" ? entry.documents : Math.abs(entry.score));
  for (const entry of entries.filter((each) => each.score !== null && overrides.get(each.term) !== null)) {
    const key = `${entry.polarity} ${familyOf(entry)}`;
    if (!best.has(key) || merit(entry) > merit(best.get(key))) best.set(key, entry);
  }
  const isPolar = (entry) => best.has(`positive ${familyOf(entry)}`) || best.has(`negative ${familyOf(entry)}`);
  return new Set([...best.values()].filter((entry) => entry.polarity !== "neutral" || !isPolar(entry)));
}

// As in writing.py.
function languageOf(text) {
  if (/[\u3040-\u30ff]/.test(text)) return "ja";
  return /[\u3400-\u9fff]/.test(text) ? report.writing.of_han : report.writing.main;
}

const ownWords = (text) => element("bdi", { lang: languageOf(text) }, text);

function quotation(parts, place, className = "") {
  const text = element("p", {}, ...parts);
  text.lang = languageOf(text.textContent);
  return element("blockquote", { dir: "auto", className }, text, element("small", {}, element("bdi", {}, place)));
}

function opener(kind, name, more = {}, shown = name) {
  const button = element("button", { className: "term" }, ownWords(shown));
  Object.assign(button.dataset, more);
  button.dataset[kind] = name;
  return button;
}

// A term that the user removed, or named in a file, has a row but no figures.
function addBareTerm(term) {
  const figures = { documents: null, occurrences: null, score: null, low: null, high: null, specificity: null };
  if (!terms.has(term)) terms.set(term, { term, polarity: "", ...figures });
}
