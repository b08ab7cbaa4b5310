"""From the sums that the passes yield to terms with their estimates. Nothing here reads a file."""

from dataclasses import dataclass, field

import numpy as np

from lexicon._arrays import Ids, Integers, Numbers
from lexicon._build import estimates
from lexicon._build.estimates import Estimate
from lexicon._build.general import GeneralKnowledge
from lexicon._build.phrases import flattened, telling
from lexicon._build.settings import BuildSettings
from lexicon._build.sums import TermSums
from lexicon._build.terms import Phrases, Terms


@dataclass(frozen=True)
class Measured:
    terms: list[str]
    sums: TermSums  # Of all uses, also those inside longer terms.
    estimate: Estimate
    general_scores: Numbers  # The model's for the term alone, in units of its usual size.
    rarity: Numbers  # The log of how much commoner its words are here than in the model's text.
    columns: dict[str, Integers] = field(default_factory=dict)


@dataclass(frozen=True)
class Measuring:
    settings: BuildSettings
    general: GeneralKnowledge
    length_sums: TermSums
    word_sums: TermSums

    def _estimate(self, sums: TermSums, alone: Numbers, final: bool) -> Estimate:
        if self.settings.method == "cam":
            return estimates.cam(sums)
        if self.settings.method == "association":
            return estimates.association(sums, self.length_sums)
        vectors = self.general.word_vectors() if final else None
        return estimates.combined(sums, self.length_sums, alone, self.general.scale, vectors)

    def telling_phrases(self, candidates: Ids, sums: TermSums) -> Phrases:
        every, scale = TermSums(np.vstack([self.word_sums.matrix, sums.matrix])), self.general.scale
        alone = self.general.alone(*flattened(len(self.word_sums), candidates))
        scores = self._estimate(every, alone, final=False).score
        if self.settings.method == "cam":
            scores = scores / scale
        found = telling(candidates, scores, alone / scale, every.documents)
        kept = found.is_fixed | found.is_surprising
        places = [phrase[phrase[0] < 0 :] for phrase in candidates[kept].tolist()]
        return Phrases(places, sums[kept], found.turned)

    def measured(
        self, terms: Terms, phrases: Phrases, term_sums: TermSums, top_counts: Integers | None
    ) -> Measured:
        words, common = len(terms.words), len(self.word_sums)
        own, every_use = TermSums(term_sums.matrix.copy()), TermSums(term_sums.matrix.copy())
        every_use.matrix[:common] = self.word_sums.matrix
        every_use.matrix[words:][: len(phrases.sums)] = phrases.sums.matrix
        # A word that hardly stands outside phrases means what it does inside, unless they turn it.
        is_enclosed = own.documents[:common] < self.settings.min_docs
        enclosed = np.setdiff1d(np.flatnonzero(is_enclosed), phrases.turned)
        own.matrix[enclosed] = every_use.matrix[enclosed]

        alone, columns = self.general.alone(terms.places, terms.offsets), {}
        if top_counts is None:
            estimate = self._estimate(own, alone, final=True)
        else:
            counts = np.insert(top_counts, [-1] * (len(terms.names) - words), 0, axis=1)
            estimate = estimates.top_k(counts)
            columns = {"top_positive": counts[1, :-1], "top_negative": counts[0, :-1]}
        here = (every_use.occurrences[:words] + 1) / self.length_sums.occurrences.sum()
        rarities = np.log(here / self.general.rates())[terms.places]
        rarity = np.minimum.reduceat(rarities, terms.offsets[:-1])
        general_scores = alone / self.general.scale
        return Measured(terms.names, every_use, estimate, general_scores, rarity, columns)
