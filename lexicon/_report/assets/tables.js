// As in the dictionary's own file, an apostrophe keeps a spreadsheet from running a term.
const looksLikeFormula = (text) => /^'*\s*[=+\-@\t\r]/.test(text) && Number.isNaN(Number(text));
const csvCell = (text) => `"${looksLikeFormula(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;

function download(name, lines) {
  const file = new Blob(["\ufeff", ...lines.map((line) => `${line}\n`)], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: name }).click();
}

// Each row's line and cells. Blank rows and remarks are left out.
function rowsOf(text, delimiter) {
  const cell = new RegExp(`(?:"((?:[^"]|"")*)"|([^${delimiter}\\r\\n]*))(${delimiter}|\\r\\n?|\\n|$)`, "g");
  const rows = [[1, []]];
  let line = 1;
  for (const [whole, quoted, bare, end] of text.matchAll(cell)) {
    rows.at(-1)[1].push((quoted?.replaceAll('""', '"') ?? bare).trim());
    line += whole.match(/\r\n?|\n/g)?.length ?? 0;
    if (end !== delimiter) rows.push([line, []]);
  }
  return rows.filter(([, cells]) => cells.some(Boolean) && !/^(?:# |sep=)/.test(cells[0]));
}

function tableOf(id, names, rows) {
  const head = element("tr", {}, ...names.map((name) => element("th", { scope: "col" }, name)));
  for (const row of rows) [...row.cells].slice(1).forEach((cell, i) => (cell.dataset.name = names[i + 1]));
  return element("table", { id, className: "stacks" }, element("thead", {}, head), element("tbody", {}, ...rows));
}

// A notebook's frame has no storage. Edits then last until the page closes, and it says so.
const unstored = new Map();
let mayLoseEdits = false;

function stored(what) {
  try {
    return new Map(unstored.get(what) ?? JSON.parse(localStorage.getItem(`lexicon ${what} ${report.corpus}`)));
  } catch {
    return new Map();
  }
}

function store(what, entries) {
  try {
    localStorage.setItem(`lexicon ${what} ${report.corpus}`, JSON.stringify([...entries]));
    return true;
  } catch {
    unstored.set(what, entries);
    return false;
  }
}

const storageWarning = () => (mayLoseEdits ? "; this browser cannot keep them" : "");
addEventListener("beforeunload", (event) => mayLoseEdits && event.preventDefault());
