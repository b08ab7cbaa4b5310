"""Ratings as people write them, and the scale that bare numbers are on."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

_NUMBER = r"(\d+(?:[.,]\d+)?)"
_STARS = r"(?:stars?|sterne?n?|étoiles?|estrellas?|estrelas?|stelle|points?|[★⭐*])"
_BARE = re.compile(rf"([+-]?\d+(?:[.,]\d+)?(?:e[+-]\d\d)?)(?: ?-?{_STARS}| ?[-–=:(.)] ?[^\d]+)?")
_OUT_OF = re.compile(
    rf"(?:rat(?:ed|ing):? )?{_NUMBER}(?: ?{_STARS})? ?"
    rf"(?:/|out of|of|von|sur|de|su|van) ?{_NUMBER}(?: ?[^\d]+)?"
)
_ANCHORED = re.compile(r"\d+ ?[-–=:(.)] ?([^\d]+?)\)?|([^\d]+?) ?[-–=:(] ?\d+\)?")
_NUMBER_LAST = re.compile(r"[^\d]{3,}? ?[–=(] ?(\d+)\)?")
_NO_OPINION = re.compile(
    r"don.?t know|do not know|no opinion|not applicable|\bn/?a\b|prefer not|refused|can.?t say"
    r"|weiß nicht|keine angabe|no sabe|ne sai[st] pas|não sei|non so\b|weet niet|затрудняюсь"
)
_GLYPHS = re.compile("([★⭐🌟*]*)(½|1⁄2)?([☆✩]*)")
_GOOD = "satisfied|agree|likely|happy|pleased|helpful|good|easy|positive|useful|favou?rable"
_BAD = "disagree|poor|bad|difficult|negative"
_VERY = "very|extremely|strongly|completely|highly|totally"
_SOMEWHAT = "somewhat|fairly|quite|mostly|moderately|slightly|rather|tend to"
_NOT_GOOD = f"(?:dis|un|not |not very |not so )(?:{_GOOD})|{_BAD}"
_LIKERT = {
    5: f"(?:{_VERY}) (?:{_GOOD})|excellent|outstanding|promoter",
    4: f"(?:(?:{_SOMEWHAT}) )?(?:{_GOOD})|great",
    3: "neither .+ nor .+|neutral|average|fair|ok|okay|undecided|unsure|not sure|passive",
    2: f"(?:(?:{_SOMEWHAT}) )?(?:{_NOT_GOOD})|below average",
    1: f"(?:{_VERY}) (?:{_NOT_GOOD})|not at all (?:{_GOOD})|terrible|awful|detractor",
}
_RECOMMENDATION = re.compile(r"(?:\b|_)nps(?:\b|_)|recommend|promoter|likel", re.IGNORECASE)
_MAY_BE_RECOMMENDATION = "for recommendation scores, pass `negative_max=6` and `positive_min=9`"
_STRAY_SHARE, _FEWEST_FOR_A_STRAY, _FEWEST_FOR_A_GAP = 0.02, 8, 20
_NO_ANSWER = {-999, -99, -9, -1, 77, 88, 97, 98, 99, 999}


class Rating(NamedTuple):
    value: float
    top: float | None = None  # Where the rating itself says.


def anchor_of(label: str) -> str:
    """The words beside a number, as in "1 - Very satisfied" or "Very satisfied (1)"."""
    found = _ANCHORED.fullmatch(label.strip())
    return (found[1] or found[2]).strip() if found else ""


def level_of(words: str) -> int | None:
    """From 1 for the worst to 5, of the usual English answers."""
    return next((n for n, known in _LIKERT.items() if re.fullmatch(known, words.casefold())), None)


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def rating_of(plain: str) -> Rating | None:
    """`plain` is in lower case."""
    text = " ".join(
        unicodedata.normalize("NFKC", plain).replace("\ufe0f", "").replace("_", " ").split()
    )
    if (found := _OUT_OF.fullmatch(text)) and 0 < (top := _number(found[2])) >= _number(found[1]):
        return Rating(_number(found[1]), top)
    if _NO_OPINION.search(text):
        return None
    if found := _BARE.fullmatch(text) or _NUMBER_LAST.fullmatch(text):
        return Rating(_number(found[1]))
    if found := re.fullmatch(rf"{_NUMBER} ?%", text):
        return Rating(_number(found[1]), 100)
    if text and (found := _GLYPHS.fullmatch(text.replace(" ", ""))):
        full, half, empty = len(found[1]), bool(found[2]), len(found[3])
        return Rating(
            full + half / 2, full + half + empty if empty and full + half + empty > 4 else None
        )
    return Rating(level, 5) if (level := level_of(text)) else None


class Scale(NamedTuple):
    name: str
    negative_max: float
    positive_min: float
    left_out: frozenset[float] = frozenset()
    doubt: str = ""


def scale_up_to(top: float, column: str) -> Scale:
    if top == 10 and _RECOMMENDATION.search(column):
        return Scale("of 0 to 10 for a recommendation", 6, 9)
    low, high = {3: (1, 3), 4: (2, 3), 5: (2, 4), 6: (2, 5), 7: (3, 5)}.get(
        int(top), (0.4 * top, 0.7 * top)
    )
    return Scale(f"up to {top:g}", low, high)


def answer_codes(counts: Mapping[float, int]) -> set[float]:
    """The numbers that stand apart from a short scale for "don't know" and its like, as 9 does
    among stars."""
    codes = counts.keys() & {8, 9, *_NO_ANSWER}
    scale = counts.keys() - codes
    is_short = len(scale) > 2 and min(scale) >= 0 and max(scale) <= 7
    if not is_short or sum(counts[number] for number in scale) < _FEWEST_FOR_A_GAP:
        return set()
    return codes if all(abs(code - max(scale)) > 1 for code in codes - {-1}) else codes - {8, 9}


def scale_of(counts: Mapping[float, int], column: str) -> Scale | None:
    """Of bare numbers. A few that are off the scale do not move it."""
    if (codes := answer_codes(counts) - {-1}) and not _RECOMMENDATION.search(column):
        scale = scale_of({n: count for n, count in counts.items() if n not in codes}, column)
        return scale and scale._replace(left_out=scale.left_out | codes)
    total = sum(counts.values())
    if counts.keys() <= {-1, 0, 1}:
        return Scale("", -1 if -1 in counts else 0, 1)
    allowed = max(_STRAY_SHARE * total, 1) if total >= _FEWEST_FOR_A_STRAY else 0
    for top in (5, 10):
        off = {number for number in counts if not 0 <= number <= top}
        on = counts.keys() - off
        is_reached = max(on, default=0) > top - 1 or (top == 10 and _RECOMMENDATION.search(column))
        strays = off - _NO_ANSWER if len(off & _NO_ANSWER) == 1 and len(on) > 3 else off
        if is_reached and sum(counts[number] for number in strays) <= allowed:
            scale = scale_up_to(top, column)._replace(left_out=frozenset(off))
            if 0 in counts and top == 5 and len(on) > 2:
                return scale._replace(left_out=frozenset({*off, 0}))
            if 0 in counts and top == 10 and scale.negative_max < 6:
                return scale._replace(doubt=_MAY_BE_RECOMMENDATION)
            return scale
    return None
