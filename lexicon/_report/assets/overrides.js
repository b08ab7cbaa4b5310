// A term's own score, or null where it is rejected.
const overrides = new Map();
let hasUnsavedOverrides = false;

function describeOverride(term) {
  if (!overrides.has(term)) return "";
  return overrides.get(term) === null ? "rejected" : `set to ${signed(overrides.get(term))}`;
}

function showOverrides() {
  byId("corrections").hidden = !overrides.size && !hasUnsavedOverrides;
  byId("corrected").textContent = `${overrides.size} corrected`;
}

function override(term, score) {
  if (score === undefined) overrides.delete(term);
  else overrides.set(term, score);
  hasUnsavedOverrides = true;
  showOverrides();
  showVerdict();
  showTable();
}

// As in the dictionary's own file, an apostrophe keeps a spreadsheet from running a term.
function csvCell(text) {
  const isFormula = /^'*\s*[=+\-@\t\r]/.test(text) && Number.isNaN(Number(text));
  return `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

byId("download").onclick = () => {
  const rows = [...overrides].map(([term, score]) => `${csvCell(term)},${score ?? "remove"}\n`);
  const file = new Blob(["\ufeffterm,score\n", ...rows], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: "overrides.csv" }).click();
  hasUnsavedOverrides = false;
};

addEventListener("beforeunload", (event) => hasUnsavedOverrides && event.preventDefault());
