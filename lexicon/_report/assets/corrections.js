// Each holds a term's own score, or null where it is rejected.
const built = new Map();
const overrides = new Map();
const NONE = "none";
const LARGEST_SCORE = 100;
const NAMED_SCORES = { positive: 1, negative: -1, neutral: 0, pos: 1, neg: -1, neu: 0, remove: null, undo: NONE };

const builtValue = (term) => (built.has(term) ? built.get(term) : NONE);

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

// A report has no date, so a build's value counts from when this browser first met it.
function firstMet() {
  const met = stored("builds");
  const news = [...built].map((pair) => keyOf(...pair)).filter((key) => !met.has(key));
  for (const key of news) met.set(key, Date.now());
  if (news.length) store("builds", met);
  return met;
}

// An edit is what the build had, what the user wants, the values that it replaced, and its time.
function restoreEdits() {
  const met = firstMet();
  overrides.clear();
  for (const [term, score] of built) overrides.set(term, score);
  for (const [term, [before, after, replaced = [], time = 0]] of stored("corrections")) {
    const isNewer = built.has(term) && ![before, ...replaced].includes(built.get(term)) && met.get(keyOf(term, built.get(term))) > time;
    if (isNewer) continue;
    if (after === NONE) overrides.delete(term);
    else overrides.set(term, after);
  }
  for (const term of [...built.keys(), ...overrides.keys()]) addBareTerm(term);
  byId("corrections").hidden = !overrides.size && !built.size;
  byId("corrected").textContent = `${overrides.size} corrected${storageWarning()}`;
  showTable();
  preparePlot();
  drawPlot();
  markCorrections();
}

function override(changes) {
  const edits = stored("corrections");
  for (const [term, score] of changes) {
    const [before = NONE, after = NONE, replaced = []] = edits.get(term) ?? [];
    edits.set(term, [builtValue(term), score, [...new Set([before, after, ...replaced])], Date.now()]);
  }
  if (!store("corrections", edits)) mayLoseEdits = true;
  restoreEdits();
}

// The term that the build would take a spelling for: "Leaks" is "leaks".
function termsBySpelling() {
  const spelling = (text) => wordsOf(text, "NFKC").join(" ");
  const known = new Map([...terms.keys()].map((term) => [spelling(term), term]));
  return (text) => (terms.has(text) ? text : known.get(spelling(text)) ?? (spelling(text) || text));
}

function correctionsIn(text) {
  const isRow = (cells) => scoreOf(cells[1] ?? "") !== undefined;
  const place = (cells, ...names) => names.map((name) => cells.findIndex((cell) => name.test(cell))).find((i) => i >= 0);
  const columnsOf = (cells) => (isRow(cells) ? [0, 1] : [
    place(cells, /^term$/i, /^(words?|terms|token|phrase)$/i),
    place(cells, /^correction$/i, /^(your ?)?score$/i, /^(value|valence|weight)$/i, /^(polarity|sentiment)$/i),
  ]);
  const readings = ["\t", ";", ","].map((delimiter) => rowsOf(text, delimiter));
  const rows = readings.find(([first]) => !first || !columnsOf(first[1]).includes(undefined));
  if (!rows) throw new Error("its first line is no term and score, nor names their columns");
  const [, first = []] = rows[0] ?? [];
  const isDictionary = first.some((name) => /^(rank|ci_low|occurrences|example)$/i.test(name));
  if (isDictionary && !first.some((name) => /^correction$/i.test(name))) throw new Error("that is a dictionary, and no list of corrections");
  const [[termAt, scoreAt], meant, changes] = [columnsOf(first), termsBySpelling(), new Map()];
  for (const [line, cells] of rows.slice(isRow(first) ? 0 : 1)) {
    if (/^correction$/i.test(first[scoreAt]) && !cells[scoreAt]) continue;
    const score = scoreOf(cells[scoreAt] ?? "");
    if (!cells[termAt] || score === undefined) throw new Error(`line ${line} is no term and score`);
    const term = meant(cells[termAt].replace(/^'(?='*\s*[=+\-@])/, ""));
    if (changes.has(term) && changes.get(term) !== score) throw new Error(`line ${line} overrides a term a second time`);
    changes.set(term, score);
  }
  return [...changes];
}

byId("load").onchange = async ({ target }) => {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await target.files[0].arrayBuffer());
    const changes = correctionsIn(text);
    const before = changes.map(([term]) => [term, overrides.has(term) ? overrides.get(term) : NONE]);
    override(changes);
    byId("loaded").textContent = `Loaded ${plural(changes.length, "correction")}.`;
    byId("unload").hidden = false;
    byId("unload").onclick = () => {
      override(before);
      byId("loaded").textContent = "The load is undone.";
      byId("unload").hidden = true;
    };
  } catch (error) {
    byId("loaded").textContent = `Nothing was loaded: ${error instanceof TypeError ? "save it as UTF-8" : error.message}.`;
  }
  target.value = "";
};

// What was undone is listed too, so that the next build does not take it for lost.
byId("download").onclick = () => {
  const undone = [...built.keys()].filter((term) => !overrides.has(term)).map((term) => [term, "undo"]);
  download("overrides.csv", ["term,score", ...[...overrides, ...undone].map(([term, score]) => `${csvCell(term)},${score ?? "remove"}`)]);
};
