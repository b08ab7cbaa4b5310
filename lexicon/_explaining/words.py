"""The scores of a text's words, by a model or by a dictionary."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lexicon._base.errors import LexiconError
from lexicon._base.progress import Progress
from lexicon._corpus.documents import Texts
from lexicon._corpus.input.chunk import Chunk
from lexicon._engines.survey import Survey
from lexicon._explaining.explanation import Explanation, WordScore
from lexicon._model.scoped import divisors
from lexicon._scoring.results import scores_of
from lexicon._scoring.scorers import DictionaryScorer, ModelScorer, Scorer
from lexicon._scoring.scoring import ScoredRows
from lexicon._statements.listing import Listing
from lexicon._statements.results import Opinion, opinions_of

_MARKED_SHARE = 0.1


def _by_model(chunk: Chunk, scorer: ModelScorer) -> Iterator[WordScore]:
    model = scorer.model
    batch, (scores, is_known, *_) = model.read(chunk)
    if model.file.is_scoped:
        # Each word's share of the logit.
        scores = scores / divisors(batch.lengths) + model.file.tensors["output_bias"] / len(scores)
    tokens = model.tokenizer.tokens(chunk.texts[0])
    for token, score, known in zip(tokens, scores.tolist(), is_known.tolist(), strict=True):
        yield WordScore(token.word, token.start, token.end, score, known)


def _by_dictionary(chunk: Chunk, scorer: DictionaryScorer) -> Iterator[WordScore]:
    """A phrase is one row, and so is each token that no term covers."""
    index, (batch, _) = scorer.index, scorer.known(chunk)
    found = {
        at: rest for at, *rest in zip(*(a.tolist() for a in index.matches(batch)), strict=True)
    }
    tokens, at = index.tokenizer.tokens(chunk.texts[0]), 0
    while at < len(tokens):
        first, length = tokens[at], 1
        if at in found:
            term, score, negator = found[at]
            length = int(index.offsets[term + 1] - index.offsets[term])
            end = tokens[at + length - 1].end
            yield WordScore(index.name_of(term, negator), first.start, end, score, True)
        else:
            yield WordScore(first.word, first.start, first.end, 0.0, False)
        at += length


def _marked(words: list[WordScore]) -> tuple[WordScore, ...]:
    order = np.argsort([word.score for word in words], kind="stable").tolist()
    count = math.ceil(len(words) * _MARKED_SHARE)
    for mark, places, sign in (("top", order[-count:], 1), ("bottom", order[:count], -1)):
        for place in places:
            if words[place].score * sign > 0:
                words[place] = replace(words[place], mark=mark)
    return tuple(words)


def explain_text(text: str, scorer: Scorer, progress: Progress) -> Explanation:
    documents = Texts([text])
    (chunk,) = documents.chunks([])
    scored, survey = scorer(chunk), Survey(documents, progress)
    if not scored.lengths.any():
        raise LexiconError("the text has no words; give a sentence or more")
    survey.add(scored.survey)
    survey.finish(scorer.model)
    (result,) = scores_of([ScoredRows(np.ones(1, np.int64), scored, [])])
    words = (
        _by_model(chunk, scorer)
        if isinstance(scorer, ModelScorer)
        else _by_dictionary(chunk, scorer)
    )
    opinions: tuple[Opinion, ...] = ()
    if isinstance(scorer, ModelScorer):
        listed = Listing(scorer.model, {}, shows_personal_data=True)(chunk)
        opinions = (*opinions_of([[result.id] * len(listed.rows), *listed.columns]),)
    return Explanation(
        text,
        result.label,
        result.probability,
        result.score or 0.0,
        _marked([*words]),
        result.polarity,
        opinions,
    )
