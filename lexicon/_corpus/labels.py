"""Labels as users have them, turned into positive, negative or left out."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from lexicon._corpus.corpus import Row
from lexicon._errors import LexiconError

POSITIVE, NEGATIVE, LEFT_OUT = 1, -1, 0

_NAMES = {
    **dict.fromkeys(["pos", "positive", "true"], POSITIVE),
    **dict.fromkeys(["neg", "negative", "false"], NEGATIVE),
    **dict.fromkeys(["neu", "neutral", "mixed"], LEFT_OUT),
}
_NUMBER = re.compile(r"([+-]?\d+(?:[.,]\d+)?)(?: ?stars?)?")
_THRESHOLDS_BY_TOP_RATING = {5.0: (2.0, 4.0), 10.0: (4.0, 7.0)}
_MOST_DISTINCT_LABELS = 100_000
_CURE = (
    "name the positive label with --positive, give rating thresholds with --negative-max and "
    "--positive-min, or choose another --label-column"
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
        if (low is None) != (high is None) or (self.positive and low is not None):
            raise LexiconError("give either --positive, or both --negative-max and --positive-min")
        if low is not None and high is not None and not low < high:
            raise LexiconError("--negative-max must be below --positive-min")


@dataclass(frozen=True)
class Labels:
    """What each distinct label means, and what became of the rows."""

    classes: NDArray[np.int8]  # By the codes of `LabelReader.read`.
    names: dict[str, str]
    positives: int
    negatives: int
    left_out: dict[str, int]

    def report(self) -> str:
        used = (
            f"{self.positives:,} positive ({self.names['positive']}) and "
            f"{self.negatives:,} negative ({self.names['negative']}) rows"
        )
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.left_out.items())
        return f"{used}; left out: {reasons}" if reasons else used


@dataclass
class LabelReader:
    """Collects labels as rows stream by: only all of them together tell what "1" means."""

    options: LabelOptions
    _codes: dict[str, int] = field(default_factory=dict)
    _first_rows: list[Row] = field(default_factory=list)
    _counts: Counter[int] = field(default_factory=Counter)

    def read(self, rows: Iterable[Row], lengths: Iterable[int]) -> NDArray[np.int32]:
        """A code for each row's label. Zero stands for rows without words."""
        codes = []
        for row, length in zip(rows, lengths, strict=True):
            if length and row.label not in self._codes:
                self._codes[row.label] = len(self._codes) + 1
                self._first_rows.append(row._replace(text=""))
            codes.append(self._codes[row.label] if length else 0)
        if len(self._codes) > _MOST_DISTINCT_LABELS:
            raise LexiconError("nearly every row has its own label; choose another --label-column")
        self._counts.update(codes)
        return np.array(codes, np.int32)

    def resolve(self) -> Labels:
        values = [_value(row.label) for row in self._first_rows]
        meanings, names = self._meanings(set(values) - {""})
        classes = np.array([LEFT_OUT, *(meanings.get(v, LEFT_OUT) for v in values)], np.int8)
        strays = [row for row, v in zip(self._first_rows, values, strict=True) if v != "" and v not in meanings]
        totals: Counter[int] = Counter()
        left_out: Counter[str] = Counter({"without words": self._counts[0]})
        for code, value in enumerate(values, 1):
            totals[classes[code]] += self._counts[code]
            if value == "":
                left_out["without a label"] += self._counts[code]
            elif value not in meanings:
                first = strays[0]
                place = f"the first is {first.label[:40]!r} in {first.file}, line {first.line}"
                left_out[f"with an unknown label ({place})"] += self._counts[code]
            elif meanings[value] == LEFT_OUT:
                left_out["neutral"] += self._counts[code]
        labels = Labels(classes, names, totals[POSITIVE], totals[NEGATIVE], dict(+left_out))
        if not (labels.positives and labels.negatives):
            raise LexiconError(
                f"both classes are needed, but there are {labels.report()}; add rows of the "
                f"missing class, {_CURE}"
            )
        return labels

    def _meanings(self, values: set[Value]) -> tuple[dict[Value, int], dict[str, str]]:
        shown = ", ".join(repr(row.label[:30]) for row in self._first_rows[:12]) or "none"
        if self.options.positive is not None:
            positive = _value(self.options.positive)
            neutral = {v for v in values if isinstance(v, str) and _NAMES.get(v) == LEFT_OUT} - {positive}
            others = values - neutral - {positive}
            if positive not in values or len(others) != 1:
                raise LexiconError(f"--positive must name one of two labels; found: {shown}")
            (negative,) = others
            return {positive: POSITIVE, negative: NEGATIVE} | dict.fromkeys(neutral, LEFT_OUT), {
                "positive": self.options.positive,
                "negative": f"{negative:g}" if isinstance(negative, float) else negative,
            }

        meanings: dict[Value, int] = {v: _NAMES[v] for v in values if isinstance(v, str) and v in _NAMES}
        numbers = {v for v in values if isinstance(v, float)}
        if meanings and not numbers:
            return meanings, {"positive": "positive", "negative": "negative"}
        thresholds = self._thresholds(numbers)
        if thresholds is None:
            raise LexiconError(f"cannot tell which labels are positive (found: {shown}); {_CURE}")
        low, high = thresholds
        for number in numbers:
            meanings[number] = POSITIVE if number >= high else NEGATIVE if number <= low else LEFT_OUT
        return meanings, {"positive": f"{high:g} or more", "negative": f"{low:g} or less"}

    def _thresholds(self, numbers: set[float]) -> tuple[float, float] | None:
        if not numbers:
            return None
        if self.options.negative_max is not None and self.options.positive_min is not None:
            return self.options.negative_max, self.options.positive_min
        if numbers <= {-1, 0, 1}:
            return (-1 if -1 in numbers else 0), 1
        return _THRESHOLDS_BY_TOP_RATING.get(max(numbers)) if min(numbers) >= 0 else None
