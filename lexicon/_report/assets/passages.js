// A count's passages, and what the reader says of each. By a finding's key and a passage: its
// `finding` and `wording`, the `verdict` (right, wrong or added), and where a wrong one goes `instead`.
let verdicts = new Map();
const MARKS = ["span", "mark", "u"];
const KEYS = { r: "right", w: "wrong", a: "added" };
const Z_95 = 1.959964;

const passageKey = (finding, [id, , wording]) => keyOf(finding.key, id, wording);

function correctedWordings(finding) {
  const wordings = (isWanted) => [...verdicts.values()].filter((each) => each.wording && isWanted(each)).map((each) => each.wording);
  return {
    added: wordings((each) => (each.finding === finding.key ? each.verdict !== "wrong" : each.instead === finding.key)),
    excluded: wordings((each) => each.finding === finding.key && each.verdict === "wrong"),
  };
}

// Passages stand in a random order, so only an unbroken run from the first is a random sample.
function describePrecision(finding) {
  const marks = finding.sample.map((passage) => verdicts.get(passageKey(finding, passage))?.verdict);
  const size = marks.includes(undefined) ? marks.indexOf(undefined) : marks.length;
  if (!size) return "To check this count, mark its passages from the first on: R is right, and W is wrong.";
  const right = marks.slice(0, size).filter((mark) => mark === "right").length;
  const percent = (share) => `${Math.round(100 * share)}%`;
  if (size === finding.documents) return `Precision ${percent(right / size)}: ${right} of all ${size} are right.`;
  const margin = Z_95 * Math.sqrt((right * (size - right)) / size + Z_95 ** 2 / 4);
  const [low, high] = [-margin, margin].map((side) => percent((right + Z_95 ** 2 / 2 + side) / (size + Z_95 ** 2)));
  return `Precision ${percent(right / size)} (95% interval: ${low} to ${high}): ${right} right in a random sample of ${size}.`;
}

function judge(finding, passage, change) {
  const [all, key] = [stored("passages"), passageKey(finding, passage)];
  if (change) all.set(key, { finding: finding.key, wording: passage[2], ...change });
  else all.delete(key);
  if (!store("passages", all)) mayLoseEdits = true;
  restoreRecodings();
  if (byId("precision")) byId("precision").textContent = describePrecision(finding);
}

function addVerdicts(quote, finding, passage, labels) {
  const own = () => verdicts.get(passageKey(finding, passage)) ?? {};
  const instead = element("select", { ariaLabel: "The finding that it belongs to" });
  const buttons = Object.entries(labels).map(([value, label]) => element("button", { type: "button", value }, label));
  const show = () => {
    for (const button of buttons) button.ariaPressed = own().verdict === button.value;
    instead.hidden = own().verdict !== "wrong";
    const options = instead.hidden ? [] : othersOf(finding).map((other) => element("option", { value: other.key }, nameOf(other)));
    instead.replaceChildren(element("option", { value: "" }, "Another finding instead…"), ...options);
    instead.value = own().instead ?? "";
  };
  const mark = (change) => {
    judge(finding, passage, change);
    show();
  };
  for (const button of buttons) button.onclick = () => mark(own().verdict === button.value ? null : { verdict: button.value });
  instead.onchange = () => mark({ verdict: "wrong", instead: instead.value });
  quote.onkeydown = (event) => {
    const verdict = KEYS[event.key.toLowerCase()];
    if (!labels[verdict] || event.target === instead || event.ctrlKey || event.metaKey || event.altKey) return;
    mark({ verdict });
    quote.nextElementSibling?.focus();
  };
  quote.tabIndex = 0;
  quote.append(element("span", { className: "controls verdicts" }, ...buttons, instead));
  show();
}

function passageQuote(passage, side, finding, labels) {
  const [id, place, , whole, ...pieces] = passage;
  const parts = pieces.flatMap((piece, i) => (i % 2 ? [] : [element(MARKS[pieces[i + 1]], {}, piece)]));
  const quote = quotation(parts, `id ${id} · ${place}`, side);
  if (finding) addVerdicts(quote, finding, passage, labels);
  const text = report.documents[whole];
  if (text) quote.append(element("details", { dir: "ltr" }, element("summary", {}, "Whole document"), element("p", { dir: "auto", lang: languageOf(text) }, text)));
  return quote;
}

// With the focus anywhere else in a finding's panel, a key goes to the first passage that is unmarked.
byId("evidence").addEventListener("keydown", (event) => {
  const verdict = KEYS[event.key.toLowerCase()];
  if (!verdict || event.target.closest("blockquote, input, select") || event.ctrlKey || event.metaKey || event.altKey) return;
  const quotes = [...byId("evidence").querySelectorAll(`blockquote:has([value="${verdict}"])`)];
  quotes.find((quote) => !quote.querySelector('[aria-pressed="true"]'))?.onkeydown(event);
});
