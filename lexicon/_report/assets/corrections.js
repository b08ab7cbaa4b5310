// Each holds a term's own score, or null where it is rejected.
const built = new Map();
const overrides = new Map();
// What was changed in this browser: the term, what the build had, and what the user wants.
let edits = new Map();
let mayLoseEdits = false;
const NONE = "none";
const LARGEST_SCORE = 100;
const NAMED_SCORES = { positive: 1, negative: -1, neutral: 0, remove: null };

const builtValue = (term) => (built.has(term) ? built.get(term) : NONE);
const storageKey = () => `lexicon corrections ${report.corpus}`;

// Undefined, where the text is no score.
function scoreOf(text) {
  const plain = text.normalize("NFKC").trim().toLowerCase().replace(/^[−–]/, "-").replace(",", ".");
  if (Object.hasOwn(NAMED_SCORES, plain)) return NAMED_SCORES[plain];
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain) && Math.abs(plain) <= LARGEST_SCORE ? Number(plain) : undefined;
}

function describeOverride(term) {
  if (!overrides.has(term)) return built.has(term) ? "undone: measured again at the next build" : "";
  return overrides.get(term) === null ? "rejected by you" : `set by you to ${signed(overrides.get(term))}`;
}

function applyEdits() {
  overrides.clear();
  for (const [term, score] of built) overrides.set(term, score);
  for (const [term, [before, after]] of edits) {
    // Where a later build has another value, that is the newer one.
    if (before !== builtValue(term)) continue;
    if (after === NONE) overrides.delete(term);
    else overrides.set(term, after);
  }
  for (const term of [...built.keys(), ...overrides.keys()]) addBareTerm(term);
  byId("corrections").hidden = !overrides.size && !built.size;
  byId("corrected").textContent = `${overrides.size} corrected${mayLoseEdits ? "; this browser cannot keep them" : ""}`;
}

function restoreEdits() {
  try {
    if (!mayLoseEdits) edits = new Map(JSON.parse(localStorage.getItem(storageKey())) ?? edits);
  } catch {
    // A notebook's frame has no storage, which the first correction reports.
  }
  applyEdits();
}

function override(changes) {
  restoreEdits();
  for (const [term, score] of changes) edits.set(term, [builtValue(term), score]);
  try {
    localStorage.setItem(storageKey(), JSON.stringify([...edits]));
  } catch {
    mayLoseEdits = true;
  }
  applyEdits();
  showTable();
}

// As in the dictionary's own file, an apostrophe keeps a spreadsheet from running a term.
const looksLikeFormula = (text) => /^'*\s*[=+\-@\t\r]/.test(text) && Number.isNaN(Number(text));
const csvCell = (text) => `"${looksLikeFormula(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;

function correctionsIn(text) {
  const changes = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (/^[\s,;]*$|^(?:# |sep=)/.test(line)) continue;
    const [, quoted, bare, cell] = line.match(/^(?:"((?:[^"]|"")*)"|([^,;\t]*))[,;\t]"?([^"]*)"?$/) ?? [];
    const term = (quoted?.replaceAll('""', '"') ?? bare ?? "").trim();
    const score = scoreOf(cell ?? "");
    if (term && score !== undefined) changes.push([term.replace(/^'(?='*\s*[=+\-@])/, ""), score]);
    else if (changes.length || term.toLowerCase() !== "term") throw new Error(`line ${index + 1} is no term and score`);
  }
  return changes;
}

byId("load").onchange = async ({ target }) => {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await target.files[0].arrayBuffer());
    const changes = correctionsIn(text);
    override(changes);
    byId("loaded").textContent = `Loaded ${changes.length} corrections.`;
  } catch (error) {
    byId("loaded").textContent = `Nothing was loaded: ${error instanceof TypeError ? "save it as UTF-8" : error.message}.`;
  }
  target.value = "";
};

byId("download").onclick = () => {
  const rows = [...overrides].map(([term, score]) => `${csvCell(term)},${score ?? "remove"}\n`);
  const file = new Blob(["\ufeffterm,score\n", ...rows], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: "overrides.csv" }).click();
};

addEventListener("beforeunload", (event) => mayLoseEdits && event.preventDefault());
addEventListener("storage", () => {
  restoreEdits();
  showTable();
});
