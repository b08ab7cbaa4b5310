"""Drawing a random sample of documents for people to code, and knowing it when it comes back."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Integers, Truths
from lexicon._base.personal_data import masked
from lexicon._base.progress import Progress
from lexicon._grouping.categories.coded import SHEET_COLUMNS, Coded, Draw
from lexicon._output.tables import Table, write_table


class Sheet:
    def __init__(self, size: int, seed: int) -> None:
        self.size, self._random = size, np.random.default_rng(seed)
        self._kept: list[tuple[float, int, str, str]] = []
        self._digest = hashlib.sha256()

    @property
    def checksum(self) -> str:
        return self._digest.hexdigest()[:8]

    def add(
        self,
        numbers: Integers,
        ids: Sequence[str],
        hashes: NDArray[np.uint64],
        is_read: Truths,
        texts: Sequence[str] | None,
    ) -> None:
        self._digest.update(
            np.column_stack([hashes, numbers.astype(np.uint64)]).astype("<u8").tobytes()
        )
        if texts is not None:
            draws = self._random.random(len(numbers))
            rows = np.flatnonzero(is_read)[np.argsort(draws[is_read])[: self.size]].tolist()
            more = [(draws[i], int(numbers[i]), ids[i], texts[i]) for i in rows]
            self._kept = sorted(self._kept + more)[: self.size]

    def write(self, path: Path, shows_personal_data: bool) -> None:
        rows = [
            (
                name,
                text if shows_personal_data else masked(text),
                "",
                str(Draw(self.checksum, len(self._kept), number)),
            )
            for _, number, name, text in sorted(self._kept, key=lambda row: row[1])
        ]
        write_table(path, Table(SHEET_COLUMNS, [*zip(*rows, strict=True)]))


def checked_documents(
    coded: Coded, left_out: Truths, checksum: str, progress: Progress
) -> dict[int, tuple[Truths, Truths]]:
    """For `Shares`. It is empty unless the coded texts hold a whole sample of this very corpus."""
    drawn = {row: draw for row, draw in enumerate(coded.draws) if draw}
    own = {row: draw for row, draw in drawn.items() if draw.corpus == checksum}
    rows = {draw.number: row for row, draw in own.items()}
    if not drawn:
        reason = f"{coded.source} is no random sample that `coding_sheet` drew"
    elif not own:
        reason = f"{coded.source} was drawn from other documents"
    elif any(n % size for size, n in Counter(draw.size for draw in own.values()).items()):
        reason = f"{coded.source} lacks rows of its sample, or has some twice"
    else:
        progress.note(f"The corrected shares rest on {len(rows):,} coded documents.")
        return {number: (left_out[row], coded.codes[row]) for number, row in rows.items()}
    progress.note(f"The shares are not corrected for the coder's errors: {reason}.")
    return {}
