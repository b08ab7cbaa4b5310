"""The figures of an evaluation."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from lexicon._evaluation.accuracy import CategoryAccuracy
from lexicon._output.frames import frame_of_cells

if TYPE_CHECKING:
    from collections.abc import Iterator

    from pandas import DataFrame


@dataclass(frozen=True)
class Agreement:
    """How scores agree with a gold list, over the `shared` ones of its polar `terms`.

    `sign` is the share on the same side. Kendall's `tau` needs a graded list.

    >>> gold = {"great": 1, "awful": -1}
    >>> lexicon.evaluate(gold=gold).gold["gold"].sign
    1.0
    """

    terms: int
    shared: int
    auc: float | None
    sign: float | None
    tau: float | None


@dataclass(frozen=True)
class ThreeWay:
    """How well `polarity` tells positive, neutral and negative documents apart.

    >>> texts, labels = ["Great pan", "It came on Monday", "Awful pan"], [5, 3, 1]
    >>> lexicon.evaluate(texts, labels=labels).three_way.macro_f1
    1.0
    """

    documents: int
    accuracy: float
    macro_f1: float
    confusion: dict[str, dict[str, int]]


@dataclass(frozen=True)
class PairedTest:
    """Another dictionary on the same documents. A `difference` above zero favours the first.

    `auc_p` is DeLong's test, and `accuracy_p` McNemar's: the chance of such a difference by luck.

    >>> texts, labels = ["Great pan", "Awful pan"] * 9, ["pos", "neg"] * 9
    >>> ours, theirs = {"great": 1, "awful": -1}, {"pan": 1}
    >>> lexicon.evaluate(texts, labels=labels, dictionary=ours, against=theirs).against.auc
    0.5
    """

    auc: float
    auc_difference: float
    auc_difference_interval: list[float]
    auc_p: float
    accuracy: float
    accuracy_difference: float
    accuracy_p: float


@dataclass(frozen=True)
class Stability:
    """How the dictionaries of two random halves of a corpus agree.

    Of the `polar_terms` of either half: the share that the other half holds at all (`recurring`),
    and that it calls polar on the same side (`same_polarity`). Of those that recur: the share
    with the `same_sign`, and the `correlation` of their scores.

    >>> lexicon.evaluate("examples/reviews.csv", stability=True).stability.same_sign > 0.9
    True
    """

    polar_terms: int
    recurring: float | None
    same_polarity: float | None
    same_sign: float | None
    correlation: float | None


@dataclass(frozen=True)
class Coders:
    """The `people` who rated `terms` on coding sheets as positive, neutral or negative.

    `same_polarity` is the share of their ratings that the dictionary or the model gives too.
    Between the people: the share of pairs in `agreement`, and Krippendorff's `alpha`.

    >>> sheet = pd.DataFrame({"term": ["great"], "a": "positive", "b": "neutral", "passage 1": "…"})
    >>> sheet.to_csv("sheet.csv", index=False)
    >>> lexicon.evaluate(gold="sheet.csv").coders.same_polarity
    0.5
    """

    people: int
    terms: int
    same_polarity: float
    agreement: float | None
    alpha: float | None


def _flattened(figures: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in figures.items():
        if name.endswith("_interval"):
            stem = prefix + name.removesuffix("interval")
            yield from zip((f"{stem}low", f"{stem}high"), value, strict=True)
        elif isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """How well positive and negative documents were told apart. What was not measured is None.

    `confusion[truth][said]` counts documents, and `coverage` is the share in which a dictionary
    has a match. `gold` holds an `Agreement` for each gold list. Neutral documents count only in
    `three_way`. With a frame, `categories` holds a `CategoryAccuracy` for each.

    >>> found = lexicon.evaluate(["Great pan", "Awful pan"], labels=["pos", "neg"])
    >>> found.accuracy, found.confusion["negative"]["negative"]
    (1.0, 1)
    """

    folds: int | None = None
    documents: int | None = None
    accuracy: float | None = None
    accuracy_interval: list[float] | None = None
    macro_f1: float | None = None
    auc: float | None = None
    majority_baseline: float | None = None
    confusion: dict[str, dict[str, int]] | None = None
    coverage: float | None = None
    word_coverage: float | None = None
    left_out: dict[str, int] | None = None
    gold: dict[str, Agreement] = field(default_factory=dict)
    three_way: ThreeWay | None = None
    against: PairedTest | None = None
    stability: Stability | None = None
    coders: Coders | None = None
    macro_f1_interval: list[float] | None = None
    auc_interval: list[float] | None = None
    categories: dict[str, CategoryAccuracy] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The measured figures, as the command prints them in JSON."""
        figures = asdict(self) | ({} if self.gold else {"gold": None})
        return {name: value for name, value in figures.items() if value is not None}

    def to_frame(self) -> DataFrame:
        """A pandas frame of one row, so that several evaluations can be stacked."""
        names, values = zip(*_flattened(self.to_dict()), strict=True)
        return frame_of_cells([values], names)
