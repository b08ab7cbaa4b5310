"""Masking what would let a reader reach or identify a writer. Names are not masked."""

import re

_MASK = "•"
_CONTEXT = 48  # Characters: more than an account number with its spaces.
_DASH = "\\-\u2010-\u2015"
_ADDRESS = (
    r"(?<![\w.+%'-])[\w.+%'-]{1,64}(?: ?[(\[]at[)\]] ?|[@＠])[\w-]+(?:(?:\.| ?[(\[]dot[)\]] "
    r"?)[\w-]+)+"
)
_LINK_WITH_QUERY = r"(?<![\w./-])(?:https?://[^\s?<>]{1,500}|(?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,10}(?:/[^\s?<>]{0,500})?)\?[^\s<>]*[^\s<>.,!?)\"']"
_IBAN = r"\b(?-i:[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3}\b)?)"
_LAST_DIGITS = r"(?:(?<=ending in )|(?<=ending )|(?<=ends in ))\d{4}\b|[x*]{4}[x* -]{0,15}\d{4}\b"
_CODE = (
    r"(?<![a-z\d])(?:[a-z]{1,5}[-#]?\d{5}|"
    r"(?=(?:[a-z]{0,8}\d){5})\d{0,8}[a-z]{1,8}\d)[a-z\d]*(?:-\d+)*"
)
_DIGITS = rf"(?<![\d$€£¥₹])(?:\+ ?|#)?\(?\d(?:[ \xa0()./{_DASH}]{{0,3}}\d){{5,40}}"
_PERSONAL = re.compile(
    f"{_LINK_WITH_QUERY}|{_ADDRESS}|{_IBAN}|{_LAST_DIGITS}|{_CODE}|(?P<digits>{_DIGITS})", re.I
)
_MAY_HOLD_SOME = re.compile(r"\d|[@＠]|\?\S|at[)\]]")
_YEAR = r"(?:19|20)\d\d"
_HARMLESS = re.compile(
    rf"\(?(?:(?:{_YEAR}|\d\d?)([-/.])\d\d?\1(?:{_YEAR}|\d\d?)(?: \d\d?)?|{_YEAR} ?[/{_DASH}] "
    rf"?{_YEAR}"
    rf"|\d\d?[ ./]{_YEAR}|\d{{1,3}}(?:[ .]000)+|\d{{1,3}}000+|\d+\.\d\d?|\d{{3}} ?[{_DASH}] "
    rf"?\d{{3}})"
)


def _mask(found: re.Match[str]) -> str:
    is_harmless = found["digits"] and _HARMLESS.fullmatch(found[0])
    return found[0] if is_harmless else _MASK * len(found[0])


def masked(text: str) -> str:
    """Of the same length, so that offsets hold. Dates, years and round sums stay."""
    return _PERSONAL.sub(_mask, text) if _MAY_HOLD_SOME.search(text) else text


def with_short_masks(text: str) -> str:
    return re.sub(f"{_MASK}{{5,}}", _MASK * 4, text) if _MASK in text else text


def masked_part(text: str, start: int, end: int) -> str:
    """As `masked(text)[start:end]`, without the time that a long text takes."""
    first, last = text.rfind(" ", 0, max(start - _CONTEXT, 0)) + 1, text.find(" ", end + _CONTEXT)
    return masked(text[first : None if last < 0 else last])[start - first : end - first]
