const RELATED_SHOWN = 40;
const KIND_NAMES = { opinion: "an opinion", topic: "a topic", name: "a name" };
let opened = null;

const sentence = (...parts) => element("p", {}, ...parts);
const explained = (figure, meaning) => sentence(element("b", {}, figure), " ", element("small", {}, meaning));

function quotation(parts, place) {
  const text = element("p", {}, ...parts);
  return element("blockquote", { dir: "auto" }, text, element("small", {}, element("bdi", {}, place)));
}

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
  const used = entry.documents === null ? "" : `Used in ${counted(entry.documents)} documents. `;
  const kind = KIND_NAMES[entry.kind] ? `It is ${KIND_NAMES[entry.kind]}. ` : "";
  return [...nodes, sentence(used, kind, ...(themes.has(entry.theme) ? ["Its theme: ", opener("theme", entry.theme)] : []))];
}

function showVerdict(problem) {
  byId("verdict").textContent = problem ?? describeOverride(opened.term);
  byId("own-score").ariaInvalid = Boolean(problem);
  byId("undo").disabled = !overrides.has(opened.term);
}

function showDialog(title, parts) {
  byId("term").textContent = title;
  byId("link").textContent = "";
  byId("correct").hidden = !opened;
  for (const [id, nodes] of Object.entries(parts)) byId(id).replaceChildren(...nodes);
  if (!byId("evidence").open) byId("evidence").showModal();
  byId("evidence").scrollTop = 0;
  byId("close").focus();
}

function showTerm(entry) {
  opened = entry;
  byId("own-score").value = overrides.get(entry.term) ?? entry.score ?? "";
  showVerdict();
  showDialog(entry.term, { figures: figureNodes(entry), passages: passageNodes(entry), related: relatedNodes(entry) });
}

function showTheme(theme) {
  opened = null;
  const members = [...terms.values()].filter((entry) => entry.theme === theme.name && leadsFamily(entry));
  const isOpinion = (entry) => entry.kind !== "topic" && entry.polarity !== "neutral";
  const quoted = (side) => [
    element("h3", {}, `With ${report.verbs[side]}: ${counted(theme.counts[side])} documents, ${percent(theme.counts[side])} of all`),
    ...(theme.quotations[side] ? [quotation([theme.quotations[side][0]], theme.quotations[side][1])] : []),
  ];
  showDialog(theme.name, {
    figures: [sentence(`${counted(theme.documents)} documents speak of this theme, which is ${percent(theme.documents)} of all.`)],
    passages: ["negative", "positive"].flatMap(quoted),
    related: [
      ...termList("Its opinions", members.filter(isOpinion)),
      ...termList("Its topics", members.filter((entry) => !isOpinion(entry))),
    ],
  });
}

// The address names what is open, so that it can be sent on.
let linked = "";

function openView(kind, name) {
  const found = (kind === "term" ? terms : themes).get(name);
  if (!found) return;
  (kind === "term" ? showTerm : showTheme)(found);
  linked = `#${new URLSearchParams({ [kind]: name })}`;
  setAddress(linked);
}

function setAddress(hash) {
  if (location.protocol !== "about:") history.replaceState(null, "", location.href.split("#")[0] + hash);
}

function openLinked() {
  for (const [kind, name] of new URLSearchParams(location.hash.slice(1))) openView(kind, name);
}

function correct(score) {
  override([[opened.term, score]]);
  showVerdict();
}

document.addEventListener("click", ({ target }) => {
  const { term, theme } = target.closest("[data-term], [data-theme]")?.dataset ?? {};
  if (term ?? theme) openView(term ? "term" : "theme", term ?? theme);
});
addEventListener("hashchange", openLinked);
byId("correct").onsubmit = (event) => {
  event.preventDefault();
  const score = scoreOf(byId("own-score").value);
  if (score === undefined) showVerdict(`Type a number such as -1.5, up to ${LARGEST_SCORE} in size.`);
  else correct(score);
};
byId("reject").onclick = () => correct(null);
byId("undo").onclick = () => correct(NONE);
byId("print").onclick = () => print();
byId("copy").onclick = async () => {
  const advice = `Whoever has this file can add ${linked} to its address.`;
  byId("link").textContent = advice;
  await navigator.clipboard?.writeText(location.href).then(() => (byId("link").textContent = `Copied. ${advice}`), () => {});
};
byId("evidence").onclose = () => {
  if (byId("evidence").open) return;
  setAddress("");
  // A correction redraws the table, and with it the button that had the focus.
  if (document.activeElement.closest("main")) return;
  [...document.querySelectorAll("tbody [data-term]")].find((button) => button.dataset.term === opened?.term)?.focus();
};
