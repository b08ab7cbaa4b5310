"""A WhatsApp export, as a table of date, sender and text."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from lexicon._corpus.formats.table import Table, table_of_rows
from lexicon._corpus.input.chunk import Record
from lexicon._corpus.input.source import Source

_TIME = r"(?:\w{2} )?\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?[aApP]\.?\s?[mM]\.?)?"
# Android writes "31/03/15, 14:00 - ", and iOS "[31/03/15, 14:00:00] ".
_STAMP = re.compile(
    rf"\u200e?\[?(\d{{1,4}}[-/.] ?\d\d?[-/.] ?\d{{1,4}}\.?,? {_TIME})(?:\] | [-–] )"
)
_ADDED_BY_THE_APP = re.compile(r"<This message was edited>|<attached: [^>]*>|\S+ \(file attached\)")
_LINES_TRIED, _LONGEST_SENDER = 40, 60


def is_chat(source: Source) -> bool:
    stamps = [_STAMP.match(line) for line in islice(source.lines(), _LINES_TRIED)]
    senders = sum(": " in found.string[found.end() :] for found in stamps if found)
    return senders > 1 and stamps[0] is not None


def _messages(source: Source) -> Iterator[tuple[int, str, str]]:
    """A message runs on until the next stamp."""
    first, date, lines = 0, "", list[str]()
    for number, line in enumerate(source.lines(), 1):
        if found := _STAMP.match(line):
            if lines:
                yield first, date, "".join(lines)
            first, date, lines, line = number, found[1], [], line[found.end() :]
        lines.append(line)
    yield first, date, "".join(lines)


def chat_table(source: Source) -> Table:
    def records(indices: Sequence[int]) -> Iterator[Record]:
        for line, date, message in _messages(source):
            sender, colon, text = message.partition(": ")
            # The app's own notices have no sender; on iOS they start with a direction mark.
            if colon and len(sender) <= _LONGEST_SENDER and "\n" not in sender:
                own = "" if text.startswith("\u200e") else _ADDED_BY_THE_APP.sub("", text).strip()
                cells = date, sender, "" if own == "null" else own
                yield line, [cells[i] for i in indices]

    return table_of_rows(["date", "sender", "text"], records)
