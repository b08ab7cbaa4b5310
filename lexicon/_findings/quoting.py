"""From a sentence's place in the spool to its words as they were written."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import PurePath

from lexicon._build.spooled import SpooledChunk
from lexicon._findings.counting import Quotable
from lexicon._findings.results import Quotation
from lexicon._model.tokenizer import Token, Tokenizer
from lexicon._personal_data import with_short_masks
from lexicon._running.workspace import Workspace

_LONGEST = 240
SPACE = re.compile(r"(?:\s|<br\s*/?>)+")
# Numbers, names and signs are no tokens, and may stand at either end of a sentence.
_LEAD = re.compile(r"[^.!?;。！？…\n>]*\Z")
_TAIL = re.compile(r"(?:[^.!?;。！？…\n<]|\.(?=\d))*[.!?。！？…]*")


def _sentence(text: str, tokens: list[Token], first: int, last: int) -> str:
    start, end = tokens[first].start, tokens[last].end
    before = text[max(tokens[first - 1].end if first else 0, start - 30) : start]
    after = text[
        end : min(tokens[last + 1].start if last + 1 < len(tokens) else len(text), end + 30)
    ]
    lead, tail = _LEAD.search(before), _TAIL.match(after)
    whole = (lead[0] if lead else "") + text[start:end] + (tail[0] if tail else "")
    plain = with_short_masks(SPACE.sub(" ", whole)).strip().lstrip(",:)- ")
    return plain if len(plain) <= _LONGEST else plain[:_LONGEST].rsplit(" ", 1)[0] + " …"


def quotations_of(
    wanted: Iterable[Quotable],
    workspace: Workspace,
    tokenizer: Tokenizer,
    shown: Callable[[str], str],
) -> dict[Quotable, Quotation]:
    by_chunk, found = defaultdict(set), {}
    for quotable in wanted:
        by_chunk[quotable.chunk].add(quotable)
    for name, quotables in by_chunk.items():
        chunk = SpooledChunk.read(workspace.folder / name)
        written = chunk.written()
        for quotable in quotables:
            row, (start, stop) = quotable.row, quotable.tokens
            text, places = written.texts[row], chunk.places_in_text(row)
            sentence = _sentence(
                shown(text), tokenizer.tokens(text), places[start], places[stop - 1]
            )
            place = f"{PurePath(written.files[row]).name}, line {written.lines[row]}"
            found[quotable] = Quotation(sentence, place)
    return found
