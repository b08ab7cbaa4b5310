async function start() {
  const bytes = Uint8Array.from(atob(byId("data").textContent), (letter) => letter.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const data = await new Response(unpacked).json();
  for (const [term, polarity, documents, occurrences, score, low, high, specificity] of data.terms) {
    terms.set(term, { term, plain: plain(term), polarity, documents, occurrences, score, low, high, specificity });
  }
  for (const [term, ...sides] of data.passages) passages.set(term, sides);
  // Those of the last build, so that a new download keeps them.
  for (const [term, score] of Object.entries(data.overrides ?? {})) overrides.set(term, score);
  showOverrides();
  showTable();
  drawPlot();
  addEventListener("resize", drawPlot);
}

start();
