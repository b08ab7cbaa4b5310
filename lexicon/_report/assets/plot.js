const PLOT = { left: 52, right: 16, top: 16, bottom: 44, labels: 400 };
let points = [];

function drawAxes(pen, width, height, x, y, fewest, most, widest) {
  pen.fillStyle = "#555";
  pen.textAlign = "right";
  const step = 10 ** Math.floor(Math.log10(widest));
  const stride = widest / step > 4 ? 2 * step : step;
  for (let i = -Math.floor(widest / stride); i * stride <= widest; i++) {
    pen.fillStyle = i ? "#e6e6e6" : "#555";
    pen.fillRect(PLOT.left, y(i * stride), width - PLOT.left - PLOT.right, 1);
    pen.fillStyle = "#555";
    pen.fillText(+(i * stride).toPrecision(2), PLOT.left - 8, y(i * stride) + 4);
  }
  pen.textAlign = "center";
  for (let power = 1; power <= most; power *= 10) {
    for (const tick of width > 600 ? [power, 3 * power] : [power]) {
      if (tick >= fewest && tick <= most) pen.fillText(counted(tick), x(tick), height - 26);
    }
  }
  pen.fillText("Documents", (width + PLOT.left) / 2, height - 6);
  pen.rotate(-Math.PI / 2);
  pen.fillText("Score", -y(0), 14);
  pen.rotate(Math.PI / 2);
}

// The terms that are both strong and common get their names, wherever there is room.
function drawLabels(pen, width) {
  const weight = ({ entry }) => Math.abs(entry.score) * Math.log(entry.documents + 1);
  const polar = points.filter(({ entry }) => entry.polarity !== "neutral");
  const taken = [];
  Object.assign(pen, { fillStyle: "#111", strokeStyle: "#fff", lineWidth: 3, lineJoin: "round", textAlign: "left" });
  for (const { x, y, entry } of polar.sort((a, b) => weight(b) - weight(a)).slice(0, PLOT.labels)) {
    const right = x + 5 + pen.measureText(entry.term).width;
    const collides = (box) => x < box.right + 14 && right > box.x - 14 && Math.abs(y - box.y) < 20;
    if (right > width || taken.length > width / 28 || taken.some(collides)) continue;
    taken.push({ x, y, right });
    pen.strokeText(entry.term, x + 5, y + 4);
    pen.fillText(entry.term, x + 5, y + 4);
  }
}

function drawPlot() {
  const canvas = byId("plot");
  const { clientWidth: width, clientHeight: height } = canvas;
  const entries = [...terms.values()].filter((entry) => entry.documents);
  if (!entries.length) {
    canvas.hidden = true;
    byId("pointed").textContent = "This list has no counts of documents.";
    return;
  }
  const largest = (of) => entries.reduce((most, entry) => Math.max(most, of(entry)), -Infinity);
  const fewest = -largest((entry) => -entry.documents) / 1.15;
  const most = largest((entry) => entry.documents) * 1.15;
  const widest = largest((entry) => Math.abs(entry.score)) || 1;
  const across = (width - PLOT.left - PLOT.right) / Math.log(most / fewest);
  const x = (documents) => PLOT.left + Math.log(documents / fewest) * across;
  const y = (score) => PLOT.top + ((1 - score / widest) / 2) * (height - PLOT.top - PLOT.bottom);

  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "13px system-ui, sans-serif";
  drawAxes(pen, width, height, x, y, fewest, most, widest);
  points = entries.map((entry) => ({ entry, x: x(entry.documents), y: y(entry.score) }));
  for (const polarity of ["neutral", "positive", "negative"]) {
    pen.fillStyle = getComputedStyle(canvas).getPropertyValue(`--${polarity}`);
    pen.globalAlpha = polarity === "neutral" ? 0.2 : 0.55;
    for (const point of points.filter(({ entry }) => entry.polarity === polarity)) {
      pen.beginPath();
      pen.arc(point.x, point.y, 2.2, 0, 2 * Math.PI);
      pen.fill();
    }
  }
  pen.globalAlpha = 1;
  drawLabels(pen, width);
}

function nearest({ offsetX, offsetY }) {
  let [best, least] = [null, 16];
  for (const point of points) {
    const distance = Math.hypot(point.x - offsetX, point.y - offsetY);
    if (distance < least) [best, least] = [point.entry, distance];
  }
  return best;
}

byId("plot").onclick = (event) => openTerm(nearest(event)?.term);
byId("plot").onmousemove = (event) => {
  const entry = nearest(event);
  byId("plot").title = entry ? `${entry.term}: ${signed(entry.score)}` : "";
  byId("plot").style.cursor = entry ? "pointer" : "";
};
