"""The two ways to score a chunk of documents: by a model, and by a dictionary."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon._choices import PathLike
from lexicon._corpus.chunk import Chunk
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.matching import TermIndex
from lexicon._dictionary.record import record_path
from lexicon._errors import LexiconError
from lexicon._model.model import Model
from lexicon._pipeline.scanner import ModelChoice, Scanner
from lexicon._pipeline.sums import Integers, Numbers, sigmoid
from lexicon._pipeline.survey import ChunkSurvey
from lexicon._progress import Progress


class Scored(NamedTuple):
    survey: ChunkSurvey
    lengths: Integers
    scores: Numbers
    is_scored: NDArray[np.bool_]
    probabilities: Numbers | None = None
    matches: Integers | None = None
    terms: list[tuple[str, ...]] | None = None


@dataclass(frozen=True)
class ModelScorer:
    scanner: Scanner
    inputs: list[Path]
    engine: str

    def __call__(self, chunk: Chunk) -> Scored:
        batch, inference = self.scanner.scan(chunk)
        logits, lengths = inference.logits.astype(np.float64), batch.lengths
        return Scored(ChunkSurvey.of(chunk, batch), lengths, logits, lengths > 0, sigmoid(logits))


@dataclass(frozen=True)
class DictionaryScorer:
    index: TermIndex
    inputs: list[Path]
    lists_terms: bool = False
    engine = None

    def __call__(self, chunk: Chunk) -> Scored:
        index = self.index
        batch = index.tokenizer.encode(chunk.texts, index.vocabulary, chunk.place)
        tokens, lengths = (batch.terms, batch.starts_clause, batch.offsets), batch.lengths
        sums, matches = index.matcher.totals(*tokens, index.scores)
        terms = None
        if self.lists_terms:
            found = index.matcher.find(*tokens)
            names = [index.terms[term] for term in found[found >= 0].tolist()]
            terms = [tuple(names[a:b]) for a, b in pairwise([0, *matches.cumsum().tolist()])]
        # Rounded, so that terms which cancel leave exactly zero.
        scores = np.round(sums, 10) / lengths.clip(1) + 0.0
        return Scored(
            ChunkSurvey.of(chunk, batch), lengths, scores, matches > 0, None, matches, terms
        )


Scorer = ModelScorer | DictionaryScorer


def scorer_for(
    choice: ModelChoice,
    dictionary: Dictionary | PathLike | None,
    progress: Progress,
    threads: int = 1,
    list_terms: bool = False,
) -> Scorer:
    """Beside a dictionary, a model lends only its tokenizer."""
    if dictionary is None:
        if list_terms:
            raise LexiconError("only a dictionary has terms to list; add --dictionary")
        scanner = Scanner(choice, threads)
        return ModelScorer(scanner, [scanner.path], scanner.engine.description)
    if choice.device == "cuda":
        raise LexiconError("a dictionary scores on the CPU; leave out --device cuda")
    inputs = [Path(choice.model)] if choice.model else []
    if not isinstance(dictionary, Dictionary):
        inputs += [Path(dictionary), record_path(Path(dictionary))]
        dictionary = Dictionary._load(Path(dictionary), progress)
    tokenizer = Model.load(choice.model).card.tokenizer if choice.model else None
    return DictionaryScorer(TermIndex(dictionary, tokenizer, progress), inputs, list_terms)
