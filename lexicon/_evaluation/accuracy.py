"""How well a coder agrees with people."""

from dataclasses import dataclass

import numpy as np

from lexicon._base.arrays import Truths
from lexicon._base.significance import share_interval

FEWEST_CODED, LEAST_FIGURE = 10, 0.5


@dataclass(frozen=True)
class CategoryAccuracy:
    """Of the documents that got a category, the share that people gave it too (`precision`); and of
    the `coded` ones that people gave it, the share that got it (`recall`). Both have 95% intervals.

    It `is_weak`, and should not be reported, if either is under a half or fewer than ten are coded.

    >>> coded = {"We waited for hours": "waiting", "A rude nurse": "staff"}
    >>> found = lexicon.evaluate(coded, categories=["waiting", "staff"]).categories["staff"]
    >>> found.recall, found.is_weak
    (1.0, True)
    """

    coded: int
    found: int
    precision: float | None
    precision_interval: list[float]
    recall: float | None
    recall_interval: list[float]
    f1: float | None
    is_weak: bool

    def _summary(self) -> str:
        figures = (
            f"{name} {share:.0%} ({bounds[0]:.0%} to {bounds[1]:.0%})"
            for name, share, bounds in (
                ("precision", self.precision, self.precision_interval),
                ("recall", self.recall, self.recall_interval),
            )
            if share is not None
        )
        return ", ".join([*figures, f"{self.coded:,} coded"])


def accuracies(names: list[str], said: Truths, codes: Truths) -> dict[str, CategoryAccuracy]:
    def of(both: int, found: int, coded: int) -> CategoryAccuracy:
        precision, recall = (both / n if n else None for n in (found, coded))
        bounds = [np.array(share_interval(both, n)).tolist() for n in (found, coded)]
        is_weak = coded < FEWEST_CODED or min(precision or 0, recall or 0) < LEAST_FIGURE
        f1 = 2 * both / (found + coded) if found + coded else None
        return CategoryAccuracy(coded, found, precision, bounds[0], recall, bounds[1], f1, is_weak)

    counts = (each.sum(axis=0).tolist() for each in (said & codes, said, codes))
    return dict(zip(names, map(of, *counts), strict=True))


def macro_f1(found: dict[str, CategoryAccuracy]) -> float:
    """Over the categories that people used."""
    return float(np.mean([each.f1 or 0 for each in found.values() if each.coded]))


def weak_ones(found: dict[str, CategoryAccuracy]) -> str:
    weak = [name for name, each in found.items() if each.is_weak]
    return (
        f"Too weak to report, with precision or recall under {LEAST_FIGURE:.0%} or fewer than "
        f"{FEWEST_CODED} coded texts: {'; '.join(weak)}."
    ) * bool(weak)
