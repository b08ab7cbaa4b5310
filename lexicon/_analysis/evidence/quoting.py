"""From places in the spool to the words as they were written."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, islice, pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._analysis.evidence.picks import Pick
from lexicon._base.arrays import Ids, Integers, places_in
from lexicon._base.personal_data import MASK, masked_part, with_short_masks
from lexicon._base.visible import visible
from lexicon._corpus.groups import Groups
from lexicon._corpus.layouts.surveys import QUESTION
from lexicon._grouping.said import Said
from lexicon._grouping.wordings import Excerpts
from lexicon._scoring.scoring import row_numbers
from lexicon._spool.annotations import Annotations
from lexicon._spool.spool import Resources, Spool

_SPACE = re.compile(r"(?:\s|<br\s*/?>)+")
PLAIN, OPINION, TARGET = range(3)
_QUOTED_WORDS, _EVIDENCE_WORDS = 20, 60  # On each side of the opinion, in an endless sentence.
_LONGEST_PIECE, _LONGEST_WORD, _LONGEST_DOCUMENT, _MARGIN = 300, 60, 20_000, 30
# Numbers, names and signs are no tokens, and may stand at either end of a sentence.
_LEAD = re.compile(r"[^.!?;。！？…\n>]*\Z")
_TAIL = re.compile(r"(?:[^.!?;。！？…\n<]|\.(?=\d))*[.!?。！？…]*")


class Quotation(NamedTuple):
    pieces: tuple[tuple[str, int], ...] = ()  # Each with its role.
    place: str = ""
    id: str = ""
    wording: str = ""  # Of its statement, as a codebook would have it.
    document: str = ""  # If there is more to it.

    @property
    def text(self) -> str:
        return "".join(piece for piece, _ in self.pieces)

    def marked(self, role: int) -> str:
        return "".join(piece for piece, own in self.pieces if own == role)


class _Window(NamedTuple):
    """In characters."""

    row: int
    before: int  # Where the token before it ends,
    start: int
    end: int
    after: int  # and where the next one starts, or -1.
    is_cut_before: bool
    is_cut_after: bool

    def widened(self, text: str) -> tuple[int, int]:
        start, end = self.start, self.end
        if not self.is_cut_before and (
            lead := _LEAD.search(text, max(self.before, start - _MARGIN), start)
        ):
            start -= len(lead[0].lstrip(",:)- \t\r"))
        limit = min(len(text) if self.after < 0 else self.after, end + _MARGIN)
        if not self.is_cut_after and (tail := _TAIL.match(text, end, limit)):
            end += len(tail[0].rstrip())
        return start, end


def _is_tidy(text: str) -> bool:
    return text.isprintable() and not ("&" in text or "<" in text or "  " in text or MASK in text)


def _tidied(piece: str, longest: int) -> str:
    piece = html.unescape(piece)
    if not piece.isprintable() or "  " in piece or "<" in piece:
        piece = _SPACE.sub(" ", piece)
    piece = with_short_masks(piece)
    return piece[:longest] + "…" * (len(piece) > longest)


@lru_cache(1 << 15)
def _shown_piece(piece: str) -> str:
    """A word, or what stands between two. The same ones recur."""
    return visible(_tidied(piece, _LONGEST_WORD))


def _windows(
    said: Said, rows: Integers, firsts: Ids | Integers, lasts: Ids | Integers, reach: int
) -> Iterator[_Window]:
    """The sentences that hold the tokens from `firsts` up to `lasts`."""
    (starts, ends), bounds = said.offsets, said.chunk.offsets
    whole_first, whole_last = said.sentences(firsts)[0], said.sentences(lasts - 1)[1]
    first, last = np.maximum(whole_first, firsts - reach), np.minimum(whole_last, lasts + reach)
    before = np.where(first > bounds[rows], ends[first - 1], 0)
    after = np.where(last < bounds[rows + 1], starts[last % max(len(starts), 1)], -1)
    columns = (
        rows,
        before,
        starts[first],
        ends[last - 1],
        after,
        first > whole_first,
        last < whole_last,
    )
    return map(_Window, *(each.tolist() for each in columns))


def _wordings(said: Said, firsts: Integers, target_firsts: Integers) -> list[str]:
    """Of the statements that start there. Where there is no target, it starts with the opinion."""
    starts, targets = said.statements.spans[0].astype(np.int64), said.statements.target_starts
    known = dict(zip((starts << 32 | np.where(targets < 0, starts, targets)).tolist(), count()))
    places = np.array([known.get(key, -1) for key in (firsts << 32 | target_firsts).tolist()])
    found = iter(Excerpts.of(said, places[places >= 0]).wordings())
    return [next(found) if place >= 0 else "" for place in places.tolist()]


@dataclass(frozen=True)
class Quoter:
    annotations: Annotations
    names: Sequence[str]  # Of the chunks.
    first_numbers: list[int]
    shows_personal_data: bool
    repeated_ids: NDArray[np.uint64]  # The hashes of those that several counted documents have.

    @classmethod
    def of(cls, spool: Spool, resources: Resources) -> Self:
        annotations = Annotations(spool.workspace, resources.model)
        hashes = [np.zeros(0, np.uint64)]
        for chunk in map(annotations.chunk, spool.counted_names):
            # By question, a respondent's answers are several documents, which are one person's.
            if (ids := chunk.written().ids) is None or (
                spool.groups and QUESTION.matches([spool.groups.column])
            ):
                break
            hashes.append(_native.text_hashes(ids)[chunk.groups(spool.groups) >= 0])
        distinct, counts = np.unique(np.concatenate(hashes), return_counts=True)
        names, numbers = spool.counted_names, spool.first_numbers()
        return cls(annotations, names, numbers, spool.shows_personal_data, distinct[counts > 1])

    def said(self, number: int, groups: Groups | None = None) -> Said:
        return Said(self.annotations, self.names[number], groups)

    def ids(self, said: Said, number: int) -> list[str]:
        """An id that several documents have is followed by its place, so that each has its own."""
        if (ids := said.written.ids) is None:
            return [
                *map(str, row_numbers(self.first_numbers[number], said.chunk.survey()).tolist())
            ]
        ids, (files, lines, *_) = [*ids], said.written
        for row in np.flatnonzero(
            np.isin(_native.text_hashes(ids), self.repeated_ids, kind="sort")
        ).tolist():
            ids[row] += f" ({files[row]}, line {lines[row]})"
        return ids

    def words(
        self, said: Said, rows: Integers, firsts: Integers, lasts: Integers
    ) -> Iterator[list[str]]:
        """For some stretches of tokens: what stands between them, and the tokens, in turn."""
        bounds, lengths = said.chunk.offsets, 2 * (lasts - firsts)
        every = np.column_stack(said.offsets).ravel()[places_in(2 * firsts, lengths)]
        # Parts of one word may overlap. The step keeps each stretch's edges from the next one's.
        steps = np.repeat(np.arange(len(rows)) << 32, lengths)
        in_turn = iter((np.maximum.accumulate(every + steps) - steps).tolist())
        columns = rows, lengths, firsts > bounds[rows], lasts < bounds[rows + 1]
        texts = {row: said.texts[row] for row in np.unique(rows).tolist()}
        for row, length, is_cut_before, is_cut_after in zip(
            *map(np.ndarray.tolist, columns), strict=True
        ):
            text, edges = texts[row], [*islice(in_turn, length)]
            start, end = edges[0] * is_cut_before, edges[-1] if is_cut_after else len(text)
            shown = self._shown(text, start, end)
            pieces = [shown[a - start : b - start] for a, b in pairwise([start, *edges, end])]
            if not _is_tidy(shown) or max(map(len, pieces)) > _LONGEST_WORD:
                pieces = [*map(_shown_piece, pieces)]
            if is_cut_before:
                pieces[0] = "… "
            if is_cut_after:
                pieces[-1] = " …"
            yield pieces

    def _shown(self, text: str, start: int, end: int) -> str:
        return text[start:end] if self.shows_personal_data else masked_part(text, start, end)

    def sentences(self, said: Said, rows: Integers, starts: Ids, ends: Ids) -> list[str]:
        """Letter for letter, but for personal data."""
        windows, texts = [*_windows(said, rows, starts, ends, _EVIDENCE_WORDS)], said.texts
        cut = {w: self._shown(texts[w.row], *w.widened(texts[w.row])) for w in {*windows}}
        return [*map(cut.__getitem__, windows)]

    def _pieces(self, text: str, window: _Window, marks: Sequence[int]) -> list[tuple[str, int]]:
        (start, end), (a, b, c, d) = window.widened(text), marks
        shown, pieces = self._shown(text, start, end), [("… ", PLAIN)] * window.is_cut_before
        is_tidy = len(shown) <= _LONGEST_PIECE and _is_tidy(shown)
        for first, last in pairwise(sorted({start, end, *[x for x in marks if start < x < end]})):
            role = OPINION if a <= first < b else TARGET if c <= first < d else PLAIN
            piece = shown[first - start : last - start]
            pieces.append((piece if is_tidy else _tidied(piece, _LONGEST_PIECE), role))
        return pieces + [(" …", PLAIN)] * window.is_cut_after

    def _of_chunk(self, picks: list[Pick]) -> Iterator[tuple[Pick, Quotation]]:
        said = Said(self.annotations, self.names[picks[0].chunk], rows=[pick.row for pick in picks])
        *_, rows, firsts, lasts, target_firsts, target_lasts = np.array(picks).T
        target_firsts, target_lasts = np.where(
            target_firsts < 0, [firsts, lasts], [target_firsts, target_lasts]
        )
        (starts, ends), written, ids = (
            said.offsets,
            said.written,
            self.ids(said, picks[0].chunk),
        )
        marks = starts[firsts], ends[lasts - 1], starts[target_firsts], ends[target_lasts - 1]
        spans = np.minimum(firsts, target_firsts), np.maximum(lasts, target_lasts)
        windows = _windows(said, rows, *spans, _QUOTED_WORDS)
        texts = {row: said.texts[row] for row in np.unique(rows).tolist()}
        wordings = _wordings(said, firsts, target_firsts)
        places = {row: written.place(row) for row in texts}
        documents = {
            row: _tidied(
                self._shown(texts[row], 0, min(len(texts[row]), _LONGEST_DOCUMENT + 1)),
                _LONGEST_DOCUMENT,
            ).strip()
            for row in texts
        }
        for pick, window, own, wording in zip(
            picks, windows, np.transpose(marks).tolist(), wordings, strict=True
        ):
            pieces, whole = (*self._pieces(texts[pick.row], window, own),), documents[pick.row]
            more = whole * (whole != "".join([piece for piece, _ in pieces]).strip())
            yield pick, Quotation(pieces, places[pick.row], ids[pick.row], wording, more)

    def quotations(self, picks: Iterable[Pick]) -> dict[int, list[Quotation]]:
        """By cell, in the order of the picks."""
        picks, by_chunk, found = [*picks], defaultdict(list), defaultdict(list)
        for pick in picks:
            by_chunk[pick.chunk].append(pick)
        quoted = dict(pair for own in by_chunk.values() for pair in self._of_chunk(own))
        for pick in picks:
            found[pick.cell].append(quoted[pick])
        return dict(found)
