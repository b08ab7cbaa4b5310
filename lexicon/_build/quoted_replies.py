"""What a message quotes of earlier ones."""

import re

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


def without_quoted_replies(texts: list[str]) -> list[str]:
    return [
        _own_part(text)
        if "wrote:" in text or "\n>" in text or "---" in text or "___" in text or text[:1] == ">"
        else text
        for text in texts
    ]
