"""What a spooled chunk's documents say: their opinions, in their own words."""

import re
from collections.abc import Sequence
from functools import cached_property, reduce

import numpy as np

from lexicon._base.arrays import Ids, Integers, Numbers, Truths
from lexicon._base.personal_data import masked, with_short_masks
from lexicon._engines.languages import joined_samples, sample_of, texts_of
from lexicon._findings.grouping.paraphrases import paraphrases
from lexicon._findings.grouping.wordings import Wording
from lexicon._model.languages import ALIASES
from lexicon._model.tokenizer import Punctuation
from lexicon._native import SCORE_SCALE
from lexicon._spool.annotations import Annotations
from lexicon._spool.spool import Spool

_SEPARATORS = str.maketrans(dict.fromkeys(":;：；", " "))  # Of a codebook's wordings.
_DEED = re.compile(" to [a-z]+", re.IGNORECASE)
_LONGEST_WORDING = 120
_ODD = np.uint64(0xD6E8FEB86659FD93)


def main_language(spool: Spool) -> str:
    if shares := spool.survey.languages.shares:
        return next(iter(shares))
    import py3langid  # A user's model does not tell.

    texts = (chunk.texts() for chunk in spool.chunks())
    sample = reduce(joined_samples, (sample_of(each, np.arange(len(each))) for each in texts))
    code: str = py3langid.classify(" ".join(texts_of(sample)))[0]
    return ALIASES.get(code, code)


def _plain(written: str) -> str:
    if len(written) <= _LONGEST_WORDING and all(map(str.isalpha, written.split(" "))):
        return written.lower()
    safe = with_short_masks(masked(written))[:_LONGEST_WORDING]
    return " ".join(safe.lower().translate(_SEPARATORS).split())


def _with_deed(text: str, start: int, end: int) -> str:
    """The tagger marks "hard" of "hard to open"."""
    written = text[start:end]
    if written.endswith(" to"):
        written, end = written[:-3], end - 3
    if (deed := _DEED.match(text, end)) and written.rpartition(" ")[
        2
    ].lower() in paraphrases().listed["feat"]:
        return written + deed[0]
    return written


class Said:
    def __init__(self, annotations: Annotations, name: str) -> None:
        self.chunk, self.offsets = annotations.chunk(name), annotations.offsets(name)
        self.opinions = annotations.opinions(name)
        self.rows = self.opinions.rows(self.chunk.offsets)

    def keep(self, is_kept: Truths) -> None:
        """Only the opinions of these documents."""
        kept = is_kept[self.rows]
        self.opinions, self.rows = self.opinions.where(kept), self.rows[kept]

    @cached_property
    def texts(self) -> Sequence[str]:
        return self.chunk.texts()[:]

    @cached_property
    def draws(self) -> Numbers:
        """For each document, a number from 0 to 1 that looks random, and that its content gives."""
        mixed = self.chunk.hashes ^ self.chunk.hashes >> np.uint64(29)
        return np.asarray((mixed * _ODD >> np.uint64(11)) / (1 << 53))

    @cached_property
    def sentence_starts(self) -> Integers:
        is_start = np.append(self.chunk.punctuation >= Punctuation.STOP, True)
        is_start[self.chunk.offsets] = True
        return np.flatnonzero(is_start)

    def sentences(self, tokens: Integers | Ids) -> tuple[Integers, Integers]:
        """The start and the end of the one that each lies in."""
        after = np.searchsorted(self.sentence_starts, tokens, "right")
        return self.sentence_starts[after - 1], self.sentence_starts[after]

    @cached_property
    def _totals(self) -> Integers:
        return np.insert(self.chunk.scores.cumsum(dtype=np.int64), 0, 0)

    def model_scores(self, starts: Integers | Ids, ends: Integers | Ids) -> Numbers:
        return np.asarray((self._totals[ends] - self._totals[starts]) / SCORE_SCALE)

    def wordings(self) -> tuple[list[Wording], Integers]:
        """The distinct ones, and each opinion's place among them."""
        found, (starts, ends), texts = self.opinions, self.offsets, self.texts
        has_target = found.target_starts >= 0
        columns = (
            self.rows,
            np.sign(found.scores).astype(int),
            starts[found.starts],
            ends[found.ends - 1],
            starts[found.target_starts] * has_target,
            ends[found.target_ends * has_target - 1] * has_target,
        )
        written: dict[tuple[int, str, str], int] = {}
        places = [
            written.setdefault((side, _with_deed(texts[row], a, b), texts[row][c:d]), len(written))
            for row, side, a, b, c, d in zip(*(each.tolist() for each in columns), strict=True)
        ]
        plain = {text: _plain(text) for text in {text for each in written for text in each[1:]}}
        distinct: dict[Wording, int] = {}
        merged = [
            distinct.setdefault(Wording(side, plain[opinion], plain[target]), len(distinct))
            for side, opinion, target in written
        ]
        return [*distinct], np.array(merged, np.int64)[places]
