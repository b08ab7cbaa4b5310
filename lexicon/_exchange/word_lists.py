"""A dictionary in the conventions of the tools that take plain word lists."""

import json
import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from lexicon._base.errors import LexiconError, needs_extra
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.entry import Entry
from lexicon._exchange.conversion import Conversion
from lexicon._output.files import text_cell

Rule = tuple[str, Callable[[Entry], bool]]  # What is left out, and the test for it.

_WORDS = re.compile(r"\w[^\x00-\x1f!-&(-,./:-@\[-`{-~]*")
_NEUTRAL: Rule = ("neutral terms", lambda entry: entry.polarity == "neutral" or not entry.score)
_PHRASES: Rule = ("phrases", lambda entry: len(entry.term.split()) > 1)
_SYMBOLS: Rule = ("emoji and emoticons", lambda entry: not _WORDS.fullmatch(entry.term))
_FAINT, _NEVER_FAINT = 0.55, 1.0  # The first, of the median polar term's size.
_CASES = "terms that differ only in case"
_VADER_RULE_WORDS = ("no", "but", "least", "kind")
_UNNEGATED = 'It does not negate, so "not good" counts as "good".'
USAGE = {
    "vader": "Load it with SentimentIntensityAnalyzer(lexicon_file=ABSOLUTE_PATH). VADER splits at "
    "spaces alone, so it cannot match words of unspaced scripts.",
    "afinn": (
        "Load it with Afinn().setup_from_file(PATH). It negates only in the listed phrases, and "
        "cannot match a phrase that the text writes with a hyphen."
    ),
    "liwc": (
        "Load it as a custom dictionary in LIWC, or with liwc.load_token_parser(PATH), and give "
        f"it words in lower case. {_UNNEGATED}"
    ),
    "tidytext": 'Load it with readr::read_csv(PATH), and inner_join it by "word" to the result of '
    f"unnest_tokens. {_UNNEGATED}",
    "quanteda": (
        'Load it with dictionary(file = PATH, format = "YAML"), and apply it to tokens, not '
        'to a dfm, with tokens_lookup(nested_scope = "dictionary"); without that, "not good" also '
        'counts as "good". It negates only in the listed phrases, and matches hyphenated ones only '
        "after tokens(split_hyphens = TRUE, remove_punct = TRUE)."
    ),
}


def _selected(dictionary: Dictionary, *rules: Rule) -> tuple[dict[str, float], list[str]]:
    """These tools look words up in lower case."""
    scores: dict[str, float] = {}
    left_out: Counter[str] = Counter()
    for entry in sorted(dictionary.values(), key=lambda entry: -(entry.documents or 0)):
        reason = next((name for name, applies in (_NEUTRAL, *rules) if applies(entry)), None)
        if reason or entry.term.lower() in scores:
            left_out[reason or _CASES] += 1
        else:
            scores[entry.term.lower()] = entry.score
    losses = [f"{count:,} {reason}" for reason, count in left_out.items()]
    if not scores:
        raise LexiconError(
            f"this format can hold none of the {', '.join(losses)}; use `to='json'`, or a larger "
            "corpus"
        )
    # These tools take "won't" and "won’t" for two words.
    scores = {term.replace("'", "’"): score for term, score in scores.items()} | scores
    return dict(sorted(scores.items())), [*losses, "the intervals and counts"]


def _rescaled(scores: dict[str, float], limit: int, digits: int) -> dict[str, float]:
    """The strongest hundredth reach the limit, and none is rounded to zero."""
    values = np.array(list(scores.values()))
    sizes = np.round(np.abs(values) * limit / np.quantile(np.abs(values), 0.99), digits)
    return dict(
        zip(scores, (np.sign(values) * sizes.clip(10.0**-digits, limit)).tolist(), strict=True)
    )


def _signs(scores: dict[str, float]) -> dict[str, float]:
    return {term: 1.0 if score > 0 else -1.0 for term, score in scores.items()}


def _faint(dictionary: Dictionary) -> Rule:
    """Where all terms count alike, a faint one costs more than it brings."""
    sizes = [abs(e.score) for e in dictionary.values() if e.polarity != "neutral" and e.documents]
    least = min(_FAINT * float(np.median(sizes)), _NEVER_FAINT) if sizes else 0
    return (
        "faint terms, which would count like strong ones",
        lambda e: bool(e.documents) and abs(e.score) < least,
    )


def to_vader(dictionary: Dictionary, merge: bool) -> Conversion:
    with needs_extra("formats", "`to='vader'`"):
        from vaderSentiment import vaderSentiment as vader

    ruled = {*vader.NEGATE, *vader.BOOSTER_DICT, *_VADER_RULE_WORDS}
    scores, losses = _selected(
        dictionary,
        _PHRASES,
        (
            "emoji, which VADER reads by their names",
            lambda e: not (e.term.isascii() or _WORDS.fullmatch(e.term)),
        ),
        (
            "negators and boosters, which VADER's rules handle",
            lambda e: e.term.lower() in ruled or "n't" in e.term,
        ),
    )
    scores = (vader.SentimentIntensityAnalyzer().lexicon if merge else {}) | _rescaled(scores, 4, 2)
    # NLTK's copy of VADER fails on a line feed at the end.
    return Conversion(
        "\n".join(f"{term}\t{score:g}" for term, score in scores.items()).encode(),
        scores,
        losses,
    )


def to_afinn(dictionary: Dictionary) -> Conversion:
    scores, losses = _selected(dictionary, _SYMBOLS)
    scores = _rescaled(scores, 5, 0)
    lines = (f"{term}\t{score:.0f}\n" for term, score in scores.items())
    return Conversion("".join(lines).encode(), scores, [*losses, "the scores' fractions"])


def to_liwc(dictionary: Dictionary) -> Conversion:
    scores, losses = _selected(dictionary, _PHRASES, _SYMBOLS, _faint(dictionary))
    lines = (f"{term}\t{1 if score > 0 else 2}\n" for term, score in scores.items())
    content = "%\n1\tposemo\n2\tnegemo\n%\n" + "".join(lines)
    return Conversion(content.encode(), _signs(scores), [*losses, "the scores' sizes"])


def to_tidytext(dictionary: Dictionary) -> Conversion:
    scores, losses = _selected(dictionary, _PHRASES, _SYMBOLS, _faint(dictionary))
    lines = (
        f"{text_cell(t)},{'positive' if score > 0 else 'negative'}\n" for t, score in scores.items()
    )
    return Conversion(
        ("word,sentiment\n" + "".join(lines)).encode(),
        _signs(scores),
        [*losses, "the scores' sizes"],
    )


def to_quanteda(dictionary: Dictionary) -> Conversion:
    scores, losses = _selected(dictionary, _SYMBOLS, _faint(dictionary))
    lines = []
    for side, sign in (("positive", 1), ("negative", -1)):
        # Quoted, or YAML would take "no" for a truth value.
        terms = [
            json.dumps(t, ensure_ascii=False) for t, score in scores.items() if score * sign > 0
        ]
        lines += [f"{side}:", *(f"  - {term}" for term in terms)] * bool(terms)
    content = "".join(line + "\n" for line in lines).encode()
    return Conversion(content, _signs(scores), [*losses, "the scores' sizes"])
