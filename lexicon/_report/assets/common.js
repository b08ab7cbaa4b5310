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
const plural = (number, noun) => `${counted(number)} ${noun}${number === 1 ? "" : "s"}`;
const counted = (number) => (number === null ? "" : number.toLocaleString("en"));
const interval = (entry) => (entry.low === null ? "" : `${signed(entry.low)} to ${signed(entry.high)}`);
const sideName = (entry) => report.sides[entry.polarity] ?? entry.polarity;
const familyOf = (entry) => entry.family ?? entry.term;
const sentence = (...parts) => element("p", {}, ...parts);
const aside = (text) => sentence(element("small", {}, text));

// A family stands by its commonest form on each side, or else by its commonest of all.
function standingForms(entries) {
  const best = new Map();
  const merit = (entry) => entry.documents ?? Math.abs(entry.score);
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

// Each list shows what the reader has corrected, also one that was made before the correction.
function markCorrections() {
  for (const button of document.querySelectorAll("[data-term]")) {
    const own = overrides.get(button.dataset.term);
    button.classList.toggle("rejected", own === null);
    if (typeof own === "number" && !button.closest("#terms")) button.dataset.note = `yours: ${signed(own)}`;
    else delete button.dataset.note;
  }
  for (const button of document.querySelectorAll(".term[data-finding]:not([data-group], .plain)")) {
    const finding = findings.get(keyOf(button.dataset.finding, button.dataset.side));
    if (!finding) continue;
    const isJoined = leaderOf(finding) !== finding;
    button.replaceChildren(...(isJoined ? [ownWords(finding.name), ", joined with "] : []), ownWords(nameOf(finding)));
    button.classList.toggle("rejected", isRejected(finding));
  }
}

// A term that the user removed, or named in a file, has a row but no figures.
function addBareTerm(term) {
  const figures = { documents: null, occurrences: null, score: null, low: null, high: null, specificity: null };
  if (!terms.has(term)) terms.set(term, { term, polarity: "", ...figures });
}
