// The address names what is open, so that it can be sent on, and so that Back closes it.
const KINDS_OF_VIEW = ["term", "finding", "theme"];
let opened = {};
let linked = "";

function viewOf(kind, { [kind]: name, side, group }) {
  if (kind === "term") return terms.has(name) && termView(terms.get(name));
  if (group) return groupView(kind, name, side, group);
  if (kind === "theme") return themes.has(name) && themeView(themes.get(name), Object.hasOwn(report.sides, side) && side);
  const found = [side, "negative", "positive"].map((each) => findings.get(keyOf(name, each))).find(Boolean);
  return found && findingView(found);
}

// One step of the history serves all panels. Closing leaves it for the next, as going back takes time.
function setAddress(hash) {
  if (location.protocol === "about:") return;
  const bare = location.href.split("#")[0];
  if (hash && !history.state?.isPanel) {
    history.replaceState(null, "", bare);
    history.pushState({ isPanel: true }, "", bare + hash);
  } else history.replaceState(history.state, "", bare + hash);
}

function openView(wanted) {
  const kind = KINDS_OF_VIEW.find((each) => wanted[each]);
  if (!kind) return;
  opened = {};
  const missing = { title: wanted[kind], figures: [sentence(`This report has no such ${kind}. The link may be to another report.`)] };
  const view = viewOf(kind, wanted) || missing;
  Object.assign(byId("term"), { textContent: view.title, lang: languageOf(view.title) });
  byId("link").textContent = "";
  byId("correct").hidden = !opened.entry;
  byId("recode").hidden = !opened.finding;
  for (const id of ["figures", "passages", "related"]) byId(id).replaceChildren(...(view[id] ?? []));
  markCorrections();
  if (!byId("evidence").open) byId("evidence").showModal();
  byId("evidence").scrollTop = 0;
  byId("close").focus();
  linked = `#${new URLSearchParams([kind, "side", "group"].filter((key) => wanted[key]).map((key) => [key, wanted[key]]))}`;
  setAddress(linked);
}

function openLinked() {
  if (location.hash.includes("=")) openView(Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
  else byId("evidence").close();
}

document.addEventListener("click", ({ target }) => {
  openView(target.closest("[data-term], [data-finding], [data-theme]")?.dataset ?? {});
});
addEventListener("hashchange", openLinked);
byId("print").onclick = () => print();
// A modal dialog is held to one page, so the panel is printed from a copy in the page itself.
addEventListener("beforeprint", () => {
  if (!byId("evidence").open) return;
  const copy = element("article", { id: "printed" }, ...["term", "figures", "passages", "related"].map((id) => byId(id).cloneNode(true)));
  for (const table of copy.querySelectorAll("details:has(table)")) table.replaceWith(element("h3", {}, table.firstChild.textContent), table.lastChild);
  document.body.append(copy);
});
addEventListener("afterprint", () => byId("printed")?.remove());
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
  [...document.querySelectorAll("tbody [data-term]")].find((button) => button.dataset.term === opened.entry?.term)?.focus();
};
