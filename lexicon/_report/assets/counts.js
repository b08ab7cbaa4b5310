// The panels of findings and themes. A count's passages are a random sample of its documents.
const COMMANDS = {
  finding: "lexicon findings … --evidence evidence.csv",
  theme: "lexicon themes … --assignments documents.csv",
};

function sampleNodes(kind, side, documents, sample, finding) {
  const quoted = sample.map((passage) => passageQuote(passage, side, finding, { right: "Right", wrong: "Not this finding" }));
  if (!documents) return [sentence("No document says it.")];
  const key = element("small", {}, " The ", element("mark", {}, "opinion"), " and its ", element("u", {}, "target"), " are marked.");
  if (sample.length === documents) return [sentence(element("small", {}, documents === 1 ? "This is the only one." : `All ${counted(documents)} are here.`), key), ...quoted];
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
  const said = `${counted(point.documents)} of its ${plural(point.size, "document")}. Share ${point.share} (${point.bounds})`;
  return {
    title: `${name}: ${group}`,
    figures: [sentence(said, point.differs ? `, ${point.differs} than the others'.` : ".", " ", Object.assign(opener(kind, name, { side }, "See all groups"), { className: "term plain" }))],
    passages: sampleNodes(kind, side, point.documents, point.sample, kind === "finding" && findings.get(keyOf(name, side))),
  };
}

function findingView(finding) {
  const { name, side, theme, wordings, documents, figures, sample, kind, missed } = finding;
  opened = { finding };
  showRecoding();
  return {
    title: name,
    figures: [
      sentence(element("b", { className: side }, `A ${kind}. `), figures.join(" ")),
      ...(figures.length > 2 ? [aside(report.meanings.cost)] : []),
      sentence("Its wordings: ", ...wordings.split("; ").flatMap((wording, i) => [i ? "; " : "", ownWords(wording)])),
      ...(themes.has(theme) ? [sentence("Its theme: ", opener("theme", theme))] : []),
      ...groupNodes("finding", name, side),
    ],
    passages: [
      ...(sample.length ? [element("p", { id: "precision", role: "status" }, describePrecision(finding))] : []),
      ...sampleNodes("finding", side, documents, sample, finding),
    ],
    related: missed.length ? [
      element("h3", {}, "Near to it, and not counted"),
      aside("If one says this too, add it: the key is A. The next count then also takes others like it."),
      ...missed.map((passage) => passageQuote(passage, side, finding, { added: "Add" })),
    ] : [],
  };
}

function findingList(theme, side) {
  const own = [...findings.values()].filter((each) => each.theme === theme.name && each.side === side && each.documents);
  const item = (each) => element("li", {}, opener("finding", each.name, { side }), " ", element("small", {}, counted(each.documents)));
  return own.length ? [element("ul", {}, ...own.slice(0, RELATED_SHOWN).map(item))] : [];
}

function themeView(theme, onlySide) {
  const members = [...standingForms([...terms.values()].filter((entry) => entry.theme === theme.name))];
  const isOpinion = (entry) => entry.kind !== "topic" && entry.polarity !== "neutral";
  const ofSide = (side) => {
    const [documents, share, sample] = theme.sides[side];
    const title = `With ${report.verbs[side]}: ${plural(documents, "document")}, ${share} of all`;
    return [
      element("h3", {}, onlySide ? title : opener("theme", theme.name, { side }, title)),
      ...findingList(theme, side),
      ...(onlySide ? [...groupNodes("theme", theme.name, side), ...sampleNodes("theme", side, documents, sample)] : []),
    ];
  };
  return {
    title: theme.name,
    figures: [sentence(`This theme is in ${plural(theme.documents, "document")}, which is ${theme.share} of all.`)],
    passages: onlySide ? ofSide(onlySide) : [...ofSide("negative"), ...groupNodes("theme", theme.name, "negative"), ...ofSide("positive")],
    related: onlySide ? [] : [
      ...termList("Its topics", members.filter((entry) => !isOpinion(entry))),
      ...termList("Its opinions", members.filter(isOpinion)),
    ],
  };
}
