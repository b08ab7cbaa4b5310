const PLOT = { left: 48, right: 12, top: 12, bottom: 42, neutralPoints: 4000, namesTried: 900, deepest: 256 };
// The middle of what is shown, from 0 to 1 in each direction.
const lens = { x: 0.5, y: 0.5, zoom: 1 };
const plotted = { entries: [], points: [] };
let dragged = null;

function preparePlot() {
  const entries = [...standingForms([...terms.values()].filter((entry) => entry.documents))];
  const weight = (entry) => Math.abs(entry.score) * Math.log(entry.documents + 1);
  const neutral = entries.filter((entry) => entry.polarity === "neutral").sort((a, b) => b.documents - a.documents);
  const polar = entries.filter((entry) => entry.polarity !== "neutral").sort((a, b) => weight(b) - weight(a));
  const byScore = [...polar].sort((a, b) => a.score - b.score);
  const extremes = [...byScore.slice(0, 1), ...byScore.slice(-1)];
  const largest = (of) => entries.reduce((most, entry) => Math.max(most, of(entry)), -Infinity);
  Object.assign(plotted, {
    entries: [...new Set([...extremes, ...polar]), ...neutral.slice(0, PLOT.neutralPoints)],
    fewest: -largest((entry) => -entry.documents) / 1.15,
    most: largest((entry) => entry.documents) * 1.5,
    widest: 1.05 * largest((entry) => Math.abs(entry.score)) || 1,
  });
  byId("plot-figure").hidden = !entries.length;
}

function drawAxes(pen, colour, width, height, x, y) {
  const step = 10 ** Math.floor(Math.log10(plotted.widest / lens.zoom));
  const stride = plotted.widest / lens.zoom / step > 4 ? 2 * step : step;
  pen.textAlign = "right";
  for (let i = -Math.floor(plotted.widest / stride); i * stride <= plotted.widest; i++) {
    if (y(i * stride) < PLOT.top || y(i * stride) > height - PLOT.bottom) continue;
    pen.fillStyle = colour(i ? "rule" : "faint-ink");
    pen.fillRect(PLOT.left, y(i * stride), width - PLOT.left - PLOT.right, 1);
    pen.fillStyle = colour("faint-ink");
    pen.fillText(+(i * stride).toPrecision(4), PLOT.left - 6, y(i * stride) + 4);
  }
  pen.textAlign = "center";
  for (let power = 1, last = 0; power <= plotted.most; power *= 10) {
    for (const tick of [1, 2, 5].map((factor) => factor * power)) {
      if (x(tick) < Math.max(PLOT.left, last + 48) || x(tick) > width - 2 * PLOT.right) continue;
      pen.fillText(counted(tick), (last = x(tick)), height - 24);
    }
  }
  pen.fillText("Documents", (width + PLOT.left) / 2, height - 6);
  pen.rotate(-Math.PI / 2);
  pen.fillText("Score", (PLOT.bottom - height) / 2, 12);
  pen.rotate(Math.PI / 2);
}

// Names are buttons, so that the keyboard reaches them. Each stands where it covers no other dot.
function placeNames(pen, width, height) {
  const taken = [];
  for (const point of plotted.points.slice(0, PLOT.namesTried)) {
    if (taken.length >= width / 24) break;
    const size = pen.measureText(point.entry.term).width + 6;
    const places = [[4, -10], [-size - 4, -10], [-size / 2, -24], [-size / 2, 4]].map(([x, y]) => ({ x: point.x + x, y: point.y + y, size, entry: point.entry }));
    const covers = (box, { x, y }) => x > box.x - 3 && x < box.x + size + 3 && y > box.y - 3 && y < box.y + 23;
    const collides = (box, other) => box.x < other.x + other.size + 4 && other.x < box.x + size + 4 && Math.abs(box.y - other.y) < 24;
    const isInside = (box) => box.x > PLOT.left && box.x + size < width && box.y > 0 && box.y + 20 < height - PLOT.bottom;
    const free = places.find((box) => isInside(box) && !taken.some((other) => collides(box, other)) && !plotted.points.some((other) => covers(box, other)));
    if (free) taken.push(free);
  }
  byId("plot-names").replaceChildren(...taken.map(({ x, y, entry }) => {
    const button = Object.assign(opener("term", entry.term), { className: "" });
    Object.assign(button.style, { left: `${(100 * x) / width}%`, top: `${y}px` });
    return button;
  }));
}

