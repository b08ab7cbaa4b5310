"""Setting boilerplate and copies aside. A chunk that has some is spooled again without them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._arrays import Ids, Truths, offsets_of, rows_of
from lexicon._build.boilerplate import Boilerplate, kept_lengths
from lexicon._build.copies import CopyFinder, Signatures, signatures_of
from lexicon._build.sample import sample_of
from lexicon._build.spool import Bench, Reading, Spool, fill_spool
from lexicon._build.spooled import SpooledChunk, judged
from lexicon._engines.loaded import LoadedModel
from lexicon._model.tokenizer import Mark
from lexicon._running.workspace import Workspace, digest, random_name

_WORDS_OF_AN_EXAMPLE = 14
_MOST_BOILERPLATE = 0.95  # Past this share of the words, it is what the corpus has to say.


@dataclass(frozen=True)
class _Chunks:
    workspace: Workspace
    vocabulary_hashes: NDArray[np.uint32]

    def read(self, name: str) -> SpooledChunk:
        return SpooledChunk.read(self.workspace.folder / name)

    def word_hashes(self, new_words: _native.WordTable) -> NDArray[np.uint32]:
        return np.concatenate([self.vocabulary_hashes, _native.stored_hashes(new_words)])

    def _saved(self, name: str, left_out: Truths, make: Callable[[], SpooledChunk]) -> str:
        if left_out.any():
            name = digest(name, np.packbits(left_out).tobytes())
            if not (self.workspace.folder / name).exists():
                with self.workspace.writing(name) as draft:
                    make().write(draft)
        return name

    def signatures(self, name: str) -> Signatures:
        chunk = self.read(name)
        return signatures_of(chunk, self.word_hashes(chunk.new_words()))

    def without_rows(self, item: tuple[str, Truths]) -> str:
        name, rows = item
        return self._saved(name, rows, lambda: self.read(name).emptied(rows))

    def without_boilerplate(
        self, boilerplate: Boilerplate, model: LoadedModel, name: str
    ) -> tuple[str, int]:
        """The new chunk, and how many documents had some."""
        chunk = self.read(name)
        batch = chunk.batch(len(self.vocabulary_hashes))
        is_covered = boilerplate.covers(batch, self.word_hashes(batch.new_words))
        lengths = kept_lengths(batch, is_covered)

        def cut() -> SpooledChunk:
            rows, marks, endings = rows_of(chunk.offsets), chunk.marks.copy(), chunk.endings.copy()
            origins = (np.arange(len(rows)) - chunk.offsets[rows]).astype(np.int32)
            marks[1:][is_covered[:-1]] = Mark.STOP
            # A document that loses its end ends as the words before that did.
            kept = np.flatnonzero(~is_covered)[offsets_of(lengths)[1:][lengths > 0] - 1]
            lost = kept[kept + 1 < chunk.offsets[rows[kept] + 1]] + 1
            endings[rows[lost]] = chunk.marks[lost]
            whole = chunk._replace(origins=origins, marks=marks, endings=endings)
            shorter = whole.with_tokens(~is_covered, lengths)
            return shorter._replace(**judged(model.judge(shorter.batch(batch.vocabulary_size))))

        return self._saved(name, is_covered, cut), int((lengths < chunk.lengths).sum())


def _spelled(ids: Ids, model: LoadedModel, new_words: _native.WordTable) -> str:
    words = [*model.file.card.vocabulary, *new_words.words()]
    shown = " ".join(words[i] for i in ids[:_WORDS_OF_AN_EXAMPLE].tolist())
    return shown[:200] + " …" * (len(ids) > _WORDS_OF_AN_EXAMPLE)


def _without_boilerplate(spool: Spool, chunks: _Chunks, bench: Bench) -> Spool:
    sample = sample_of(spool, bench.model.file.vocabulary)
    batch, word_hashes = sample.batch, chunks.word_hashes(sample.batch.new_words)
    if not (boilerplate := Boilerplate.found_in(sample, word_hashes)):
        return spool
    is_covered = boilerplate.covers(batch, word_hashes)
    if is_covered.mean() > _MOST_BOILERPLATE or not is_covered.any():
        return spool
    work = partial(chunks.without_boilerplate, boilerplate, bench.model)
    names, counts = zip(*bench.runner.map(work, spool.names), strict=True)
    rows = rows_of(batch.offsets)
    ids = batch.ids[is_covered & (rows == rows[is_covered.argmax()])]
    example = _spelled(ids, bench.model, batch.new_words)
    more = {"boilerplate": sum(counts), "boilerplate_example": example}
    return spool._replace(names=names, names_with_copies=names, set_aside=spool.set_aside | more)


def without_rows(spool: Spool, left_out: Iterable[Truths], bench: Bench) -> Spool:
    """`left_out` has the rows of each chunk."""
    work = _Chunks(spool.workspace, np.zeros(0, np.uint32)).without_rows
    return spool._replace(names=[*bench.runner.map(work, zip(spool.names, left_out, strict=True))])


def _without_copies(spool: Spool, chunks: _Chunks, bench: Bench) -> Spool:
    firsts, scratch = offsets_of(spool.rows), random_name()
    with spool.workspace.writing(scratch) as draft, draft.open("wb") as file:
        file.writelines(found.data for found in bench.runner.map(chunks.signatures, spool.names))
    is_copy = np.zeros(firsts[-1], bool)
    CopyFinder(spool.workspace.folder / scratch, bench.memory).mark(is_copy)
    (spool.workspace.folder / scratch).unlink()
    if not is_copy.any():
        return spool
    number = int(np.searchsorted(firsts, is_copy.argmax(), "right")) - 1
    chunk, row = chunks.read(spool.names[number]), is_copy.argmax() - firsts[number]
    ids = chunk.ids[chunk.offsets[row] : chunk.offsets[row + 1]]
    example = _spelled(ids, bench.model, chunk.new_words())
    more = {"copies": int(is_copy.sum()), "copy_example": example}
    spool = without_rows(spool, (is_copy[start:stop] for start, stop in pairwise(firsts)), bench)
    return spool._replace(set_aside=spool.set_aside | more)


def what_was_set_aside(counts: Mapping[str, Any]) -> str:
    def documents(key: str) -> str:
        return f"{counts[key]:,} document{'s' * (counts[key] != 1)}"

    parts = []
    if "copies" in counts:
        copies = "1 copy of an" if counts["copies"] == 1 else f"{counts['copies']:,} copies of"
        plural = "s" * (counts["copies"] != 1)
        parts.append(f'{copies} earlier document{plural}, such as "{counts["copy_example"]}"')
    if "boilerplate" in counts:
        example = counts["boilerplate_example"]
        parts.append(f'boilerplate in {documents("boilerplate")}, such as "{example}"')
    if "quoted_replies" in counts:
        parts.append(f"quoted replies in {documents('quoted_replies')}")
    return "; ".join(parts)


def clean_spool(reading: Reading, bench: Bench) -> Spool:
    """Boilerplate goes first: a long signature would make different documents look alike."""
    spool = fill_spool(reading, bench)
    if not reading.keep_duplicates:
        chunks = _Chunks(spool.workspace, _native.stored_hashes(bench.model.file.vocabulary))
        spool = _without_copies(_without_boilerplate(spool, chunks, bench), chunks, bench)
    if spool.set_aside:
        bench.progress.note(
            f"Set aside {what_was_set_aside(spool.set_aside)}. `keep_duplicates=True` counts all."
        )
    return spool
