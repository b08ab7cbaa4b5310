const byId = (id) => document.getElementById(id);
const terms = new Map();
const passages = new Map();
const themes = new Map();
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
const leadsFamily = (entry) => !entry.family || !terms.has(entry.family);

function percent(count) {
  const share = (100 * count) / report.documents;
  return `${share.toFixed(share < 1 ? 1 : 0)}%`;
}

function opener(kind, name) {
  const button = element("button", { className: "term" }, element("bdi", {}, name));
  button.dataset[kind] = name;
  return button;
}

// A term that the user removed, or named in a file, has a row but no figures.
function addBareTerm(term) {
  const figures = { documents: null, occurrences: null, score: null, low: null, high: null, specificity: null };
  if (!terms.has(term)) terms.set(term, { term, polarity: "", ...figures });
}
