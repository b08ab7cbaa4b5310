"""Why a text got its score."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from lexicon._arrays import sigmoid
from lexicon._corpus.documents import Texts
from lexicon._display.frames import frame_of
from lexicon._display.markup import colour_of, escaped
from lexicon._engines.loaded import LoadedModel
from lexicon._errors import LexiconError
from lexicon._progress import Progress
from lexicon._running.survey import ChunkSurvey, Survey
from lexicon._scoring.scoring import Label

if TYPE_CHECKING:
    from pandas import DataFrame

_MARKED_SHARE = 0.1


@dataclass(frozen=True, slots=True)
class WordScore:
    """The token at `text[start:end]`. `mark` is "top" or "bottom" for the outer tenths.

    >>> word = lexicon.explain("An AWFUL pan").words[1]
    >>> word.word, word.start, word.end, word.known
    ('awful', 3, 8, True)
    """

    word: str
    start: int
    end: int
    score: float
    known: bool
    mark: str | None = None


@dataclass(frozen=True)
class Explanation:
    """A text's result, and a `WordScore` for each of its `words`. A notebook highlights them.

    >>> lexicon.explain("An awful pan").label
    'negative'
    """

    text: str
    label: Label
    probability: float
    score: float
    words: tuple[WordScore, ...]

    def to_frame(self) -> DataFrame:
        """A pandas frame with a row for each word."""
        return frame_of(self.words, ("word", "start", "end", "score", "known", "mark"))

    def _verdict(self) -> str:
        return (
            f"{self.label}: probability of positive {self.probability:.3f}, score {self.score:+.2f}"
        )

    def _stretches(self, marked_only: bool) -> Iterator[tuple[str, float | None, float]]:
        """All of the text, piece by piece, with each word's score and its strength from 0 to 1."""
        strongest, done = max(abs(word.score) for word in self.words) or 1, 0
        for word in self.words:
            # Two morphemes may share a syllable.
            if word.end > done and (word.mark or not marked_only):
                start = max(word.start, done)
                yield self.text[done:start], None, 0
                yield (
                    self.text[start : word.end],
                    word.score,
                    1 if marked_only else abs(word.score) / strongest,
                )
                done = word.end
        yield self.text[done:], None, 0

    def _html(self, marked_only: bool) -> str:
        parts = []
        for text, score, strength in self._stretches(marked_only):
            shown = "<br>".join(map(escaped, text.replace("\t", " ").replace("\r", "").split("\n")))
            if score is not None:
                colour = colour_of(score)
                line = f";border-bottom:2px {'solid' if score > 0 else 'dotted'} {colour}" * (
                    strength > 0.3
                )
                shown = (
                    f'<span title="{score:+.2f}" '
                    f'style="background:{colour}{int(strength * 110):02x}{line}">{shown}</span>'
                )
            parts.append(shown)
        return (
            f'<p><b>{self._verdict()}</b></p><p dir="auto" class="tex2jax_ignore mathjax_ignore" '
            f'style="line-height:1.9">{"".join(parts)}</p>'
            "<p><small>Blue with a solid line is positive; orange with a dotted line is "
            "negative.</small></p>"
        )

    def _repr_html_(self) -> str:
        return self._html(marked_only=False)


def explain_text(text: str, model: LoadedModel, progress: Progress) -> Explanation:
    documents = Texts([text])
    (chunk,) = documents.chunks([])
    batch, (scores, logits) = model.read(chunk)
    if not len(scores):
        raise LexiconError("the text has no words; give a sentence or more")
    survey = Survey(documents, progress)
    is_known = model.file.vectors.knows(batch)
    survey.add(ChunkSurvey.of(chunk, batch, is_known))
    survey.finish(model.engine.description)
    tokens = zip(model.tokenizer.tokens(text), scores.tolist(), is_known.tolist(), strict=True)
    words = [WordScore(t.word, t.start, t.end, score, known) for t, score, known in tokens]
    order, count = np.argsort(scores, kind="stable").tolist(), math.ceil(len(words) * _MARKED_SHARE)
    for mark, places, sign in (("top", order[-count:], 1), ("bottom", order[:count], -1)):
        for place in places:
            if words[place].score * sign > 0:
                words[place] = replace(words[place], mark=mark)
    label: Label = "positive" if logits[0] > 0 else "negative"
    return Explanation(text, label, float(sigmoid(logits)[0]), float(logits[0]), tuple(words))
