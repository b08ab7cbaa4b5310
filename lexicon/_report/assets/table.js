const PAGE_ROWS = 25;
const view = { page: 0, column: null, direction: 1 };
const KINDS = {
  all: () => true,
  words: (term) => !term.includes(" "),
  phrases: (term) => term.includes(" "),
  corrected: (term) => overrides.has(term),
};

const plain = (text) => text.normalize("NFKC").toLowerCase().replaceAll("’", "'").trim();

function matchingEntries() {
  const [query, polarity] = [plain(byId("search").value), byId("polarity").value];
  const isOfKind = KINDS[byId("kind").value];
  const found = [...terms.values()].filter(
    (entry) => entry.plain.includes(query) && (!polarity || entry.polarity === polarity) && isOfKind(entry.term),
  );
  const { column, direction } = view;
  if (!column) return found.sort((a, b) => (b.plain === query) - (a.plain === query));
  return found.sort((a, b) => direction * ((a[column] > b[column]) - (a[column] < b[column])));
}

function tableRow(entry) {
  const cell = (text, className = "") => element("td", { className }, text);
  return element(
    "tr", {},
    element("th", { scope: "row" }, termButton(entry), " ", element("small", {}, describeOverride(entry.term))),
    cell(signed(entry.score), entry.polarity),
    cell(interval(entry), "wide"),
    cell(entry.polarity, "wide"),
    cell(counted(entry.documents)),
    cell(entry.specificity?.toFixed(2) ?? ""),
  );
}

function showTable() {
  const found = matchingEntries();
  view.page = Math.max(Math.min(view.page, Math.ceil(found.length / PAGE_ROWS) - 1), 0);
  const first = view.page * PAGE_ROWS;
  const shown = found.slice(first, first + PAGE_ROWS);
  byId("terms").tBodies[0].replaceChildren(...shown.map(tableRow));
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
for (const button of document.querySelectorAll("[data-sort]")) {
  button.onclick = () => {
    const column = button.dataset.sort;
    view.direction = view.column === column ? -view.direction : column === "term" ? 1 : -1;
    view.column = column;
    document.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    button.parentNode.setAttribute("aria-sort", view.direction > 0 ? "ascending" : "descending");
    turnTo(0);
  };
}
