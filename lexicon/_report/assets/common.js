const byId = (id) => document.getElementById(id);
const terms = new Map();
const passages = new Map();

// Strings become text nodes, so nothing from a corpus is ever read as markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const signed = (number) => (number > 0 ? "+" : "") + number.toFixed(2);
const counted = (number) => (number === null ? "" : number.toLocaleString("en"));
const interval = (entry) => (entry.low === null ? "" : `${signed(entry.low)} to ${signed(entry.high)}`);

function termButton(entry) {
  const button = element("button", { className: "term" }, element("bdi", {}, entry.term));
  button.dataset.term = entry.term;
  return button;
}
