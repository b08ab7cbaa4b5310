// By a finding's key: its new `name`, the key of the one that it is joined `into`, and `isRejected`.
let recodings = new Map();

function leaderOf(finding) {
  const met = new Set();
  while (!met.has(finding) && findings.has(recodings.get(finding.key)?.into)) {
    met.add(finding);
    finding = findings.get(recodings.get(finding.key).into);
  }
  return finding;
}

const nameOf = (finding) => recodings.get(leaderOf(finding).key)?.name ?? leaderOf(finding).name;
const isRejected = (finding) => recodings.get(leaderOf(finding).key)?.isRejected ?? leaderOf(finding).status === "rejected";
const othersOf = (finding) => [...findings.values()].filter((other) => (
  other.side === finding.side && other !== finding && leaderOf(other) === other && !isRejected(other)
));

function describeRecoding(finding) {
  const isJoined = leaderOf(finding) !== finding;
  const said = [
    ...(isJoined ? ["joined with ", ownWords(nameOf(finding))] : nameOf(finding) === finding.name ? [] : ["renamed ", ownWords(nameOf(finding))]),
  ];
  if (isRejected(finding)) said.push(said.length ? ", and rejected" : "rejected");
  else if (finding.status === "rejected") said.push(said.length ? ", and restored" : "restored");
  return said;
}

function restoreRecodings() {
  recodings = stored("findings");
  verdicts = stored("passages");
  markCorrections();
  const count = [...recodings.keys()].filter((key) => findings.has(key)).length;
  const moved = [...verdicts.values()].filter((each) => each.verdict !== "right" && findings.has(each.finding)).length;
  const parts = [[count, "finding"], [moved, "passage"]].filter(([number]) => number).map((each) => plural(...each));
  byId("recoded").hidden = !parts.length;
  byId("recoded-count").textContent = `${parts.join(" and ")} corrected${storageWarning()}`;
}

function showRecoding(note = "") {
  const { finding } = opened;
  const options = othersOf(finding).map((other) => element("option", { value: other.key }, nameOf(other)));
  byId("join").replaceChildren(element("option", { value: "" }, "none"), ...options);
  byId("join").value = leaderOf(finding) === finding ? "" : leaderOf(finding).key;
  byId("own-name").value = nameOf(finding);
  const said = describeRecoding(finding);
  byId("undo-finding").disabled = !said.length;
  const isPending = said.length && (recodings.has(finding.key) || recodings.has(leaderOf(finding).key));
  byId("recoding").replaceChildren(note, ...said, isPending ? "; the counts follow when you run it with the codebook" : "");
}

// An edit is laid over the finding's earlier ones. Null takes them all back.
function recode(finding, change, note) {
  const edits = stored("findings");
  if (change) edits.set(finding.key, { ...edits.get(finding.key), ...change });
  else edits.delete(finding.key);
  if (!store("findings", edits)) mayLoseEdits = true;
  restoreRecodings();
  showRecoding(note);
}

byId("recode").onsubmit = (event) => {
  event.preventDefault();
  const [name, leader] = [byId("own-name").value.trim().replace(/\s+/g, " "), leaderOf(opened.finding)];
  const namesake = othersOf(leader).find((other) => nameOf(other).toLowerCase() === name.toLowerCase());
  if (!name) byId("recoding").textContent = "Type a name.";
  else if (namesake) recode(leader, { into: namesake.key }, "That name is in use, so the two will be ");
  else if (name !== nameOf(leader)) recode(leader, { name });
};
byId("join").onchange = ({ target }) => recode(opened.finding, { into: target.value });
byId("reject-finding").onclick = () => recode(leaderOf(opened.finding), { isRejected: true });
byId("undo-finding").onclick = () => {
  const { finding } = opened;
  recode(finding, finding.status === "rejected" && isRejected(finding) ? { isRejected: false } : null);
};

// Rows with one name are one finding.
byId("download-codebook").onclick = () => {
  const rows = [...findings.values()].map((each) => {
    const { added, excluded } = correctedWordings(each);
    const listed = (text, without, ...more) => [...new Set([...text.split("; ").filter((own) => own && !without.includes(own)), ...more])].join("; ");
    const cells = [
      nameOf(each), each.side, leaderOf(each).theme ?? "", listed(each.wordings, excluded), listed(each.moreWordings, excluded, ...added),
      isRejected(each) ? "rejected" : "", listed(each.excluded, added, ...excluded), each.method, each.documents,
    ];
    return cells.map(String).map(csvCell).join(",");
  });
  download("codebook.csv", ["finding,polarity,theme,wordings,more_wordings,status,excluded,method,documents", ...rows]);
};

byId("finding-order")?.addEventListener("input", ({ target }) => {
  for (const section of document.querySelectorAll("section.kind")) {
    const lists = [...section.querySelectorAll("ol")];
    const items = [...section.querySelectorAll("li")].sort((a, b) => b.dataset[target.value] - a.dataset[target.value]);
    for (const [list, size] of lists.map((each) => [each, each.children.length])) list.replaceChildren(...items.splice(0, size));
  }
});
