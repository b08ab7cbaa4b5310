// By a finding's key: its new `name`, the key of the one that it is joined `into`, or `isRejected`.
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

function describeRecoding(finding) {
  if (isRejected(finding)) return "rejected";
  if (leaderOf(finding) !== finding) return `joined with ${nameOf(finding)}`;
  return nameOf(finding) === finding.name ? "" : `renamed ${nameOf(finding)}`;
}

function restoreRecodings() {
  recodings = stored("findings");
  for (const button of document.querySelectorAll("main .term[data-finding]")) {
    const finding = findings.get(keyOf(button.dataset.finding, button.dataset.side));
    if (!finding) continue;
    button.firstChild.textContent = leaderOf(finding) === finding ? nameOf(finding) : `${finding.name} → ${nameOf(finding)}`;
    button.classList.toggle("rejected", isRejected(finding));
  }
  const count = [...recodings.keys()].filter((key) => findings.has(key)).length;
  byId("recoded").hidden = !count;
  byId("recoded-count").textContent = `${count} findings corrected${storageWarning()}`;
}

function showRecoding() {
  const { finding } = opened;
  const mayJoin = (other) => other.side === finding.side && other !== finding && leaderOf(other) === other && !isRejected(other);
  const options = [...findings.values()].filter(mayJoin).map((other) => element("option", { value: other.key }, nameOf(other)));
  byId("join").replaceChildren(element("option", { value: "" }, "none"), ...options);
  byId("join").value = leaderOf(finding) === finding ? "" : leaderOf(finding).key;
  byId("own-name").value = nameOf(finding);
  byId("undo-finding").disabled = !recodings.has(finding.key);
  const said = describeRecoding(finding);
  byId("recoding").textContent = said && `${said}; the counts follow when you run it with the codebook`;
}

function recode(change) {
  const edits = stored("findings");
  const { key } = opened.finding;
  if (change) edits.set(key, { name: edits.get(key)?.name, ...change });
  else edits.delete(key);
  if (!store("findings", edits)) mayLoseEdits = true;
  restoreRecodings();
  showRecoding();
}

byId("recode").onsubmit = (event) => {
  event.preventDefault();
  const name = byId("own-name").value.trim().replace(/\s+/g, " ");
  if (name) recode({ name });
  else byId("recoding").textContent = "Type a name.";
};
byId("join").onchange = ({ target }) => recode({ into: target.value });
byId("reject-finding").onclick = () => recode({ isRejected: true });
byId("undo-finding").onclick = () => recode(null);

// Rows with one name are one finding.
byId("download-codebook").onclick = () => {
  const rows = [...findings.values()].map((each) => {
    const cells = [nameOf(each), each.side, leaderOf(each).theme ?? "", each.wordings, each.moreWordings, isRejected(each) ? "rejected" : "", each.excluded, each.method, each.documents];
    return cells.map(String).map(csvCell).join(",");
  });
  download("codebook.csv", ["finding,polarity,theme,wordings,more_wordings,status,excluded,method,documents", ...rows]);
};
