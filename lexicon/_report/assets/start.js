async function start() {
  const bytes = Uint8Array.from(atob(byId("data").textContent), (letter) => letter.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const data = await new Response(unpacked).json();
  for (const key of ["documents", "sides", "verbs", "meanings", "corpus"]) report[key] = data[key];
  for (const [term, polarity, documents, occurrences, score, low, high, specificity, kind, family, theme] of data.terms) {
    terms.set(term, { term, polarity, documents, occurrences, score, low, high, specificity, kind, family, theme });
  }
  for (const [term, ...sides] of data.passages) passages.set(term, sides);
  for (const [name, documents, positive, negative, praise, complaint] of data.themes) {
    const quotations = { positive: praise, negative: complaint };
    themes.set(name, { name, documents, counts: { positive, negative }, quotations });
  }
  for (const [term, score] of data.overrides) built.set(term, score);
  restoreEdits();
  showTable();
  preparePlot();
  new ResizeObserver(drawPlot).observe(byId("plot"));
  matchMedia("(prefers-color-scheme: dark)").onchange = drawPlot;
  addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((each) => (each.open = true)));
  openLinked();
}

start();
