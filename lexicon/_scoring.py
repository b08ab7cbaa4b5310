"""A label and a score for each document."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO, Literal, NamedTuple

import numpy as np

from lexicon._corpus.chunks import CorpusLike, read_chunks
from lexicon._output import text_cell
from lexicon._progress import Progress
from lexicon._scan import Scanned, Scanner


class Score(NamedTuple):
    """One document's result. Without words, it has no label, probability or score."""

    id: str
    label: Literal["positive", "negative"] | None
    probability: float | None
    score: float | None
    matches: int | None


def score_documents(corpus: CorpusLike, scanner: Scanner, progress: Progress) -> Iterator[Score]:
    def results(scanned: Scanned) -> Iterable[tuple[str | None, int, float, float]]:
        logits = scanned.inference.logits.astype(np.float64)
        probabilities = (1 + np.tanh(logits / 2)) / 2
        columns = np.diff(scanned.batch.offsets).tolist(), probabilities.tolist(), logits.tolist()
        return zip([row.id for row in scanned.rows], *columns, strict=True)

    number = 0
    for chunk in scanner.scan(read_chunks(corpus, progress), results):
        for given_id, words, probability, logit in chunk:
            number += 1
            id_ = str(number) if given_id is None else given_id
            if words:
                yield Score(id_, "positive" if logit > 0 else "negative", probability, logit, None)
            else:
                yield Score(id_, None, None, None, None)
    scanner.warn_of_low_coverage(progress)


def write_scores(scores: Iterable[Score], file: BinaryIO) -> None:
    header = "id,label,probability,score,matches\n"  # Held back until the input proves readable.
    for id_, label, probability, score, matches in scores:
        numbers = ",".join("" if x is None else f"{x:.4f}" for x in (probability, score))
        count = "" if matches is None else matches
        file.write(f"{header}{text_cell(id_)},{label or ''},{numbers},{count}\n".encode())
        header = ""
