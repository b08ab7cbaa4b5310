"""The pass that finds a corpus's findings, or those that a codebook lacks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexicon._corpus.groups import Groups
from lexicon._findings.evidence.said import Said, main_language
from lexicon._findings.grouping.codebook import NEW, UNJOINED, Codebook, Definition
from lexicon._findings.grouping.discovery import groups_of
from lexicon._findings.grouping.naming import definitions_of
from lexicon._findings.grouping.wordings import Wording, wording_reader
from lexicon._spool.annotations import Annotations
from lexicon._spool.spool import Resources, Spool

_WORDS_READ, _FEWEST_DOCUMENTS = 1_500_000, 5000  # Of a large corpus.


@dataclass(frozen=True)
class _Collecting:
    annotations: Annotations
    groups: Groups | None
    share: float

    def __call__(self, name: str) -> tuple[int, dict[Wording, int]]:
        """The documents that were drawn, and how many of them have each wording."""
        said = Said(self.annotations, name)
        said.keep(is_drawn := (said.chunk.groups(self.groups) >= 0) & (said.draws < self.share))
        wordings, places = said.wordings()
        once = np.unique(places * len(is_drawn) + said.rows) // len(is_drawn)
        return int(is_drawn.sum()), dict(zip(wordings, np.bincount(once).tolist(), strict=True))


def codebook_of(spool: Spool, resources: Resources, given: Sequence[Definition] | None) -> Codebook:
    survey, reader = spool.survey, wording_reader(main_language(spool))
    share = max(_WORDS_READ / survey.tokens, _FEWEST_DOCUMENTS / survey.worded)
    collecting = _Collecting(Annotations(spool.workspace, resources.model), spool.groups, share)
    documents, counts = 0, Counter[Wording]()
    with resources.progress.bar("Opinions", len(spool.names), "chunk") as advance:
        for drawn, met in resources.runner.map(collecting, spool.counted_names):
            documents += drawn
            counts.update(met)
            advance(1)
    known = Codebook(given or [], reader)
    unjoined = {
        wording: count
        for (wording, count), said in zip(counts.items(), reader.read(counts), strict=True)
        if not given or known.number_of(said) == UNJOINED
    }
    taken = (each.name for each in known.definitions)
    found = definitions_of(groups_of(unjoined, documents, reader), reader, taken)
    status = "" if given is None else NEW
    return Codebook([*known.definitions, *(d._replace(status=status) for d in found)], reader)
