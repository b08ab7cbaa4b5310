async function start() {
  const bytes = Uint8Array.from(atob(byId("data").textContent), (letter) => letter.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const data = await new Response(unpacked).json();
  for (const key of ["writing", "sides", "verbs", "meanings", "corpus", "documents"]) report[key] = data[key];
  for (const [term, polarity, documents, occurrences, score, low, high, specificity, kind, family, theme] of data.terms) {
    terms.set(term, { term, polarity, documents, occurrences, score, low, high, specificity, kind, family, theme });
  }
  for (const [term, ...sides] of data.passages) passages.set(term, sides);
  for (const [term, found] of data.targets) targets.set(term, found);
  for (const [name, documents, share, sides] of data.themes) themes.set(name, { name, documents, share, sides });
  for (const [name, side, theme, wordings, moreWordings, status, excluded, method, documents, figures, sample, kind, missed] of data.findings) {
    const key = findings.has(keyOf(name, side)) ? keyOf(name, side, status) : keyOf(name, side);
    findings.set(key, { key, name, side, theme, wordings, moreWordings, status, excluded, method, documents, figures, sample, kind, missed });
  }
  for (const [kind, name, side, caption, rows] of data.series) {
    const points = rows.map(([group, size, documents, share, bounds, differs, sample]) => ({ group, size, documents, share, bounds, differs, sample }));
    series.set(keyOf(kind, name, side), { caption, points });
  }
  for (const [term, score] of data.overrides) built.set(term, score);
  for (const restore of [restoreEdits, restoreRecodings]) {
    restore();
    addEventListener("storage", restore);
  }
  new ResizeObserver(drawPlot).observe(byId("plot"));
  matchMedia("(prefers-color-scheme: dark)").onchange = drawPlot;
  addEventListener("beforeprint", () => drawForPaper(true));
  addEventListener("afterprint", () => drawForPaper(false));
  openLinked();
  document.body.dataset.ready = "";
}

start();
