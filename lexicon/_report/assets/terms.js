const RELATED_SHOWN = 40;
const KIND_NAMES = { opinion: "an opinion", topic: "a topic", name: "a name" };

const explained = (figure, meaning) => sentence(element("b", {}, figure), " ", element("small", {}, meaning));

function passageNode([place, text, shades, first, last]) {
  const pieces = text.split("\t").map((piece, i) => {
    if (i % 2 === 0) return piece;
    const word = (i - 1) / 2;
    const node = element(word >= first && word < last ? "b" : "span", {}, piece);
    const shade = Math.abs(shades[word]);
    if (shade > 1) node.className = (shades[word] > 0 ? "up" : "down") + (shade > 3 ? " strong" : "");
    node.style.setProperty("--shade", `${3 * shade}%`);
    return node;
  });
  return quotation(pieces, place);
}

function passageNodes(entry) {
  if (entry.score === null) return [sentence("It is not in the dictionary, so it has no passages.")];
  if (!passages.has(entry.term)) return [sentence("Its passages were left out, to keep the report small.")];
  const [positive, negative] = passages.get(entry.term);
  if (!positive[0] && !negative[0]) {
    return [sentence(entry.documents ? "It stands only inside longer terms; open one of its phrases." : "It does not stand in this corpus.")];
  }
  let sides = [[`Uses that read ${report.sides.positive}`, positive], [`Uses that read ${report.sides.negative}`, negative]];
  if (entry.polarity !== "neutral") {
    const [agree, disagree] = entry.score > 0 ? [positive, negative] : [negative, positive];
    sides = [["Uses that agree", agree], ["Uses that disagree", disagree]];
  }
  const key = element(
    "small", {},
    "The model reads words as ", element("span", { className: "up strong" }, "positive"),
    " or ", element("span", { className: "down strong" }, "negative"), ".",
  );
  return sides.flatMap(([title, [uses, found]]) => [
    element("h3", {}, `${title}: ${uses ? counted(uses) : "none"}`),
    ...found.map(passageNode),
  ]).concat(key);
}

function termList(title, found) {
  if (!found.length) return [];
  const shown = found.sort((a, b) => b.documents - a.documents).slice(0, RELATED_SHOWN);
  const items = shown.map((entry) => {
    const score = element("small", { dir: "ltr" }, entry.polarity === "neutral" ? "" : signed(entry.score));
    return element("li", {}, opener("term", entry.term), " ", score);
  });
  const cut = found.length > shown.length ? `: the commonest ${shown.length} of ${counted(found.length)}` : "";
  return [element("h3", {}, title + cut), element("ul", {}, ...items)];
}

function relatedNodes(entry) {
  const isUnspaced = /[\u0e00-\u109f\u3040-\u9fff]/.test(entry.term);
  const holds = (outer, inner) => (isUnspaced ? outer.includes(inner) : ` ${outer} `.includes(` ${inner} `));
  const others = [...terms.values()].filter((other) => other !== entry);
  return [
    ...termList("Its other forms", others.filter((other) => familyOf(other) === familyOf(entry))),
    ...termList("Its phrases", others.filter((other) => holds(other.term, entry.term))),
    ...termList("Its parts", others.filter((other) => holds(entry.term, other.term))),
  ];
}

function figureNodes(entry) {
  const { meanings } = report;
  if (entry.score === null) return [];
  const scored = `Score ${signed(entry.score)}, ${sideName(entry)}.`;
  const nodes = [explained(scored, built.has(entry.term) ? "You set this score; it was not measured." : meanings.score)];
  if (entry.low !== null) nodes.push(explained(`Interval ${interval(entry)}.`, meanings.interval));
  if (entry.specificity) nodes.push(explained(`Specificity ${entry.specificity.toFixed(2)}.`, meanings.specificity));
  const used = entry.documents === null ? "" : `Used in ${plural(entry.documents, "document")}. `;
  const kind = KIND_NAMES[entry.kind] ? `It is ${KIND_NAMES[entry.kind]}. ` : "";
  return [...nodes, sentence(used, kind, ...(themes.has(entry.theme) ? ["Its theme: ", opener("theme", entry.theme)] : []))];
}

function targetNodes(entry) {
  const found = targets.get(entry.term) ?? [];
  const rows = found.map(([target, polarity, score, documents, example]) => element(
    "tr", {},
    element("th", { scope: "row" }, terms.has(target) ? opener("term", target) : ownWords(target), element("q", { dir: "auto", lang: languageOf(example) }, example)),
    element("td", { className: polarity }, { positive: "praise", negative: "complaint" }[polarity] ?? "unsure"),
    element("td", {}, signed(score)),
    element("td", {}, counted(documents)),
  ));
  return found.length ? [element("h3", {}, "What it is said of"), tableOf("targets", ["Target", "Reads as", "Score", "Documents"], rows)] : [];
}

function showVerdict(problem) {
  byId("verdict").textContent = problem ?? describeOverride(opened.entry.term);
  byId("own-score").ariaInvalid = Boolean(problem);
  byId("undo").disabled = !overrides.has(opened.entry.term);
}

function termView(entry) {
  opened = { entry };
  byId("own-score").value = overrides.get(entry.term) ?? entry.score ?? "";
  showVerdict();
  return { title: entry.term, figures: figureNodes(entry), passages: [...targetNodes(entry), ...passageNodes(entry)], related: relatedNodes(entry) };
}

function correct(score) {
  override([[opened.entry.term, score]]);
  showVerdict();
}

byId("correct").onsubmit = (event) => {
  event.preventDefault();
  const score = scoreOf(byId("own-score").value);
  if (score === undefined) showVerdict(`Type a number such as -1.5, up to ${LARGEST_SCORE} in size.`);
  else correct(score);
};
byId("reject").onclick = () => correct(null);
byId("undo").onclick = () => correct(NONE);
