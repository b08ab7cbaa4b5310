"""What a message quotes of earlier ones."""

import re
from collections.abc import Sequence

from lexicon import _native

_SIGNS = ["wrote:", "\n>", "\n >", "Original M", "__________"]
_EARLIER_MESSAGE = re.compile(
    r"(?:^|\s)(?:-{3,} ?Original Message ?-{3,}|_{10,}\s+From:"
    r"|On [^\n]{0,80}?\d[^\n]{0,120}?\swrote:(?!\s*>)).*",
    re.DOTALL,
)
_QUOTED_LINES = re.compile(r"(?:^[^\n]{0,200}:\s*\n)?(?:^ ?>(?![:.<_])[^\n]*\n?)+", re.MULTILINE)
_QUOTED_IN_LINE = re.compile(r"\sOn [^\n]{0,80}?\d[^\n]{0,120}?\swrote: ?>[^\n]*")


def _own_part(text: str) -> str:
    own = _QUOTED_IN_LINE.sub("", _EARLIER_MESSAGE.sub("", text))
    own = _QUOTED_LINES.sub("", own)
    return own if own.strip() else text


def without_quoted_replies(texts: Sequence[str]) -> tuple[Sequence[str], int]:
    """And how many had some."""
    tried = ((row, _own_part(texts[row])) for row in _native.texts_holding(texts, _SIGNS))
    changed = {row: own for row, own in tried if own != texts[row]}
    return [changed.get(*item) for item in enumerate(texts)] if changed else texts, len(changed)
