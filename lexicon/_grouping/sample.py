"""The statements in which a corpus's findings and themes are looked for."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Integers, rows_at
from lexicon._base.personal_data import masked
from lexicon._corpus.groups import Groups
from lexicon._grouping.matching import Points
from lexicon._grouping.said import Said, Themer
from lexicon._grouping.themes import Topics, joined_topics, topics_of
from lexicon._grouping.wordings import Excerpts, running_keys
from lexicon._spool.annotations import Annotations
from lexicon._spool.spool import Resources, Spool

_WORDS_READ, _FEWEST_DOCUMENTS, _MOST_WORDS = 700_000, 4000, 1_500_000  # Of a large corpus.


class Sample(NamedTuple):
    """Its order comes from the documents' content, and not from their order in the corpus."""

    documents: int
    checksum: str  # Of all documents that are counted.
    # Of each statement that has a kind:
    points: Points
    owners: Integers  # Its document.
    excerpts: Excerpts
    topics: Integers  # Its place among `every`.
    # Of all statements:
    every: Topics
    given_themes: Integers  # By a dictionary or a frame, or -1.
    spellings: dict[str, str]  # How the words of targets are usually written.


class _Part(NamedTuple):
    documents: int
    checksum: int
    points: Points
    keys: NDArray[np.uint64]  # [the document's words, the place in it; statement]
    rows: Integers
    has_kind: NDArray[np.bool_]
    excerpts: Excerpts
    topics: Topics
    given_themes: Integers
    spellings: Counter[tuple[str, str]]


def _spellings(said: Said) -> Counter[tuple[str, str]]:
    starts, ends = said.offsets
    tokens = np.unique(said.meanings.tokens[said.meanings.are_named])
    rows = rows_at(said.chunk.offsets, tokens)
    texts = {row: said.texts[row] for row in np.unique(rows).tolist()}
    columns = said.words.places[tokens], rows, starts[tokens], ends[tokens]
    return Counter(
        (said.words.spelled[word], texts[row][a:b].lower())
        for word, row, a, b in zip(*(each.tolist() for each in columns), strict=True)
    )


@dataclass(frozen=True)
class _Drawing:
    annotations: Annotations
    groups: Groups | None
    share: float
    themes: Themer | None

    def __call__(self, name: str) -> _Part:
        said = Said(self.annotations, name, self.groups, share=self.share)
        whole = self.annotations.chunk(name)
        chunk, rows, has_kind = said.chunk, said.rows, said.statements.kinds != 0
        within = (np.arange(len(rows)) - np.searchsorted(rows, rows)).astype(np.uint64)
        return _Part(
            int((said.groups >= 0).sum()),
            int(whole.hashes[whole.groups(self.groups) >= 0].sum()),
            Points.of(said).where(np.flatnonzero(has_kind)),
            np.array([np.diff(running_keys(said.words)[chunk.offsets])[rows], within]),
            rows,
            has_kind,
            Excerpts.of(said, np.flatnonzero(has_kind)),
            topics_of(said.meanings, said.contexts(said.words.vectors)),
            self.themes.read(said)[0] if self.themes else rows * 0 - 1,
            _spellings(said),
        )


def sample_of(spool: Spool, resources: Resources, themes: Themer | None = None) -> Sample:
    survey = spool.survey
    share = min(
        max(_WORDS_READ / survey.tokens, _FEWEST_DOCUMENTS / survey.worded),
        _MOST_WORDS / survey.tokens,
    )
    drawing = _Drawing(Annotations(spool.workspace, resources.model), spool.groups, share, themes)
    parts, spellings = list[_Part](), Counter[tuple[str, str]]()
    with resources.progress.bar("Statements", len(spool.names), "chunk") as advance:
        for part in resources.runner.map(drawing, spool.counted_names):
            spellings.update(part.spellings)
            parts.append(part._replace(spellings=Counter()))
            advance(1)
    texts, within = np.hstack([part.keys for part in parts])
    owners = np.concatenate([part.rows + (i << 32) for i, part in enumerate(parts)])
    order = np.lexsort([within, owners, texts])
    has_kind = np.concatenate([part.has_kind for part in parts])
    stating = (has_kind.cumsum() - 1)[order[has_kind[order]]]
    points = Points._make(map(np.concatenate, zip(*(part.points for part in parts), strict=True)))
    excerpts = Excerpts._make(map(np.concatenate, zip(*(p.excerpts for p in parts), strict=True)))
    return Sample(
        sum(part.documents for part in parts),
        f"{sum(part.checksum for part in parts) % (1 << 32):08x}",
        points.where(stating),
        owners[order[has_kind[order]]],
        excerpts.where(stating),
        np.flatnonzero(has_kind[order]),
        joined_topics([part.topics for part in parts]).in_order(order),
        np.concatenate([part.given_themes for part in parts])[order],
        {
            word: masked(text)
            for _, (word, text) in sorted((n, key) for key, n in spellings.items())
        },
    )
