const PAGE_ROWS = 25;
const view = { page: 0, column: null, direction: 1 };
const KINDS = {
  families: () => true,
  all: () => true,
  opinions: (entry) => entry.kind === "opinion",
  topics: (entry) => entry.kind === "topic",
  words: (entry) => !entry.term.includes(" "),
  phrases: (entry) => entry.term.includes(" "),
  corrected: (entry) => isCorrected(entry),
};

const isCorrected = (entry) => overrides.has(entry.term) || built.has(entry.term);

function matchingEntries() {
  const [polarity, isOfKind] = [byId("polarity").value, KINDS[byId("kind").value]];
  const fitting = [...terms.values()].filter((entry) => (!polarity || entry.polarity === polarity) && isOfKind(entry));
  const { column, direction } = view;
  const standing = byId("kind").value === "families" && !byId("search").value && standingForms(fitting);
  const listed = standing ? fitting.filter((entry) => standing.has(entry) || isCorrected(entry)) : fitting;
  const found = searched(listed, byId("search").value);
  return column ? found.sort((a, b) => direction * ((a[column] > b[column]) - (a[column] < b[column]))) : found;
}

function tableRow(entry) {
  const cell = (text, className = "") => element("td", { className }, text);
  return element(
    "tr", {},
    element("th", { scope: "row" }, opener("term", entry.term), " ", element("small", {}, describeOverride(entry.term))),
    cell(signed(entry.score), entry.polarity),
    cell(interval(entry), "wide"),
    cell(sideName(entry), "wide"),
    cell(counted(entry.documents), "documents"),
    cell(entry.specificity?.toFixed(2) ?? "", "wide specificity"),
  );
}

function showTable() {
  const found = matchingEntries();
  view.page = Math.max(Math.min(view.page, Math.ceil(found.length / PAGE_ROWS) - 1), 0);
  const first = view.page * PAGE_ROWS;
  const shown = found.slice(first, first + PAGE_ROWS);
  byId("terms").tBodies[0].replaceChildren(...shown.map(tableRow));
  markCorrections();
  byId("count").textContent = found.length
    ? `${counted(first + 1)}–${counted(first + shown.length)} of ${counted(found.length)}`
    : "No term matches.";
  byId("previous").disabled = !view.page;
  byId("next").disabled = first + PAGE_ROWS >= found.length;
}

function turnTo(page) {
  view.page = page;
  showTable();
}

for (const id of ["search", "polarity", "kind"]) byId(id).oninput = () => turnTo(0);
byId("previous").onclick = () => turnTo(view.page - 1);
byId("next").onclick = () => turnTo(view.page + 1);

function sortBy(column, direction) {
  Object.assign(view, { column, direction });
  byId("order").value = column && `${column} ${direction}`;
  byId("terms").classList.toggle("by-specificity", column === "specificity");
  document.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  document.querySelector(`[data-sort="${column}"]`)?.parentNode.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  turnTo(0);
}

byId("order").oninput = ({ target }) => sortBy(target.value.split(" ")[0], Number(target.value.split(" ")[1]));
for (const button of document.querySelectorAll("[data-sort]")) {
  const column = button.dataset.sort;
  button.onclick = () => sortBy(column, view.column === column ? -view.direction : column === "term" ? 1 : -1);
}
