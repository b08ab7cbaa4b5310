"""Why a text got its score."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexicon._base.choices import Polarity
from lexicon._output.frames import frame_of
from lexicon._output.markup import colour_of, escaped
from lexicon._scoring.scoring import Label
from lexicon._statements.results import Opinion

if TYPE_CHECKING:
    from pandas import DataFrame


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

    By a model, it also has the text's `opinions`.

    >>> lexicon.explain("An awful pan").label
    'negative'
    """

    text: str
    label: Label | None
    probability: float | None
    score: float
    words: tuple[WordScore, ...]
    polarity: Polarity | None = None
    opinions: tuple[Opinion, ...] = ()

    def to_frame(self) -> DataFrame:
        """A pandas frame with a row for each word."""
        return frame_of(self.words, ("word", "start", "end", "score", "known", "mark"))

    def _verdict(self) -> str:
        chance = (
            "" if self.probability is None else f"probability of positive {self.probability:.3f}, "
        )
        return f"{self.polarity or 'no label'}: {chance}score {self.score:+.2f}"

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
                tint = f"background:{colour}{int(strength * 110):02x}{line}"
                size = f'<rt dir="ltr" style="font-size:0.65em;padding:0 0.2em">{score:+.2f}</rt>'
                shown = f'<ruby><span style="{tint}">{shown}</span>{size}</ruby>'
            parts.append(shown)
        opinions = "".join(
            f'<li dir="auto">{escaped(each.target + ": ") if each.target else ""}'
            f"<b>{escaped(each.opinion)}</b> ({each.polarity})</li>"
            for each in self.opinions
        )
        opinions = opinions and f'<ul class="tex2jax_ignore mathjax_ignore">{opinions}</ul>'
        return (
            f'<p><b>{self._verdict()}</b></p><p dir="auto" class="tex2jax_ignore mathjax_ignore" '
            f'style="line-height:2.6">{"".join(parts)}</p>{opinions}'
            "<p><small>Above each word stands its score. Blue with a solid line is positive; "
            "orange with a dotted line is negative.</small></p>"
        )

    def _repr_html_(self) -> str:
        return self._html(marked_only=False)
