"""From estimates to ranked entries."""

from collections.abc import Mapping, Sequence
from itertools import compress
from statistics import NormalDist
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Ids, Integers, Numbers, Truths
from lexicon._base.build_settings import BuildSettings
from lexicon._dictionary.entry import COLUMNS, Entry, entries_of, polarity_of
from lexicon._model.vectors import WordClass
from lexicon._terms.counting.terms import Terms
from lexicon._terms.curation import Curation
from lexicon._terms.describing.measuring import Measured
from lexicon._terms.describing.word_facts import WordFacts
from lexicon._terms.estimating.estimates import damped
from lexicon._terms.kinds import Kind

_WEAK_IN_GENERAL = 0.5
_WEIGHT_OF_KIND = np.array([1, 0.1, 0.03, 0.1])
_RARITY_OF_A_PAIR, _RARER = 0.6, 1.3


class Bounded(NamedTuple):
    """The scores as they are written."""

    scores: Numbers
    lows: Numbers
    highs: Numbers

    @classmethod
    def of(
        cls,
        measured: Measured,
        terms: Terms,
        pins: Mapping[str, float],
        settings: BuildSettings,
        may_be_polar: Truths,
        is_scored: Truths,
    ) -> Self:
        """However surely a topic leans, what it says itself may be nothing."""
        scores, errors = measured.estimate
        margins = -NormalDist().inv_cdf(settings.significance / 2) * errors
        rows = np.stack([scores, scores - margins, scores + margins])
        rows = damped(rows, measured.support) if settings.method == "combined" else rows
        rows[1:] = np.where(may_be_polar, rows[1:], [rows[1].clip(None, 0), rows[2].clip(0)])
        rows *= is_scored
        for term, score in pins.items():
            rows[:, terms.names.index(term)] = score
        # Adding zero turns -0.0 into 0.0.
        return cls(*np.round(rows, 4) + 0.0)

    @property
    def is_polar(self) -> Truths:
        return (self.lows > 0) | (self.highs < 0)


def specificity(
    measured: Measured,
    bounded: Bounded,
    terms: Terms,
    facts: WordFacts,
    kinds: NDArray[np.int8],
    trust: float,
) -> Numbers:
    """An opinion that is common here, and either rare in general text or read otherwise there."""
    scores, is_polar = bounded.scores, bounded.is_polar
    if not is_polar.any():
        return np.zeros(len(scores))
    # Past the usual strength, being stronger is nothing special.
    strength = is_polar * (np.abs(scores) / np.median(np.abs(scores[is_polar]))).clip(0, 1)
    # A noun, such as "plastic", is an opinion only as far as it is a strong one.
    of_nouns = (np.abs(scores) / np.quantile(np.abs(scores[is_polar]), 0.7)).clip(0, 1)
    is_adjective = (facts.classes[:, WordClass.ADJECTIVE] > 0.75) | facts.is_new
    strength[: len(is_adjective)] *= np.where(is_adjective, 1, of_nouns[: len(is_adjective)])
    # On another axis than praise and complaint, any kind of term may tell the sides apart.
    strength *= 1 - trust * (1 - _WEIGHT_OF_KIND[kinds])
    otherwise = (_WEAK_IN_GENERAL - measured.general_scores * np.sign(scores)).clip(0, 1)
    rarities = np.where(facts.is_function_word, np.inf, facts.rarity)[terms.places]
    rarity = np.nan_to_num(np.minimum.reduceat(rarities, terms.offsets[:-1]), posinf=0).clip(0)
    rarity[len(terms.words) :] *= _RARITY_OF_A_PAIR
    product = strength * np.log10(measured.sums.documents + 1) * (rarity**_RARER + otherwise / 2)
    return np.asarray(np.round(product, 4) + 0.0)


class Described(NamedTuple):
    documents: Integers
    occurrences: Integers
    specificity: Numbers
    association: Numbers
    kinds: NDArray[np.int8]
    families: Ids


class Ranked(NamedTuple):
    """The terms that are kept, in the order of their ranks."""

    rows: Integers  # Among all terms.
    names: NDArray[Any]  # Of all terms, as they are shown.
    columns: dict[str, list[Any]]  # By the fields of an `Entry`.

    def where(self, is_kept: Truths) -> "Ranked":
        """The ranked terms that are kept. `is_kept` has a place for every term, ranked or not."""
        kept = is_kept[self.rows].tolist()
        columns = {name: [*compress(cells, kept)] for name, cells in self.columns.items()}
        return Ranked(self.rows[kept], self.names, columns)

    def entries(self, themes: Sequence[str | None] | None = None) -> list[Entry]:
        own = {} if themes is None else {"theme": [themes[row] for row in self.rows.tolist()]}
        return entries_of(self.columns | own)


def ranked(
    terms: list[str],
    measured: Measured,
    bounded: Bounded,
    described: Described,
    curation: Curation,
    settings: BuildSettings,
    shown: Mapping[str, str],
    is_left_out: Truths,
) -> Ranked:
    kept = curation.kept(terms, bounded.scores, bounded.is_polar, settings.max_terms)
    kept = [row for row in kept if not is_left_out[row] or terms[row] in curation.pins]
    rows = np.array(sorted(kept, key=terms.__getitem__), np.intp)
    rows = rows[np.argsort(-bounded.scores[rows], kind="stable")]
    if settings.sort == "specificity":
        rows = rows[np.argsort(-described.specificity[rows], kind="stable")]
    names = np.array([shown.get(term, term) for term in terms], object)
    kinds = np.array([kind.name.lower() for kind in Kind], object)
    of_terms = {
        "term": names,
        **dict(zip(("score", "ci_low", "ci_high"), bounded, strict=True)),
        **described._asdict(),
        **measured.columns,
        "kind": kinds[described.kinds],
        "family": names[described.families],
    }
    columns = {name: of_terms[name][rows].tolist() for name in COLUMNS if name in of_terms}
    columns["rank"] = list(range(1, len(rows) + 1))
    columns["polarity"] = list(map(polarity_of, columns["ci_low"], columns["ci_high"]))
    return Ranked(rows, names, columns)
