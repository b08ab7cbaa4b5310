"""Labels as users have them, turned into positive, negative, neutral or left out."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lexicon import _native
from lexicon._base.arguments import ArgumentError, check_choice, check_number
from lexicon._base.choices import BestRating
from lexicon._base.errors import LexiconError, refusing_surrogates
from lexicon._base.progress import Progress
from lexicon._corpus.input.no_answer import is_no_answer
from lexicon._corpus.values.direction import Leanings, is_reversed
from lexicon._corpus.values.ratings import (
    Rating,
    Scale,
    answer_codes,
    rating_of,
    scale_of,
    scale_up_to,
)

POSITIVE, NEGATIVE, NEUTRAL, LEFT_OUT = 1, -1, 2, 0

_NAMES = {
    **dict.fromkeys(["pos", "positive", "true"], POSITIVE),
    **dict.fromkeys(["neg", "negative", "false"], NEGATIVE),
    **dict.fromkeys(["neu", "neutral", "mixed"], NEUTRAL),
}
_AS_NUMBER = {POSITIVE: 1.0, NEUTRAL: 0.5, NEGATIVE: 0.0}
_MOST_DISTINCT_LABELS, _MOST_POINTS_OF_A_SCALE, _LARGEST_RATING = 100_000, 101, 1e6
_EXAMPLES, _LONGEST_EXAMPLE = 60, 500
_UNKNOWN, _OFF_SCALE = "with an unknown label", "off the scale, or unrated"
_TO_COUNT_THEM = "`negative_max` and `positive_min` count every rating"
_CURE = (
    "name the positive label with `positive`, give rating thresholds with `negative_max` and "
    "`positive_min`, or choose another `label_column`"
)

Value = str | Rating


def _value(label: str, is_named: bool = False) -> Value:
    """With `is_named`, the user names the sides, and "good" is no rating."""
    plain = "" if is_no_answer(label) and not is_named else label.strip().casefold()
    plain = plain.replace("−", "-")
    rating = None if plain in _NAMES or len(plain) > 60 else rating_of(plain)
    return plain if rating is None or (is_named and rating.top) else rating


def is_label(cell: str) -> bool:
    value = _value(cell)
    return isinstance(value, Rating) or value in _NAMES


@dataclass(frozen=True)
class LabelOptions:
    positive: str | None = None
    negative_max: float | None = None
    positive_min: float | None = None
    best_rating: BestRating | None = None

    def __post_init__(self) -> None:
        check_choice("best_rating", self.best_rating, (None, *get_args(BestRating)))
        low, high = self.negative_max, self.positive_min
        if self.best_rating == "lowest" and (self.positive is not None or low is not None):
            raise ArgumentError(
                "with `best_rating='lowest'`, leave out `positive` and the thresholds"
            )
        for keyword, bound in (("negative_max", low), ("positive_min", high)):
            if bound is not None:
                check_number(keyword, bound)
        if (low is None) != (high is None) or (self.positive is not None and low is not None):
            raise ArgumentError("give either `positive`, or both `negative_max` and `positive_min`")
        if low is not None and high is not None and not low < high:
            raise ArgumentError("`negative_max` must be below `positive_min`")


@dataclass(frozen=True)
class Labels:
    """What each distinct label means, and what became of the rows."""

    meanings: dict[str, int]
    names: dict[str, str]
    positives: int
    negatives: int
    neutrals: int
    left_out: dict[str, int]
    own_names: dict[str, str] | None = None  # Where the sides are not called by a usual name.
    scale: str = ""
    doubt: str = ""

    def classes(self, labels: Iterable[str]) -> NDArray[np.int8]:
        return np.array([self.meanings.get(label, LEFT_OUT) for label in labels], np.int8)

    def report(self) -> str:
        sides = (
            f"{count:,} {side}" + ("" if self.names[side] == side else f" ({self.names[side]})")
            for count, side in ((self.positives, "positive"), (self.negatives, "negative"))
        )
        used = (
            " and ".join(sides) + " rows" + f", and {self.neutrals:,} neutral" * (self.neutrals > 0)
        )
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.left_out.items())
        used += f", on a scale {self.scale}" * bool(self.scale)
        return f"{used}; left out: {reasons}" if reasons else used

    def tell(self, progress: Progress, column: str = "") -> None:
        is_odd = self.doubt or any(why.startswith((_UNKNOWN, _OFF_SCALE)) for why in self.left_out)
        told = f"Labels{f' in {column!r}' * bool(column)}: {self.report()}"
        (progress.warn if is_odd else progress.note)(told + f"; {self.doubt}" * bool(self.doubt))


@dataclass
class LabelCounts:
    """The labels met so far: only all of them together tell what "1" means."""

    counts: dict[str, int] = field(default_factory=dict)
    first_places: dict[str, str] = field(default_factory=dict)
    without_words: int = 0
    examples: dict[str, list[str]] = field(default_factory=dict)  # The first texts of each.
    # Where the lowest number is the best: the sum of the scale's two ends, which mirrors it.
    mirror: float | None = None
    codes: frozenset[float] = frozenset()  # The numbers that are no part of that scale.

    @classmethod
    def of(
        cls,
        labels: Sequence[str],
        lengths: ArrayLike,
        place: Callable[[int], str],
        texts: Sequence[str] = (),
    ) -> "LabelCounts":
        with refusing_surrogates():
            (distinct, places), rows = _native.distinct_texts(labels), np.flatnonzero(lengths)
        met = cls(without_words=len(labels) - len(rows))
        _, firsts, counts = np.unique(places[rows], return_index=True, return_counts=True)
        for row, count in sorted(zip(rows[firsts].tolist(), counts.tolist(), strict=True)):
            label = distinct[places[row]]
            met.counts[label], met.first_places[label] = count, place(row)
            if texts and len(distinct) <= _MOST_POINTS_OF_A_SCALE:
                own = rows[places[rows] == places[row]][:_EXAMPLES].tolist()
                met.examples[label] = [texts[i][:_LONGEST_EXAMPLE] for i in own]
        return met

    def add(self, other: "LabelCounts") -> None:
        for label, count in other.counts.items():
            self.counts[label] = self.counts.get(label, 0) + count
            self.first_places.setdefault(label, other.first_places[label])
            if len(self.counts) <= _MOST_POINTS_OF_A_SCALE:
                both = self.examples.get(label, []) + other.examples.get(label, [])
                self.examples[label] = both[:_EXAMPLES]
        self.without_words += other.without_words
        if len(self.counts) > _MOST_DISTINCT_LABELS:
            raise LexiconError("nearly every row has its own label; choose another `label_column`")

    def _off_scale(self, numbers: Mapping[str, float], column: str) -> frozenset[float]:
        counts = Counter[float]()
        for label, number in numbers.items():
            counts[number] += self.counts[label]
        scale = scale_of(counts, column)
        return scale.left_out if scale else frozenset(answer_codes(counts))

    def orient(self, options: LabelOptions, leanings: Leanings, column: str) -> None:
        """Named sides and given thresholds are taken as they are."""
        if options.best_rating == "highest" or options.positive or options.negative_max is not None:
            return
        bare = {
            x: r.value
            for x, r in self._values(False).items()
            if isinstance(r, Rating) and not r.top
        }
        off = self._off_scale(bare, column)
        on = {label: number for label, number in bare.items() if number not in off}
        if on and (options.best_rating or is_reversed(on, self.examples, leanings, column)):
            self.mirror, self.codes = min(min(on.values()), 1) + max(on.values()), off

    def _values(self, is_named: bool) -> dict[str, Value]:
        values = {label: _value(label, is_named) for label in self.counts}
        for label, value in values.items() if self.mirror is not None else ():
            if isinstance(value, Rating) and not value.top and value.value not in self.codes:
                values[label] = Rating((self.mirror or 0) - value.value)
        return values

    def ratings(self, options: LabelOptions, column: str = "") -> dict[str, float]:
        """Each label as a number: ratings on the commonest scale, or else 1 for positive and 0 for
        negative. What is no rating, such as 99 among stars, is missing."""
        values = self._values(options.positive is not None)
        rated = {label: value for label, value in values.items() if isinstance(value, Rating)}
        try:
            classes = self.resolve(options, column).meanings
        except LexiconError:
            if not rated:
                raise
            # A mean needs no two classes.
            off = self._off_scale({x: r.value for x, r in rated.items() if not r.top}, column)
            classes = {label: LEFT_OUT if r.value in off else NEUTRAL for label, r in rated.items()}
        if not rated or options.positive is not None:
            return {label: _AS_NUMBER[side] for label, side in classes.items() if side != LEFT_OUT}
        tops = Counter[float]()
        for label, rating in rated.items():
            tops[rating.top or 0] += self.counts[label]
        top = max(sorted(tops), key=tops.__getitem__)
        is_measure = len(rated) > _MOST_POINTS_OF_A_SCALE
        return {
            label: rating.value * (top / rating.top if top and rating.top else 1)
            for label, rating in rated.items()
            if (is_measure or classes[label] != LEFT_OUT) and abs(rating.value) < _LARGEST_RATING
        }

    def resolve(self, options: LabelOptions, column: str = "") -> Labels:
        is_named = options.positive is not None
        values = self._values(is_named)
        shown = ", ".join(repr(label[:30]) for label in list(values)[:12]) or "none"
        counts: Counter[Value] = Counter()
        for label, value in values.items():
            counts[value] += self.counts[label] * (value != "")
        meanings, names, scale = _meanings(+counts, options, column, shown)
        if self.mirror is not None:
            low, high = self.mirror - scale.negative_max, self.mirror - scale.positive_min
            names = {"positive": f"{high:g} or less", "negative": f"{low:g} or more"}
            scale = scale._replace(name=f"{scale.name}, where the lowest is the best")
        totals: Counter[int] = Counter()
        left_out: Counter[str] = Counter({"without words": self.without_words})
        firsts: dict[str, str] = {}
        for label, value in values.items():
            count = self.counts[label]
            totals[meanings.get(value, LEFT_OUT)] += count
            if value == "":
                left_out["without a label"] += count
            elif value not in meanings:
                why = _OFF_SCALE if isinstance(value, Rating) else _UNKNOWN
                first = firsts.setdefault(why, f"{label[:40]!r} in {self.first_places[label]}")
                left_out[f"{why} (the first is {first})"] += count
        by_label = {label: meanings.get(value, LEFT_OUT) for label, value in values.items()}
        used = totals[POSITIVE], totals[NEGATIVE], totals[NEUTRAL]
        has_own_names = is_named and not any(
            isinstance(value, Rating) or value in _NAMES for value in map(_value, names.values())
        )
        doubt = scale.doubt or _TO_COUNT_THEM * (_OFF_SCALE in firsts)
        own_names = names if has_own_names else None
        labels = Labels(by_label, names, *used, dict(+left_out), own_names, scale.name, doubt)
        if not (labels.positives and labels.negatives):
            raise LexiconError(
                f"both classes are needed, but there are {labels.report()}; add rows of the "
                f"missing class, {_CURE}"
            )
        return labels


Meanings = tuple[dict[Value, int], dict[str, str], Scale]  # Each value's class; each class's name.
_NO_SCALE = Scale("", 0, 0)


def _two_names(values: set[Value], given: str, shown: str) -> Meanings:
    positive = _value(given, is_named=True)
    neutral = {v for v in values if isinstance(v, str) and _NAMES.get(v) == NEUTRAL} - {positive}
    others = values - neutral - {positive}
    if positive not in values or len(others) != 1:
        raise LexiconError(f"`positive` must name one of two labels; found: {shown}")
    (negative,) = others
    meanings = {positive: POSITIVE, negative: NEGATIVE} | dict.fromkeys(neutral, NEUTRAL)
    name = f"{negative.value:g}" if isinstance(negative, Rating) else negative
    return meanings, {"positive": given, "negative": name}, _NO_SCALE


def _scales(
    ratings: dict[Rating, int], options: LabelOptions, column: str
) -> dict[float | None, Scale]:
    """By the top that the ratings state, the commonest first. An unclear one is missing."""
    tops: Counter[float | None] = Counter()
    for rating, count in ratings.items():
        tops[rating.top] += count
    scales = {}
    for top, _ in tops.most_common():
        if options.negative_max is not None and options.positive_min is not None:
            scales[top] = Scale("", options.negative_max, options.positive_min)
        elif top:
            scales[top] = scale_up_to(top, column)
        else:
            bare = {rating.value: count for rating, count in ratings.items() if not rating.top}
            stated = [top for top in tops if top and top >= max(bare)]
            if scale := scale_up_to(stated[0], column) if stated else scale_of(bare, column):
                scales[top] = scale
    return scales


def _meanings(counts: Counter[Value], options: LabelOptions, column: str, shown: str) -> Meanings:
    if options.positive is not None:
        return _two_names(set(counts), str(options.positive), shown)
    meanings: dict[Value, int] = {
        v: _NAMES[v] for v in counts if isinstance(v, str) and v in _NAMES
    }
    ratings = {value: count for value, count in counts.items() if isinstance(value, Rating)}
    if meanings and not ratings:
        return meanings, {"positive": "positive", "negative": "negative"}, _NO_SCALE
    scales = _scales(ratings, options, column)
    if not scales or any(rating.top not in scales for rating in ratings):
        raise LexiconError(f"cannot tell which labels are positive (found: {shown}); {_CURE}")
    for rating in ratings:
        _, low, high, left_out, _ = scales[rating.top]
        if (number := rating.value) not in left_out:
            meanings[rating] = (
                POSITIVE if number >= high else NEGATIVE if number <= low else NEUTRAL
            )
    main = next(iter(scales.values()))
    names = {
        "positive": f"{main.positive_min:g} or more",
        "negative": f"{main.negative_max:g} or less",
    }
    return (
        meanings,
        names,
        main._replace(name=" or ".join(dict.fromkeys(s.name for s in scales.values()))),
    )
