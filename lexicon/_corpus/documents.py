"""Whatever the caller calls a corpus, as one stream of chunks."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise, zip_longest
from pathlib import Path
from typing import Any

from lexicon._base import limits
from lexicon._base.choices import PathLike
from lexicon._base.errors import LexiconError
from lexicon._base.progress import Progress
from lexicon._corpus.formats.archives import Archives
from lexicon._corpus.formats.files import File, find_files
from lexicon._corpus.formats.json_tables import is_json_lines
from lexicon._corpus.input.chunk import Chunk, Record, Remark, batched, chunk_of, joined
from lexicon._corpus.input.columns import RECORD, Column
from lexicon._corpus.input.corpus import Corpus
from lexicon._corpus.input.no_answer import without_placeholders
from lexicon._corpus.input.source import STANDARD_INPUT, name_of, open_source, too_long
from lexicon._corpus.layouts.shapes import Interpreter
from lexicon._corpus.opening import find_format, holds_letters, read_file

CorpusLike = (
    Corpus | PathLike | Sequence[os.PathLike[str]] | Iterable[str | None] | Mapping[Any, str | None]
)

SHARD_BYTES = 1 << 25
_IN_MEMORY = "the documents"
_ABSENT = object()


@dataclass(frozen=True)
class Files:
    corpus: Corpus
    files: Sequence[File]
    remarks: list[Remark] = field(default_factory=list)  # Those that reading it has brought.
    interpreter: Interpreter | None = None

    @classmethod
    def of(cls, corpus: Corpus, progress: Progress, interpreter: Interpreter | None) -> "Files":
        files = find_files(corpus._paths, corpus.format is not None, progress)
        if holds_letters(corpus, files):
            progress.note("Each file is read as one document; `format='text'` reads lines.")
            corpus = replace(corpus, format="document")
        return cls(corpus, files, interpreter=interpreter)

    @property
    def name(self) -> str:
        return ", ".join(map(name_of, self.corpus._paths))

    @property
    def paths(self) -> list[Path]:
        return list(dict.fromkeys(file.path for file in self.files))

    def size(self) -> int | None:
        if all(path != STANDARD_INPUT and path.is_file() for path in self.paths):
            return sum(file.bytes() for file in self.files)
        return None

    def chunks(self, wanted: Sequence[Column]) -> Iterator[Chunk]:
        with Archives() as archives:
            each = (
                read_file(self.corpus, f, wanted, archives, self.interpreter) for f in self.files
            )
            yield from map(without_placeholders, joined(chain.from_iterable(each)))

    def shards(self, has_columns: bool) -> Iterator["Files"]:
        """Parts for workers to read by themselves: small files together, large ones cut up."""
        if self.size() is None:
            raise LexiconError("a cluster reads files, not pipes; save the documents to a file")
        held: list[File] = []
        size = 0
        for file in self.files:
            for part in self._parts(file._replace(path=file.path.absolute()), has_columns):
                held.append(part)
                size += part.bytes()
                if size >= SHARD_BYTES:
                    yield replace(self, files=held)
                    held, size = [], 0
        if held:
            yield replace(self, files=held)

    def _parts(self, file: File, has_columns: bool) -> list[File]:
        size = file.bytes()
        if size <= SHARD_BYTES or file.member:
            return [file]
        with open_source(file.path, self.corpus.encoding, self.corpus.encoding_errors) as source:
            # In any other format, a line feed may stand inside a document.
            kind = find_format(self.corpus, file, source, has_columns)
            is_lines = kind == "text" or (kind == "jsonl" and is_json_lines(source))
            if not is_lines or source.decompressor() or source.codec() != "utf-8-sig":
                return [file]
            cuts = [0]
            while cuts[-1] < size:
                source.file.seek(cuts[-1] + SHARD_BYTES)
                while (rest := source.file.readline(1 << 20)) and not rest.endswith(b"\n"):
                    pass
                cuts.append(min(source.file.tell(), size))
        return [file._replace(span=span) for span in pairwise(cuts)]


def _is_missing(value: object) -> bool:
    return (
        value is None
        or type(value).__name__ == "NAType"
        or (isinstance(value, float) and value != value)
    )


@dataclass(frozen=True)
class Texts:
    texts: Iterable[object]
    labels: Iterable[object] | None = None
    groups: Iterable[object] | None = None
    ids: Iterable[object] | None = None
    weights: Iterable[object] | None = None
    remarks: list[Remark] = field(default_factory=list)
    name = _IN_MEMORY

    @property
    def paths(self) -> list[Path]:
        return []

    def size(self) -> None:
        return None

    def chunks(self, wanted: Sequence[Column]) -> Iterator[Chunk]:
        given = {"label": self.labels, "group": self.groups, "id": self.ids, "weight": self.weights}
        named = [column for column in wanted if column != RECORD]
        columns = [values for c in named if (values := given.get(c.role)) is not None]
        if len(columns) < len(named):
            raise LexiconError("these documents need labels; pass `labels`, one for each text")
        batches = batched(self._records(named, columns), 1 + len(named))
        return (without_placeholders(chunk_of(rows, len(named), _IN_MEMORY)) for rows in batches)

    def _records(
        self, wanted: Sequence[Column], columns: list[Iterable[object]]
    ) -> Iterator[Record]:
        for number, (text, *cells) in enumerate(
            zip_longest(self.texts, *columns, fillvalue=_ABSENT), 1
        ):
            for column, cell in zip(wanted, cells, strict=True):
                if (text is _ABSENT) != (cell is _ABSENT):
                    raise LexiconError(f"there must be as many {column.role}s as texts")
            if not isinstance(text, str):
                if not _is_missing(text):
                    raise LexiconError(f"document {number} is {type(text).__name__}; pass strings")
                text = ""
            if len(text) > limits.DOCUMENT_CHARACTERS:
                raise too_long(f"document {number}")
            yield number, [text, *["" if _is_missing(cell) else str(cell) for cell in cells]]


Documents = Files | Texts


def documents_of(
    corpus: CorpusLike,
    progress: Progress,
    labels: Iterable[object] | None = None,
    by: Iterable[object] | None = None,
    weights: Iterable[object] | None = None,
    interpreter: Interpreter | None = None,
) -> Documents:
    """A lone string is a path; strings in a collection are documents."""
    if isinstance(corpus, str | os.PathLike):
        corpus = Corpus(corpus)
    elif (
        isinstance(corpus, Sequence) and corpus and all(isinstance(p, os.PathLike) for p in corpus)
    ):
        corpus = Corpus([Path(str(path)) for path in corpus])
    if isinstance(corpus, Corpus):
        if labels is not None:
            raise LexiconError("`labels` goes with texts; for files, give Corpus a `label_column`")
        if not isinstance(by, str | None):
            raise LexiconError("for files, `by` is the name of a column")
        if weights is not None:
            raise LexiconError(
                "`weights` goes with texts; for files, give Corpus a `weight_column`"
            )
        return Files.of(corpus, progress, interpreter)
    if isinstance(weights, str) or not isinstance(weights, Iterable | None):
        raise LexiconError('`weights` takes a number for each text, such as frame["weight"]')
    if isinstance(by, str) or not isinstance(by, Iterable | None):
        raise LexiconError('for texts, `by` takes a group for each, such as frame["product"]')
    if isinstance(labels, str) or not isinstance(labels, Iterable | None):
        raise LexiconError('`labels` takes a label for each text, such as frame["stars"]')
    if hasattr(corpus, "columns") or not isinstance(corpus, Iterable):
        raise LexiconError('pass a path or the texts themselves, such as frame["text"]')
    if isinstance(corpus, Mapping):
        keys = list(corpus)
        labels, by, weights = (_in_order_of(keys, given) for given in (labels, by, weights))
        return Texts(corpus.values(), labels, by, keys, weights)
    return Texts(corpus, labels, by, None, weights)


def _in_order_of(keys: list[object], given: Iterable[object] | None) -> Iterable[object] | None:
    return list(map(given.get, keys)) if isinstance(given, Mapping) else given


def label_name(documents: Documents) -> str | None:
    return documents.corpus.label_column if isinstance(documents, Files) else None


def has_labels(documents: Documents) -> bool:
    """Whether the caller pointed to labels, where they are optional."""
    return (
        documents.labels is not None
        if isinstance(documents, Texts)
        else bool(label_name(documents))
    )


def id_name(documents: Documents) -> str | None:
    if isinstance(documents, Files):
        return documents.corpus.id_column
    return None if documents.ids is None else "key"


def columns_read(documents: Documents, about: str) -> list[str]:
    return [remark.said for remark in documents.remarks if remark.about == about]


def integer_columns(
    documents: Documents, sources: Mapping[str, str | None]
) -> Callable[[str], bool]:
    """Which of an output's columns may hold integers: those that `sources` carries over from the
    corpus, unless its file types them as text. Only reading it tells that."""
    return lambda name: name in sources and sources[name] not in columns_read(documents, "string")
