const RELATED_SHOWN = 40;
let opened = null;

function passageNode([place, text, shades, first, last]) {
  const pieces = text.split("\t").map((piece, i) => {
    if (i % 2 === 0) return piece;
    const word = (i - 1) / 2;
    const node = element(word >= first && word < last ? "b" : "span", {}, piece);
    const shade = Math.abs(shades[word]);
    if (shade > 1) node.className = (shades[word] > 0 ? "up" : "down") + (shade > 3 ? " strong" : "");
    node.style.setProperty("--shade", shade / 24);
    return node;
  });
  return element("blockquote", {}, element("p", { dir: "auto" }, ...pieces), element("small", {}, place));
}

function passageNodes(entry) {
  if (!passages.has(entry.term)) {
    return [element("p", {}, "To keep the report small, this term's passages are left out.")];
  }
  const [positive, negative] = passages.get(entry.term);
  if (!positive.length && !negative.length && entry.documents) {
    return [element("p", {}, "It stands only inside longer terms; open one of its phrases.")];
  }
  let groups = [["Passages that read positive", positive], ["Passages that read negative", negative]];
  if (entry.polarity !== "neutral") {
    const [agree, disagree] = entry.score > 0 ? [positive, negative] : [negative, positive];
    groups = [["Passages that agree", agree], ["Passages that disagree", disagree]];
  }
  const key = element(
    "small", {},
    "The model reads words as ", element("span", { className: "up strong" }, "positive"),
    " or ", element("span", { className: "down strong" }, "negative"), ".",
  );
  return groups.flatMap(([title, found]) => [
    element("h3", {}, title),
    ...(found.length ? found.map(passageNode) : [element("p", {}, "None in this corpus.")]),
  ]).concat(key);
}

function relatedNodes(entry) {
  const holds = (outer, inner) => outer !== inner && ` ${outer} `.includes(` ${inner} `);
  const all = [...terms.values()];
  return [
    ["Its phrases", all.filter((other) => holds(other.term, entry.term))],
    ["Its parts", all.filter((other) => holds(entry.term, other.term))],
  ].flatMap(([title, found]) => {
    if (!found.length) return [];
    const shown = found.sort((a, b) => b.documents - a.documents).slice(0, RELATED_SHOWN);
    const items = shown.map((other) => element("li", {}, termButton(other), ` ${signed(other.score)}`));
    const cut = found.length > shown.length ? `: the commonest ${shown.length} of ${found.length}` : "";
    return [element("h3", {}, title + cut), element("ul", {}, ...items)];
  });
}

function showVerdict() {
  byId("verdict").textContent = describeOverride(opened.term);
  byId("undo").disabled = !overrides.has(opened.term);
}

function openTerm(term) {
  if (!terms.has(term)) return;
  opened = terms.get(term);
  const figures = [`Score ${signed(opened.score)}, ${opened.polarity}.`];
  if (opened.low !== null) figures.push(`Interval ${interval(opened)}.`);
  if (opened.documents !== null) {
    figures.push(`Used ${counted(opened.occurrences)} times in ${counted(opened.documents)} documents.`);
  }
  byId("term").textContent = term;
  byId("figures").textContent = figures.join(" ");
  byId("own-score").value = overrides.get(term) ?? opened.score;
  byId("passages").replaceChildren(...passageNodes(opened));
  byId("related").replaceChildren(...relatedNodes(opened));
  showVerdict();
  if (!byId("evidence").open) byId("evidence").showModal();
  byId("close").focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-term]");
  if (button) openTerm(button.dataset.term);
});
byId("correct").onsubmit = (event) => {
  event.preventDefault();
  override(opened.term, byId("own-score").valueAsNumber);
};
byId("reject").onclick = () => override(opened.term, null);
byId("undo").onclick = () => override(opened.term, undefined);
// A correction redraws the table, and with it the button that had the focus.
byId("evidence").onclose = () => {
  if (document.activeElement.closest("main")) return;
  const buttons = [...document.querySelectorAll("tbody [data-term]")];
  buttons.find((button) => button.dataset.term === opened.term)?.focus();
};
