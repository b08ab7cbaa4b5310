"""A frame's categories as the themes of a corpus."""

from typing import NamedTuple, Self

import numpy as np

from lexicon._base.arrays import Floats, Integers, rows_at
from lexicon._grouping.categories.coders import Fitted, Scheme, sample_of_texts
from lexicon._grouping.said import Mentions, Said
from lexicon._spool.spool import Resources, Spool
from lexicon._statements.clauses import Clauses

_OF_THE_BEST = (
    0.6  # A statement is of a category if it is so near to it, of its document's nearest.
)


def sample_of_spool(spool: Spool) -> list[str]:
    return sample_of_texts(chunk.texts() for chunk in spool.chunks())


class CategoryThemes(NamedTuple):
    fitted: Fitted
    names: list[str]
    terms: list[str]  # What the frame says of each, for show.

    @classmethod
    def of(cls, scheme: Scheme, spool: Spool, resources: Resources) -> Self:
        parts = (category.parts[1:] or category.parts for category in scheme.frame.categories)
        terms = [", ".join(part.strip() for part in own[:8]) for own in parts]
        sample = sample_of_spool(spool) if scheme.needs_sample else []
        return cls(scheme.fitted(sample, resources.progress), scheme.frame.names, terms)

    def read(self, said: Said) -> tuple[Integers, Floats, Mentions]:
        """Each statement's theme or -1, and how surely. A document has the categories that `score`
        gives it, and each of its statements the nearest of those."""
        text = Clauses(said.batch, said.model, said.is_foreign)
        has = (self.fitted.logits(text) >= 0) & (said.groups >= 0)[:, None]
        near = np.where(has[text.rows], self.fitted.coder.affinities(text).clip(1e-3), 0)
        best = text.greatest(near, 0)[text.rows]
        at = rows_at(text.offsets, said.statements.spans[0])
        own = np.where(near[at] >= _OF_THE_BEST * best[at], near[at], 0)
        clauses, themes = np.nonzero((near == best) & has[text.rows])
        mentions = Mentions(
            text.rows[clauses], themes, text.offsets[clauses], text.offsets[clauses + 1]
        )
        return np.where(own.any(axis=1), own.argmax(axis=1), -1), own.max(axis=1), mentions
