"""Reading a corpus to its end, and telling the user what that met."""

from collections.abc import Iterable, Iterator, Sequence

from lexicon._base.errors import LexiconError
from lexicon._base.progress import Progress
from lexicon._corpus.documents import Documents
from lexicon._corpus.input.chunk import Chunk, Remark
from lexicon._corpus.input.columns import Column

_MOST_REMARKS = 20


def pass_on(remarks: Iterable[Remark], documents: Documents, progress: Progress) -> None:
    for remark in remarks:
        if remark not in documents.remarks and len(documents.remarks) < _MOST_REMARKS:
            documents.remarks.append(remark)
            if remark.about == "warning":
                progress.warn(remark.said)
            elif remark.about in ("text", "note"):
                progress.note(
                    f"Text column: {remark.said}" if remark.about == "text" else remark.said
                )


def read_chunks(
    documents: Documents, wanted: Sequence[Column], progress: Progress
) -> Iterator[Chunk]:
    with progress.bar("Reading", documents.size(), "B") as advance:
        for chunk in documents.chunks(wanted):
            pass_on(chunk.remarks, documents, progress)
            yield chunk
            advance(chunk.bytes_read)


class RowCount:
    """Counts the rows of a corpus, and lists the broken ones that were skipped."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self.read = 0
        self.skipped = 0

    def add(self, rows: int, skipped: Sequence[tuple[int, str]]) -> None:
        self.read += rows
        self.skipped += len(skipped)
        for _, fault in skipped:
            self._progress.warn(f"skipped: {fault}")

    def finish(self, documents: Documents) -> None:
        if self.skipped:
            self._progress.warn(f"skipped {self.skipped:,} of {self.read + self.skipped:,} rows")
        if documents.paths and not self.read:
            raise LexiconError(f"{documents.name} is empty; give a file with documents in it")