function drawPlot() {
  const canvas = byId("plot").firstElementChild;
  const { clientWidth: width, clientHeight: height } = canvas;
  if (!width) return;
  const [across, down] = [width - PLOT.left - PLOT.right, height - PLOT.top - PLOT.bottom];
  const seen = (place, middle) => 0.5 + (place - middle) * lens.zoom;
  const x = (count) => PLOT.left + across * seen(Math.log(count / plotted.fewest) / Math.log(plotted.most / plotted.fewest), lens.x);
  const y = (score) => PLOT.top + down * seen((1 - score / plotted.widest) / 2, lens.y);
  const style = getComputedStyle(canvas);
  const colour = (name) => style.getPropertyValue(`--${name}`);

  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "13px system-ui, sans-serif";
  drawAxes(pen, colour, width, height, x, y);
  plotted.points = plotted.entries
    .map((entry) => ({ entry, x: x(entry.documents), y: y(entry.score) }))
    .filter((point) => point.x >= PLOT.left && point.x <= width && point.y >= PLOT.top && point.y <= PLOT.top + down);
  for (const polarity of ["neutral", "positive", "negative"]) {
    Object.assign(pen, { fillStyle: colour(polarity), globalAlpha: polarity === "neutral" ? 0.25 : 0.6 });
    for (const point of plotted.points.filter(({ entry }) => entry.polarity === polarity)) {
      pen.beginPath();
      pen.arc(point.x, point.y, 2.2, 0, 2 * Math.PI);
      pen.fill();
    }
  }
  placeNames(pen, width, height);
}

function drawForPaper(isForPaper) {
  byId("plot").classList.toggle("for-paper", isForPaper);
  drawPlot();
}

// Moves are in parts of what is shown.
function moveLens(right, down, factor = 1) {
  const zoom = Math.min(Math.max(lens.zoom * factor, 1), PLOT.deepest);
  const inside = (middle) => Math.min(Math.max(middle, 0.5 / zoom), 1 - 0.5 / zoom);
  Object.assign(lens, { x: inside(lens.x + right / lens.zoom), y: inside(lens.y + down / lens.zoom), zoom });
  if (byId("plot-names").contains(document.activeElement)) byId("plot").focus();
  drawPlot();
}

function nearest({ offsetX, offsetY }) {
  let [best, least] = [null, 12];
  for (const point of plotted.points) {
    const distance = Math.hypot(point.x - offsetX, point.y - offsetY);
    if (distance < least) [best, least] = [point.entry, distance];
  }
  return best;
}

for (const button of document.querySelectorAll("[data-zoom]")) {
  button.onclick = () => moveLens(0, 0, Number(button.dataset.zoom));
}
byId("plot").onkeydown = (event) => {
  const moves = { ArrowLeft: [-0.2, 0], ArrowRight: [0.2, 0], ArrowUp: [0, -0.2], ArrowDown: [0, 0.2], "+": [0, 0, 2], "=": [0, 0, 2], "-": [0, 0, 0.5] };
  if (!moves[event.key] || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  moveLens(...moves[event.key]);
};
Object.assign(byId("plot").firstElementChild, {
  onpointerdown(event) {
    dragged = { x: event.clientX, y: event.clientY, hasMoved: false };
  },
  onpointermove(event) {
    const [right, down] = dragged && event.buttons ? [dragged.x - event.clientX, dragged.y - event.clientY] : [0, 0];
    if (Math.hypot(right, down) > 4) {
      dragged = { x: event.clientX, y: event.clientY, hasMoved: true };
      moveLens(right / this.clientWidth, down / this.clientHeight);
    }
    const entry = nearest(event);
    this.title = entry ? `${entry.term}: ${signed(entry.score)}` : "";
    this.style.cursor = entry ? "pointer" : lens.zoom > 1 ? "grab" : "";
  },
  onclick(event) {
    if (!dragged?.hasMoved) openView({ term: nearest(event)?.term });
  },
  // A pinch on a touchpad arrives as this. The wheel alone scrolls the page.
  onwheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const factor = event.deltaY < 0 ? 1.25 : 0.8;
    const pull = (place, size) => (place / size - 0.5) * (1 - 1 / factor);
    moveLens(pull(event.offsetX, this.clientWidth), pull(event.offsetY, this.clientHeight), factor);
  },
});
