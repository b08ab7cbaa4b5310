"""Setting boilerplate and copies aside. A chunk that has some is spooled again without them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Ids, Truths, offsets_of, rows_of
from lexicon._base.personal_data import masked, with_short_masks
from lexicon._corpus.documents import id_name
from lexicon._engines.loaded import LoadedModel
from lexicon._model.tokenizer import Punctuation
from lexicon._running.workspace import Workspace, digest, random_name
from lexicon._spool.account import what_was_set_aside
from lexicon._spool.boilerplate import Boilerplate, kept_lengths
from lexicon._spool.copies import CopyFinder, Signatures, signatures_of
from lexicon._spool.sample import sample_of
from lexicon._spool.spool import Reading, Resources, Spool, fill_spool
from lexicon._spool.spooled import SpooledChunk, judged

_WORDS_OF_AN_EXAMPLE = 14
_MOST_BOILERPLATE = 0.95  # Past this share of the words, it is what the corpus has to say.


@dataclass(frozen=True)
class _Chunks:
    workspace: Workspace
    vocabulary_hashes: NDArray[np.uint32]
    is_noun: Truths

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
        new_words = chunk.new_words()
        hashes, is_plain = self.word_hashes(new_words), np.ones(len(new_words), bool)
        is_plain[_native.texts_holding(_native.Lines(new_words.to_lines()), [*"0123456789"])] = (
            False
        )
        return signatures_of(chunk, hashes, hashes * np.append(self.is_noun, is_plain))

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
            rows, punctuation, endings = (
                rows_of(chunk.offsets),
                chunk.punctuation.copy(),
                chunk.endings.copy(),
            )
            origins = (np.arange(len(rows)) - chunk.offsets[rows]).astype(np.int32)
            punctuation[1:][is_covered[:-1]] = Punctuation.STOP
            # A document that loses its end ends as the words before that did.
            kept = np.flatnonzero(~is_covered)[offsets_of(lengths)[1:][lengths > 0] - 1]
            lost = kept[kept + 1 < chunk.offsets[rows[kept] + 1]] + 1
            endings[rows[lost]] = chunk.punctuation[lost]
            whole = chunk._replace(origins=origins, punctuation=punctuation, endings=endings)
            shorter = whole.with_tokens(~is_covered, lengths)
            is_cut = lengths < chunk.lengths
            again = judged(model.judge(shorter.batch(batch.vocabulary_size).where(is_cut)))
            columns = {column: getattr(shorter, column).copy() for column in again}
            for column, values in again.items():
                columns[column][np.repeat(is_cut, lengths) if column == "scores" else is_cut] = (
                    values
                )
            return shorter._replace(**columns)

        return self._saved(name, is_covered, cut), int((lengths < chunk.lengths).sum())


def _spelled(ids: Ids, model: LoadedModel, new_words: _native.WordTable) -> str:
    words = [*model.file.card.vocabulary, *new_words.words()]
    shown = " ".join(words[i] for i in ids[:_WORDS_OF_AN_EXAMPLE].tolist())
    return with_short_masks(masked(shown))[:200] + " …" * (len(ids) > _WORDS_OF_AN_EXAMPLE)


def _without_boilerplate(spool: Spool, chunks: _Chunks, resources: Resources) -> Spool:
    sample = sample_of(spool, resources.model.file.vocabulary)
    batch, word_hashes = sample.batch, chunks.word_hashes(sample.batch.new_words)
    recurring, formulas = Boilerplate.found_in(sample, word_hashes, resources.model)
    if not (len(recurring.runs) or recurring.clauses):
        return spool
    is_covered, is_formula = (each.covers(batch, word_hashes) for each in (recurring, formulas))
    if is_covered.mean() > _MOST_BOILERPLATE or not is_covered.any():
        return spool

    def without(boilerplate: Boilerplate) -> tuple[list[str], int]:
        work = partial(chunks.without_boilerplate, boilerplate, resources.model)
        found = list(resources.runner.map(work, spool.counted_names))
        return [name for name, _ in found], sum(count for _, count in found)

    spool = spool._replace(names=without(recurring)[0])
    if not is_formula.any():
        return spool
    (names, count), rows = without(formulas), rows_of(batch.offsets)
    ids = batch.ids[is_formula & (rows == rows[is_formula.argmax()])]
    more = {
        "boilerplate": count,
        "boilerplate_example": _spelled(ids, resources.model, batch.new_words),
    }
    return spool._replace(counted_names=names, set_aside=spool.set_aside | more)


def _emptied(
    spool: Spool, names: Sequence[str], rows: Iterable[Truths], resources: Resources
) -> list[str]:
    work = _Chunks(spool.workspace, np.zeros(0, np.uint32), np.zeros(0, bool)).without_rows
    return [*resources.runner.map(work, zip(names, rows, strict=True))]


def halves_of(spool: Spool, resources: Resources) -> Iterator[Spool]:
    """A text's hash picks its half, so that copies cannot stand in both."""
    for half in (0, 1):
        left_out = (chunk.hashes & np.uint64(1) != half for chunk in spool.chunks())
        names = _emptied(spool, spool.names, left_out, resources)
        yield spool._replace(names=names, counted_names=names)


def _without_copies(spool: Spool, chunks: _Chunks, has_ids: bool, resources: Resources) -> Spool:
    firsts, scratch = offsets_of(spool.rows), random_name()
    with spool.workspace.writing(scratch) as draft, draft.open("wb") as file:
        signatures = resources.runner.map(chunks.signatures, spool.counted_names)
        file.writelines(found.data for found in signatures)
    is_repeated, is_copy = CopyFinder(spool.workspace.folder / scratch, resources.memory).repeats(
        has_ids
    )
    (spool.workspace.folder / scratch).unlink()
    more: dict[str, Any] = {}
    if is_repeated.any():
        number = int(np.searchsorted(firsts, is_repeated.argmax(), "right")) - 1
        chunk, row = chunks.read(spool.counted_names[number]), is_repeated.argmax() - firsts[number]
        ids = chunk.ids[chunk.offsets[row] : chunk.offsets[row + 1]]
        example = _spelled(ids, resources.model, chunk.new_words())
        more = {"copies": int(is_repeated.sum()), "copy_example": example}
    names, counted = (
        _emptied(spool, each, np.split(rows, firsts[1:-1]), resources)
        for each, rows in ((spool.names, is_copy), (spool.counted_names, is_repeated))
    )
    return spool._replace(names=names, counted_names=counted, set_aside=spool.set_aside | more)


def clean_spool(reading: Reading, resources: Resources) -> Spool:
    """Boilerplate goes first: a long signature would make different documents look alike."""
    spool = fill_spool(reading, resources)
    if not reading.keep_duplicates:
        file, has_ids = resources.model.file, bool(id_name(reading.documents))
        chunks = _Chunks(
            spool.workspace, _native.stored_hashes(file.vocabulary), file.vectors.nouns()
        )
        spool = _without_copies(
            _without_boilerplate(spool, chunks, resources), chunks, has_ids, resources
        )
    if spool.set_aside:
        resources.progress.note(
            f"Set aside {what_was_set_aside(spool.set_aside)}. `keep_duplicates=True` counts all."
        )
    resources.progress.note(f"Rows: {spool.account()}.")
    return spool
