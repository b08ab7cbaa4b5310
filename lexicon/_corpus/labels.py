"""Labels as users have them, turned into positive, negative, neutral or left out."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from lexicon._arguments import ArgumentError, check_number
from lexicon._errors import LexiconError
from lexicon._progress import Progress

POSITIVE, NEGATIVE, NEUTRAL, LEFT_OUT = 1, -1, 2, 0

_NAMES = {
    **dict.fromkeys(["pos", "positive", "true"], POSITIVE),
    **dict.fromkeys(["neg", "negative", "false"], NEGATIVE),
    **dict.fromkeys(["neu", "neutral", "mixed"], NEUTRAL),
}
_NUMBER = re.compile(r"([+-]?\d+(?:[.,]\d+)?(?:e[+-]\d\d)?)(?: ?stars?)?")
_THRESHOLDS_BY_TOP_RATING = {5: (2.0, 4.0), 10: (4.0, 7.0)}
_MOST_DISTINCT_LABELS = 100_000
_UNKNOWN = "with an unknown label"
_CURE = (
    "name the positive label with `positive`, give rating thresholds with `negative_max` and "
    "`positive_min`, or choose another `label_column`"
)

Value = str | float


def _value(label: str) -> Value:
    plain = label.strip().casefold().replace("−", "-")
    number = _NUMBER.fullmatch(plain)
    return float(number[1].replace(",", ".")) if number else plain


@dataclass(frozen=True)
class LabelOptions:
    positive: str | None = None
    negative_max: float | None = None
    positive_min: float | None = None

    def __post_init__(self) -> None:
        low, high = self.negative_max, self.positive_min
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
        return f"{used}; left out: {reasons}" if reasons else used

    def tell(self, progress: Progress) -> None:
        has_unknown = any(reason.startswith(_UNKNOWN) for reason in self.left_out)
        (progress.warn if has_unknown else progress.note)(f"Labels: {self.report()}")


@dataclass
class LabelCounts:
    """The labels met so far: only all of them together tell what "1" means."""

    counts: dict[str, int] = field(default_factory=dict)
    first_places: dict[str, str] = field(default_factory=dict)
    without_words: int = 0

    @classmethod
    def of(
        cls, labels: Sequence[str], lengths: Iterable[int], place: Callable[[int], str]
    ) -> "LabelCounts":
        met = cls()
        for row, (label, length) in enumerate(zip(labels, lengths, strict=True)):
            if not length:
                met.without_words += 1
                continue
            if label not in met.counts:
                met.counts[label], met.first_places[label] = 0, place(row)
            met.counts[label] += 1
        return met

    def add(self, other: "LabelCounts") -> None:
        for label, count in other.counts.items():
            self.counts[label] = self.counts.get(label, 0) + count
            self.first_places.setdefault(label, other.first_places[label])
        self.without_words += other.without_words
        if len(self.counts) > _MOST_DISTINCT_LABELS:
            raise LexiconError("nearly every row has its own label; choose another `label_column`")

    def resolve(self, options: LabelOptions) -> Labels:
        values = {label: _value(label) for label in self.counts}
        shown = ", ".join(repr(label[:30]) for label in list(values)[:12]) or "none"
        meanings, names = _meanings(set(values.values()) - {""}, options, shown)
        totals: Counter[int] = Counter()
        left_out: Counter[str] = Counter({"without words": self.without_words})
        unknown = ""
        for label, value in values.items():
            count = self.counts[label]
            totals[meanings.get(value, LEFT_OUT)] += count
            if value == "":
                left_out["without a label"] += count
            elif value not in meanings:
                unknown = unknown or f"the first is {label[:40]!r} in {self.first_places[label]}"
                left_out[f"{_UNKNOWN} ({unknown})"] += count
        by_label = {label: meanings.get(value, LEFT_OUT) for label, value in values.items()}
        used = totals[POSITIVE], totals[NEGATIVE], totals[NEUTRAL]
        is_named = options.positive is not None and not any(
            isinstance(value, float) or value in _NAMES for value in map(_value, names.values())
        )
        labels = Labels(by_label, names, *used, dict(+left_out), names if is_named else None)
        if not (labels.positives and labels.negatives):
            raise LexiconError(
                f"both classes are needed, but there are {labels.report()}; add rows of the "
                f"missing class, {_CURE}"
            )
        return labels


Meanings = tuple[dict[Value, int], dict[str, str]]  # Each value's class, and each class's name.


def _two_names(values: set[Value], given: str, shown: str) -> Meanings:
    positive = _value(given)
    neutral = {v for v in values if isinstance(v, str) and _NAMES.get(v) == NEUTRAL} - {positive}
    others = values - neutral - {positive}
    if positive not in values or len(others) != 1:
        raise LexiconError(f"`positive` must name one of two labels; found: {shown}")
    (negative,) = others
    meanings = {positive: POSITIVE, negative: NEGATIVE} | dict.fromkeys(neutral, NEUTRAL)
    name = f"{negative:g}" if isinstance(negative, float) else negative
    return meanings, {"positive": given, "negative": name}


def _thresholds(numbers: set[float], options: LabelOptions) -> tuple[float, float] | None:
    if not numbers:
        return None
    if options.negative_max is not None and options.positive_min is not None:
        return options.negative_max, options.positive_min
    if numbers <= {-1, 0, 1}:
        return (-1 if -1 in numbers else 0), 1
    top = math.ceil(max(numbers))
    return _THRESHOLDS_BY_TOP_RATING.get(top) if min(numbers) >= 0 else None


def _meanings(values: set[Value], options: LabelOptions, shown: str) -> Meanings:
    if options.positive is not None:
        return _two_names(values, str(options.positive), shown)
    meanings: dict[Value, int] = {
        v: _NAMES[v] for v in values if isinstance(v, str) and v in _NAMES
    }
    numbers = {v for v in values if isinstance(v, float)}
    if meanings and not numbers:
        return meanings, {"positive": "positive", "negative": "negative"}
    thresholds = _thresholds(numbers, options)
    if thresholds is None:
        raise LexiconError(f"cannot tell which labels are positive (found: {shown}); {_CURE}")
    low, high = thresholds
    for number in numbers:
        meanings[number] = POSITIVE if number >= high else NEGATIVE if number <= low else NEUTRAL
    return meanings, {"positive": f"{high:g} or more", "negative": f"{low:g} or less"}
