"""From a spool to terms with their estimates."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from lexicon._dictionary import estimates
from lexicon._dictionary.estimates import Estimate
from lexicon._dictionary.general import GeneralKnowledge
from lexicon._dictionary.joint import refitted
from lexicon._dictionary.phrases import flattened, telling
from lexicon._dictionary.settings import BuildSettings
from lexicon._pipeline.counting import Counting, term_list
from lexicon._pipeline.scanner import Scanner
from lexicon._pipeline.sums import Integers, Numbers, Sums
from lexicon._tokenizer import Terms, offsets_of


@dataclass(frozen=True)
class Measured:
    terms: list[str]
    sums: Sums  # Of all uses, also those inside longer terms.
    estimate: Estimate
    general_scores: Numbers  # The model's for the term alone, in units of its usual size.
    rarity: Numbers  # The log of how much commoner its words are here than in the model's text.
    columns: dict[str, Integers] = field(default_factory=dict)


class Measuring:
    def __init__(
        self, counting: Counting, scanner: Scanner, settings: BuildSettings, threads: int
    ) -> None:
        self._counting, self._scanner, self._settings, self._threads = (
            counting,
            scanner,
            settings,
            threads,
        )
        self._lengths = counting.lengths()
        self.words, self._word_sums = counting.words(settings.min_docs)

    def _estimate(
        self, sums: Sums, alone: Numbers, general: GeneralKnowledge, final: bool
    ) -> Estimate:
        if self._settings.method == "cam":
            return estimates.cam(sums)
        if self._settings.method == "association":
            return estimates.association(sums, self._lengths)
        return estimates.combined(
            sums, self._lengths, alone, general.scale, general.word_vectors() if final else None
        )

    def _phrases(self, general: GeneralKnowledge) -> tuple[list[list[int]], Sums, Terms]:
        """The phrases worth a term, their sums, and the words that some of them turn."""
        settings, words = self._settings, self._word_sums
        if settings.phrase_words == 1 or settings.method == "top-k":
            return [], words[:0], np.zeros(0, np.int32)
        phrases, sums = self._counting.phrases(self.words, settings.phrase_words, settings.min_docs)
        every = Sums(np.vstack([words.matrix, sums.matrix]))
        alone = general.alone(*flattened(len(words), phrases))
        scores = self._estimate(every, alone, general, final=False).score
        if settings.method == "cam":
            scores = scores / general.scale
        found = telling(phrases, scores, alone / general.scale, every.documents)
        kept = found.is_fixed | found.is_surprising
        listed = [phrase[phrase[0] < 0 :] for phrase in phrases[kept].tolist()]
        return listed, sums[kept], found.turned

    def measure(self, pinned: Iterable[str]) -> Measured:
        """Pinned terms are counted however rare they are."""
        pins = [term.split(" ") for term in pinned]
        words = list(dict.fromkeys([*self.words, *(word for pin in pins for word in pin)]))
        general = GeneralKnowledge(self._scanner, words, self._threads)
        phrases, phrase_sums, turned = self._phrases(general)
        place = {word: number for number, word in enumerate(words)} if pins else {}
        pinned_phrases = ([place[word] for word in pin] for pin in pins if len(pin) > 1)
        phrases += [phrase for phrase in pinned_phrases if phrase not in phrases]

        terms = words + [" ".join([words[word] for word in phrase]) for phrase in phrases]
        numbers = np.array(
            [*range(len(words)), *(word for phrase in phrases for word in phrase)], np.int32
        )
        offsets = offsets_of([1] * len(words) + list(map(len, phrases)))
        listed = term_list(words, numbers, offsets)
        own = self._counting.terms(listed)
        every_use = own.matrix.copy()
        every_use[: len(self.words)] = self._word_sums.matrix
        every_use[len(words) :][: len(phrase_sums)] = phrase_sums.matrix
        # A word that hardly stands outside phrases means what it does inside, unless they turn it.
        is_enclosed = own.documents[: len(self.words)] < self._settings.min_docs
        enclosed = np.setdiff1d(np.flatnonzero(is_enclosed), turned)
        own.matrix[enclosed] = every_use[enclosed]

        alone, columns = general.alone(numbers, offsets), {}
        if self._settings.method == "top-k":
            counts = np.insert(self._counting.top_words(words), [-1] * len(phrases), 0, axis=1)
            estimate = estimates.top_k(counts)
            columns = {"top_positive": counts[1, :-1], "top_negative": counts[0, :-1]}
        else:
            estimate = self._estimate(own, alone, general, final=True)
        if self._settings.method == "combined" and self._lengths.labelled.documents.any():
            moments = self._counting.moments(listed, estimate.score)
            residuals = partial(self._counting.residuals, listed)
            estimate = estimate._replace(score=refitted(estimate.score, moments, residuals))
        here = (every_use[: len(words), 1] + 1) / self._lengths.occurrences.sum()
        rarity = np.minimum.reduceat(np.log(here / general.rates())[numbers], offsets[:-1])
        return Measured(terms, Sums(every_use), estimate, alone / general.scale, rarity, columns)
