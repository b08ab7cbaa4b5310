"""From the sums that the passes yield to terms with their estimates. Nothing here reads a file."""

from dataclasses import dataclass, field

import numpy as np

from lexicon._base.arrays import Ids, Integers, Numbers, Truths
from lexicon._base.build_settings import BuildSettings
from lexicon._terms.counting.sums import TermSums
from lexicon._terms.counting.terms import Phrases, Terms
from lexicon._terms.describing.phrases import flattened, informative
from lexicon._terms.describing.shapes import Negating, shapes_of
from lexicon._terms.describing.word_facts import WordFacts
from lexicon._terms.estimating import estimates
from lexicon._terms.estimating.estimates import Estimate, Prior
from lexicon._terms.estimating.general import GeneralKnowledge


@dataclass(frozen=True)
class Measured:
    sums: TermSums  # Of all uses, also those inside longer terms.
    estimate: Estimate
    general_scores: Numbers  # The model's for the term alone, in units of its usual size.
    support: Integers  # The documents that each estimate rests on.
    columns: dict[str, Integers] = field(default_factory=dict)


@dataclass(frozen=True)
class Measuring:
    settings: BuildSettings
    general: GeneralKnowledge
    length_sums: TermSums
    word_sums: TermSums
    trust: float

    def _estimate(self, sums: TermSums, alone: Numbers, families: Ids | None = None) -> Estimate:
        """Each term's score and error. They are final only when `families` is given."""
        if self.settings.method == "cam":
            return estimates.cam(sums)
        if self.settings.method == "association":
            return estimates.association(sums, self.length_sums)
        vectors = None if families is None else self.general.word_vectors()
        known = Prior(alone, self.general.scale, self.trust, vectors, families)
        return estimates.combined(sums, self.length_sums, known)

    def of_words(self) -> Estimate:
        """A first estimate, of the common ones."""
        alone = self.general.of_words[: len(self.word_sums)] * self.general.scale
        return estimates.combined(
            self.word_sums, self.length_sums, Prior(alone, self.general.scale)
        )

    def associations(self, sums: TermSums) -> Numbers:
        return np.round(estimates.association(sums, self.length_sums).score, 4) + 0.0

    def informative_phrases(
        self, candidates: Ids, sums: TermSums, facts: WordFacts, negating: Negating
    ) -> Phrases:
        every, scale = TermSums(np.vstack([self.word_sums.matrix, sums.matrix])), self.general.scale
        alone = self.general.alone(*flattened(len(self.word_sums), candidates))
        scores = self._estimate(every, alone).score
        if self.settings.method == "cam":
            scores = scores / scale
        known, tokens = (scores, alone / scale, every.documents), self.length_sums.occurrences.sum()
        shapes = shapes_of(candidates, *known, tokens, facts, negating)
        found = informative(candidates, *known, shapes.is_whole)
        has_own_sense = found.is_fixed | found.is_surprising | shapes.is_idiom
        kept = has_own_sense | shapes.is_pair
        places = [phrase[phrase[0] < 0 :] for phrase in candidates[kept].tolist()]
        return Phrases(places, sums[kept], found.turned, found.is_fixed[kept], ~has_own_sense[kept])

    def measured(
        self,
        terms: Terms,
        phrases: Phrases,
        term_sums: TermSums,
        families: Ids,
        top_counts: Integers | None,
    ) -> Measured:
        words, common = len(terms.words), len(self.word_sums)
        own, every_use = TermSums(term_sums.matrix.copy()), TermSums(term_sums.matrix.copy())
        every_use.matrix[:common] = self.word_sums.matrix
        every_use.matrix[words:][: len(phrases.sums)] = phrases.sums.matrix
        # A word that hardly stands outside phrases means what it does inside, unless they turn it.
        is_enclosed = own.documents[:common] < self.settings.min_docs
        enclosed = np.setdiff1d(np.flatnonzero(is_enclosed), phrases.turned)
        whole = np.append(enclosed, transparent_rows(terms, phrases))
        own.matrix[whole] = every_use.matrix[whole]

        alone, columns = self.general.alone(terms.places, terms.offsets), {}
        if top_counts is None:
            estimate = self._estimate(own, alone, families)
        else:
            counts = np.insert(top_counts, [-1] * (len(terms.names) - words), 0, axis=1)
            estimate = estimates.top_k(counts)
            columns = {"top_positive": counts[1, :-1], "top_negative": counts[0, :-1]}
        support = every_use.documents.copy()
        return Measured(every_use, estimate, alone / self.general.scale, support, columns)


def transparent_rows(terms: Terms, phrases: Phrases) -> Integers:
    return len(terms.words) + np.flatnonzero(phrases.is_transparent)


def is_matched(terms: Terms, phrases: Phrases) -> Truths:
    matched = np.ones(len(terms.names), bool)
    matched[transparent_rows(terms, phrases)] = False
    return matched


def settle_transparent(measured: Measured, terms: Terms, phrases: Phrases) -> None:
    """Such a pair scores what its words do together, with a little say for its own uses."""
    rows, (scores, errors) = transparent_rows(terms, phrases), measured.estimate
    pair = terms.places[terms.offsets[rows] + np.array([[0], [1]])]
    stronger = pair[np.abs(scores[pair]).argmax(axis=0), np.arange(len(rows))]
    scores[rows] = estimates.together(scores[pair], scores[rows])
    errors[rows], measured.support[rows] = errors[stronger], measured.support[stronger]
