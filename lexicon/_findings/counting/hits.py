"""Where a chunk's documents state a finding, or speak of a theme. Both are subjects, and are
counted alike."""

from typing import Any, NamedTuple, Self

import numpy as np

from lexicon._base.arrays import Integers, Numbers, firsts_of
from lexicon._findings.evidence.said import Said
from lexicon._findings.grouping.codebook import Codebook
from lexicon._findings.themes.codebook import ThemeCodebook
from lexicon._findings.themes.mentions import DocumentThemes, Mentions
from lexicon._opinions.spans import Opinions

SIDES = ("negative", "neutral", "positive")
_BEST_LENGTH, _CLEAR = 11, 4.0


class Subjects(NamedTuple):
    """Their numbers: first the findings, and then each theme's three sides."""

    findings: int
    themes: int

    @property
    def size(self) -> int:
        return self.findings + len(SIDES) * self.themes

    def of_theme(self, theme: Any, side: Any) -> Any:
        """A side is -1, 0 or 1."""
        return self.findings + len(SIDES) * theme + side + 1


class Hits(NamedTuple):
    """Spans count the chunk's tokens."""

    rows: Integers
    subjects: Integers
    merits: Numbers  # As a quotation.
    starts: Integers
    ends: Integers
    target_starts: Integers
    target_ends: Integers

    def where(self, rows: Any) -> Self:
        return type(self)._make(column[rows] for column in self)

    @classmethod
    def best_of(cls, *parts: Self) -> Self:
        """One for each subject of each document, in the documents' order."""
        hits = cls._make(map(np.concatenate, zip(*parts, strict=True)))
        hits = hits.where(np.lexsort([-hits.merits, hits.subjects, hits.rows]))
        return hits.where(firsts_of(hits.rows << 32 | hits.subjects))


def _merits(opinions: Opinions, rows: Integers, said: Said) -> Numbers:
    """A sure opinion that has a readable sentence to itself, in a document on its side."""
    first, last = said.sentences(opinions.starts)
    company = np.diff(np.searchsorted(opinions.starts[opinions.is_first], [first, last]), axis=0)[0]
    merits = 2.5 * opinions.certainties + 0.3 * np.abs(opinions.scores).clip(0, _CLEAR)
    merits = merits - np.abs(np.log((last - first) / _BEST_LENGTH)) - 0.3 * company
    for score in (said.model_scores(first, last), said.chunk.logits[rows]):
        merits += score * opinions.scores > 0
    return np.asarray(merits)


def finding_hits(said: Said, codebook: Codebook) -> Hits:
    """One for each opinion, also where it joins no finding."""
    wordings, places = said.wordings()
    statements = codebook.reader.read(wordings)
    numbers, names = [*map(codebook.number_of, statements)], [d.name for d in codebook.definitions]
    echoes = [
        number >= 0 and sum(bool(w and w.text in names[number]) for w in (each.head, each.noun))
        for each, number in zip(statements, numbers, strict=True)
    ]
    merits = _merits(said.opinions, said.rows, said) + 1.2 * np.array(echoes, float)[places]
    spans = (each.astype(np.int64) for each in said.opinions[:4])
    return Hits(said.rows, np.array(numbers, np.int64)[places], merits, *spans)


def theme_hits(
    said: Said,
    opinions: Opinions,
    meant: Integers,
    mentions: Mentions,
    sided: DocumentThemes,
    codebook: ThemeCodebook,
    subjects: Subjects,
) -> Hits:
    """Those that have their document's side on the theme. A bare mention is neutral."""
    bare = Opinions.without_targets(mentions.starts, mentions.ends, np.zeros(len(mentions.rows)))
    opinions, meant = opinions.where(meant >= 0), meant[meant >= 0]
    parts = []
    for found, about in ((opinions, meant), (bare, np.arange(len(mentions.rows)))):
        rows, terms = mentions.rows[about], mentions.terms[about]
        merits = _merits(found, rows, said)
        merits += 3 * codebook.commonness[terms] ** 2 * codebook.weights[terms]
        merits += (
            1.5
            * (found.target_starts <= mentions.starts[about])
            * (mentions.starts[about] < found.target_ends)
        )
        own = subjects.of_theme(codebook.themes[terms], np.sign(found.scores).astype(np.int64))
        spans = found.starts, found.ends, mentions.starts[about], mentions.ends[about]
        parts.append(Hits(rows, own, merits, *(each.astype(np.int64) for each in spans)))
    hits = Hits.best_of(*parts)
    wanted = sided.rows << 32 | subjects.of_theme(sided.themes, sided.sides)
    return hits.where(np.isin(hits.rows << 32 | hits.subjects, wanted))
