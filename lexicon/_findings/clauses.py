"""A chunk read clause by clause, by the model and the dictionary together."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._arrays import Floats, Ids, Integers, Numbers, Truths
from lexicon._build.spool import Bench, Spool
from lexicon._build.spooled import SpooledChunk
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.matching import Matches
from lexicon._engines.loaded import LoadedModel
from lexicon._findings.codebook import Codebook
from lexicon._model.languages import CONTRASTS, ENGLISH
from lexicon._model.tokenizer import Mark

_MODEL_VOICE = 0.7


def around(is_start: Truths, positions: Integers) -> tuple[Integers, Integers]:
    """The start and the end of the stretch that each position lies in."""
    starts = np.append(np.flatnonzero(is_start), len(is_start))
    after = is_start.cumsum(dtype=np.int32)[positions]
    return starts[after - 1], starts[after]


class Clauses(NamedTuple):
    words: Ids  # Each token's number in the dictionary's index, or -1.
    found: Matches
    rows: Integers  # Of the matches.
    starts_sentence: Truths
    starts_clause: Truths
    # The model's, for each clause alone: in a whole sentence, "but" mutes the praise before it.
    scores: Floats
    # Running totals of the model's and the dictionary's scores together:
    by_clause: Numbers
    by_document: Numbers


@dataclass(frozen=True)
class ClauseReader:
    codebook: Codebook
    model: LoadedModel
    vocabulary_numbers: Ids  # Of the model's words, among the index's.
    contrasts: list[str]

    @classmethod
    def of(cls, dictionary: Dictionary, spool: Spool, bench: Bench) -> Self:
        main = spool.survey.models[0]
        codebook = Codebook.of(dictionary, main, bench.progress)
        languages = {ENGLISH, *spool.survey.languages.shares}
        written = " ".join(CONTRASTS.get(code, "") for code in sorted(languages)).split()
        spelled = (bench.model.tokenizer.words(word) for word in written)
        contrasts = sorted({words[0] for words in spelled if len(words) == 1})
        vocabulary = bench.model.file.vocabulary
        return cls(codebook, bench.model, codebook.index.numbers_of(vocabulary), contrasts)

    def read(self, chunk: SpooledChunk) -> Clauses:
        index, voice = self.codebook.index, _MODEL_VOICE * self.codebook.model_voice
        own = chunk.batch(len(self.vocabulary_numbers))
        batch = index.with_numbers(own, self.vocabulary_numbers)
        found, starts_sentence = index.matches(batch), chunk.marks >= Mark.STOP
        starts_sentence[chunk.offsets[:-1][chunk.lengths > 0]] = True
        starts_clause = starts_sentence | (chunk.marks == Mark.PAUSE)
        contrasts, size = _native.WordTable(self.contrasts), own.vocabulary_size
        known, new = (
            words.numbers_of(contrasts) for words in (self.model.file.vocabulary, own.new_words)
        )
        for word in [*known[known >= 0].tolist(), *(size + new[new >= 0]).tolist()]:
            starts_clause |= own.ids == word
        scores = np.zeros(len(own.ids), np.float32)
        if voice:
            scores = self.model.scores_in_parts(own, starts_clause)

        def totals(of_model: NDArray[Any], weight: float) -> Numbers:
            values = of_model.astype(np.float64) * weight
            values[found.positions] += found.scores * self.codebook.voices[found.terms]
            return np.insert(np.rint(values * 256).cumsum() / 256, 0, 0)

        both = (
            totals(scores, voice),
            totals(chunk.scores, voice / _native.SCORE_SCALE),
        )
        return Clauses(
            batch.ids, found, found.documents(batch), starts_sentence, starts_clause, scores, *both
        )
