"""From a sentence's place in the spool to its words as they were written."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from lexicon._base.arrays import Ids
from lexicon._base.personal_data import with_short_masks
from lexicon._findings.counting import Quotable
from lexicon._findings.results import Quotation
from lexicon._spool.annotations import Annotations

_LONGEST = 240
SPACE = re.compile(r"(?:\s|<br\s*/?>)+")
# Numbers, names and signs are no tokens, and may stand at either end of a sentence.
_LEAD = re.compile(r"[^.!?;。！？…\n>]*\Z")
_TAIL = re.compile(r"(?:[^.!?;。！？…\n<]|\.(?=\d))*[.!?。！？…]*")


def _sentence(text: str, starts: Ids, ends: Ids, first: int, last: int) -> str:
    start, end = starts[first], ends[last]
    before = text[max(ends[first - 1] if first else 0, start - 30) : start]
    after = text[end : min(starts[last + 1] if last + 1 < len(starts) else len(text), end + 30)]
    lead, tail = _LEAD.search(before), _TAIL.match(after)
    whole = (lead[0] if lead else "") + text[start:end] + (tail[0] if tail else "")
    plain = with_short_masks(SPACE.sub(" ", whole)).strip().lstrip(",:)- ")
    return plain if len(plain) <= _LONGEST else plain[:_LONGEST].rsplit(" ", 1)[0] + " …"


def quotations_of(
    wanted: Iterable[Quotable],
    annotations: Annotations,
    shown: Callable[[str], str],
) -> dict[Quotable, Quotation]:
    by_chunk, found = defaultdict(set), {}
    for quotable in wanted:
        by_chunk[quotable.chunk].add(quotable)
    for name, quotables in by_chunk.items():
        chunk, offsets = annotations.chunk(name), annotations.offsets(name)
        written, texts = chunk.written(), chunk.texts()
        for quotable in quotables:
            row, (start, stop) = quotable.row, quotable.tokens
            starts, ends = (each[chunk.offsets[row] : chunk.offsets[row + 1]] for each in offsets)
            sentence = _sentence(shown(texts[row]), starts, ends, start, stop - 1)
            found[quotable] = Quotation(sentence, written.place(row))
    return found
