// The panels of findings and themes. A count's passages are a random sample of its documents.
const MARKS = ["span", "mark", "u"];
const COMMANDS = {
  finding: "lexicon findings … --evidence evidence.csv",
  theme: "lexicon themes … --assignments documents.csv",
};

function sampleNodes(kind, side, documents, sample) {
  const quoted = sample.map(([id, place, ...pieces]) => {
    const parts = pieces.flatMap((piece, i) => (i % 2 ? [] : [element(MARKS[pieces[i + 1]], {}, piece)]));
    return quotation(parts, `id ${id} · ${place}`, side);
  });
  if (!documents) return [sentence("No document says it.")];
  const key = element("small", {}, " The ", element("mark", {}, "opinion"), " and its ", element("u", {}, "target"), " are marked.");
  if (sample.length === documents) return [sentence(element("small", {}, `All ${counted(documents)} are here.`), key), ...quoted];
  const held = `This page holds a random sample: ${counted(sample.length)} of the ${counted(documents)}. For all, run `;
  return [sentence(element("small", {}, held, element("code", {}, COMMANDS[kind]), "."), key), ...quoted];
}

function groupNodes(kind, name, side) {
  const { caption, points = [] } = series.get(keyOf(kind, name, side)) ?? {};
  const rows = points.map(({ group, size, documents, share, bounds, differs }) => element(
    "tr", {},
    element("th", { scope: "row" }, opener(kind, name, { side, group }, group)),
    ...[`${counted(documents)} of ${counted(size)}`, share, bounds, differs ?? ""].map((text) => element("td", {}, text)),
  ));
  if (!rows.length) return [];
  const title = element("summary", {}, `By ${caption ? "period" : "group"}. ${caption}`);
  return [element("details", {}, title, tableOf("by-group", ["Group", "Documents", "Share", "Interval", "Differs"], rows))];
}

function groupView(kind, name, side, group) {
  const point = series.get(keyOf(kind, name, side))?.points.find((each) => each.group === group);
  if (!point) return null;
  const said = `${counted(point.documents)} of its ${counted(point.size)} documents. Share ${point.share} (${point.bounds})`;
  return {
    title: `${name}: ${group}`,
    figures: [sentence(said, point.differs ? `, ${point.differs} than the others'.` : ".", " ", opener(kind, name, { side }, "See all groups"))],
    passages: sampleNodes(kind, side, point.documents, point.sample),
  };
}

function findingView(finding) {
  const { name, side, theme, wordings, documents, figures, sample } = finding;
  opened = { finding };
  showRecoding();
  return {
    title: name,
    figures: [
      sentence(element("b", { className: side }, side === "negative" ? "A complaint. " : "A praise. "), figures.join(" ")),
      ...(figures.length > 2 ? [aside(report.meanings.impact)] : []),
      sentence("Its wordings: ", ownWords(wordings)),
      ...(themes.has(theme) ? [sentence("Its theme: ", opener("theme", theme))] : []),
      ...groupNodes("finding", name, side),
    ],
    passages: sampleNodes("finding", side, documents, sample),
  };
}

function findingList(theme, side) {
  const own = [...findings.values()].filter((each) => each.theme === theme.name && each.side === side && each.documents);
  const item = (each) => element("li", {}, opener("finding", each.name, { side }), " ", element("small", {}, counted(each.documents)));
  return own.length ? [element("ul", {}, ...own.slice(0, RELATED_SHOWN).map(item))] : [];
}

function themeView(theme, onlySide) {
  const members = [...strongestForms([...terms.values()].filter((entry) => entry.theme === theme.name))];
  const isOpinion = (entry) => entry.kind !== "topic" && entry.polarity !== "neutral";
  const ofSide = (side) => {
    const [documents, share, sample] = theme.sides[side];
    const title = `With ${report.verbs[side]}: ${counted(documents)} documents, ${share} of all`;
    return [
      element("h3", {}, onlySide ? title : opener("theme", theme.name, { side }, title)),
      ...findingList(theme, side),
      ...(onlySide ? [...groupNodes("theme", theme.name, side), ...sampleNodes("theme", side, documents, sample)] : []),
    ];
  };
  return {
    title: theme.name,
    figures: [sentence(`${counted(theme.documents)} documents speak of this theme, which is ${theme.share} of all.`)],
    passages: onlySide ? ofSide(onlySide) : [...ofSide("negative"), ...groupNodes("theme", theme.name, "negative"), ...ofSide("positive")],
    related: onlySide ? [] : [
      ...termList("Its topics", members.filter((entry) => !isOpinion(entry))),
      ...termList("Its opinions", members.filter(isOpinion)),
    ],
  };
}
