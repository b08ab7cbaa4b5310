"""What an e-mail quotes of earlier ones. A review that says "the manager wrote:" quotes none."""

import re
from collections.abc import Sequence

from lexicon import _native
from lexicon._base.texts import with_rows

_WROTE = "wrote|schrieb[^\n:]{0,100}|a écrit ?|escribió|escreveu|ha scritto|schreef[^\n:]{0,100}"
_SIGNS = ["wrote:", "\n>", "\n >", "----", "__________", "Subject:", ">:", "escribió:", "écrit :"]
_DATE = r"\b(?:On|Am|Le|El|Em|Il|Op) [^\n]{0,60}?\d[^\n]{0,120}?"
# A mail program adds the time of day or an address, or puts the words on a line of their own.
_STAMP = r"(?=[^\n]{0,160}(?:\d:\d\d\b[^\n.!?]{0,100}|@[\w.-]+>? ?)(?:WROTE)?:)"
_OWN_LINE = r"(?<![^\n])(?=[^\n]{0,80}\b\d{4},[^\n]{0,120}:[ \r]*\n)"
_ATTRIBUTION = rf"{_DATE}\s(?:{_WROTE}):"
_QUOTED = re.compile(
    rf"(?:^(?:{_DATE}\n)?[^\n]{{0,200}}\b(?:{_WROTE}):\s*\n)(?:^ ?>[^\n]*\n?)+"
    rf"|{_ATTRIBUTION} ?>[^\n]*"
    r"|(?:-{3,} ?(?:Original|Forwarded) [Mm]essage ?-{3,}|_{10,}\s+From:"
    r"|(?<=\n)From: [^\n]+\n(?:Sent|Date): [^\n]+\n(?:To|Subject): "
    rf"|(?:{_STAMP.replace('WROTE', _WROTE)}|{_OWN_LINE}){_ATTRIBUTION})(?s:.*)",
    re.MULTILINE,
)
_ATTRIBUTED_LINES = re.compile(rf"(?:{_WROTE}):\s*\n ?>")
_QUOTED_LINE = re.compile(r"^ ?>[^\n]*", re.MULTILINE)


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _own_part(text: str) -> str:
    """Blanked, and not cut, so that offsets hold."""
    own = _QUOTED.sub(_blank, text)
    if _ATTRIBUTED_LINES.search(text):  # The answers may stand between the quoted lines.
        own = _QUOTED_LINE.sub(_blank, own)
    return own if own.strip() else text


def without_quoted_replies(texts: Sequence[str]) -> tuple[Sequence[str], int]:
    """The texts less their quoted replies, and how many had one."""
    tried = ((row, _own_part(texts[row])) for row in _native.texts_holding(texts, _SIGNS))
    changed = {row: own for row, own in tried if own != texts[row]}
    return with_rows(texts, changed), len(changed)
