const ONE_LETTER = { ß: "ss", ς: "σ", ı: "i", ی: "ي", ک: "ك", "’": "'", "‘": "'", ʼ: "'", "״": '"' };
const OPTIONAL_SIGNS = /[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u00ad\u00b7\u200b-\u200d\ufe0f]/g;

// As the build reads it, where case, hyphens, a hashtag's sign and the forms of a letter make no
// difference. Accents are let go too, as people seldom type them.
function wordsOf(text, form = "NFKD") {
  const letters = text.normalize(form).toLowerCase().replace(OPTIONAL_SIGNS, "");
  const unified = letters.replace(/[ßςıیک’‘ʼ״]/g, (letter) => ONE_LETTER[letter]);
  if (!/\p{L}{2}|[^\0-\x7f]/u.test(unified)) return [unified.trim()];
  return unified.split(/[\s\-‐–_#.,;:!?"“”«»()/。、]+/).map((word) => word.replace(/^'+|'+$/g, "")).filter(Boolean);
}

// The exact term comes first. Where no term holds all of a query, its single words are found.
function searched(entries, query) {
  const words = wordsOf(query);
  const whole = words.join("");
  if (!whole) return entries;
  const spelling = (entry) => (entry.spelling ??= wordsOf(entry.term).join(" "));
  const joined = (entry) => (entry.joined ??= spelling(entry).replaceAll(" ", ""));
  const spaced = words.join(" ");
  const found = entries.filter((entry) => spelling(entry).includes(spaced) || joined(entry) === whole);
  if (found.length) return found.sort((a, b) => (joined(b) === whole) - (joined(a) === whole));
  const parts = words.flatMap((word) => [word, ...word.split("'")]);
  const isUnspaced = /[\u0e00-\u109f\u1100-\u11ff\u3040-\u9fff]/.test(whole);
  return entries.filter((entry) => parts.includes(spelling(entry)) || (isUnspaced && whole.includes(joined(entry))));
}
