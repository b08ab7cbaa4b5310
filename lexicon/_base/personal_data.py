"""Masking what would let a reader reach or identify a writer. Names are not masked."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import pairwise

MASK = "•"
_CONTEXT = 48  # Characters: more than an account number with its spaces.
_LONGEST_KEPT = 4000
_ADDRESS = (
    r"(?<![\w.+%'-])[\w.+%'-]{1,64}(?: ?[(\[]at[)\]] ?|@)[\w-]+(?:(?:\.| ?[(\[]dot[)\]] ?)[\w-]+)+"
)
_LINK_WITH_QUERY = (
    r"(?<![\w./-])(?:https?://[^\s?<>]{1,500}|(?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,10}"
    r"(?:/[^\s?<>]{0,500})?)\?[^\s<>]*[^\s<>.,!?)\"']"
)
_IBAN = r"\b(?-i:[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3}\b)?)"
_IBAN_IN_ANY_SPELLING = re.compile(r"\b[a-z]{2}\d\d(?:[ .-]?[a-z\d]){11,30}", re.IGNORECASE)
_LAST_DIGITS = r"(?:(?<=ending in )|(?<=ending )|(?<=ends in ))\d{4}\b|[x*]{4}[x* -]{0,15}\d{4}\b"
# A product's name, such as WH-1000XM5, has fewer digits than an order's or an account's.
_CODE = (
    r"(?<![a-z\d])(?:[a-z]{1,5}[-#]?\d{5}|(?=(?:[a-z]{0,8}\d){7})\d{0,8}[a-z]{1,8}\d)"
    r"[a-z\d]*(?:-\d+)*"
)
_DIGITS = r"(?<!\d)(?:\+ ?|#)?\(?\d(?:[ ()./-]{0,3}\d){5,40}"
_PERSONAL = re.compile(
    f"{_LINK_WITH_QUERY}|{_ADDRESS}|{_IBAN}|{_LAST_DIGITS}|{_CODE}|(?P<digits>{_DIGITS})", re.I
)
_MAY_HOLD_SOME = re.compile(r"[\d@＠?？)\]](?:(?<=[\d@＠])|(?<=[?？])\S|(?<=at[)\]]))")
# A quick test that most texts with a number fail. Each pattern has four digits near each other,
# or a country's code and two, or else a sign.
_MAY_MATCH = re.compile(r"\d(?:.{0,8}\d){3}|\d(?<=[a-z]{2}\d)\d|@|\?\S|at[)\]]", re.I)
_SENTENCE_END = re.compile(r"[.!](?<=[a-z][.!]) (?![(\[])")  # No pattern reaches across one.

_YEAR, _HOUR = r"(?:19|20)\d\d", r"(?:[01]?\d|2[0-4])"
_DATE = (
    rf"(?:{_YEAR}|\d\d?)(?:-\d\d?-|/\d\d?/|\. ?\d\d?\. ?)(?:{_YEAR}|\d\d?)|\d\d?[ ./]{_YEAR}"
    rf"|\d\d? ?[/-] ?\d\d? {_YEAR}"
)
_ROUND_TIME = r"(?:[01]\d|2[0-4])(?:[0-5][05]|59)"
_FIGURE = rf"(?:{_DATE}|{_HOUR}\.[0-5]\d|\d{{1,4}}\.\d\d?|{_YEAR}(?= ?[/-] ?{_YEAR}))"
_BETWEEN = r"(?:[ ()/-]{1,3}|\. )"
_HARMLESS = re.compile(
    rf"\(?(?:(?:\d\d?{_BETWEEN}){{0,2}}{_FIGURE}(?:{_BETWEEN}{_FIGURE}){{0,3}}"
    rf"(?:{_BETWEEN}(?:\d\d?|{_YEAR}|{_ROUND_TIME}))?|{_ROUND_TIME}(?: ?[/-] ?{_ROUND_TIME})+"
    rf"|[1-9]\d{{0,2}}(?:[ .]\d{{3}})?(?:[ .]000)+|\d{{1,3}}000+|\d+\.\d\d?|\d{{3}} ?- ?\d{{3}})"
)
_AMOUNT = re.compile(
    r"(?:[1-9]\d{0,2}(?:[ .]\d{3}){1,3}|[1-9]\d{0,8})(?:\.\d\d?)?(?: ?- ?[\d .]+)?"
)
_CURRENCIES = (
    r"[$€£¥₹₩₫₽₺฿₴₪]|rp|rs|rm|kr|kč|zł|ft|lei|tl|usd|eur|gbp|idr|vnd|jpy|krw|inr|rub|chf|huf|cop|clp"
    r"|euros?|dollars?|pesos?|rupiah|đ|руб|грн|km|miles|points|steps"
)
_CURRENCY_BEFORE = re.compile(rf"(?<![a-z])(?:{_CURRENCIES})\.? ?\Z", re.IGNORECASE)
_CURRENCY_AFTER = re.compile(rf"(?:,\d\d|,-)? ?(?:(?:{_CURRENCIES})(?![a-z])|[円元원]|บาท)", re.I)
_WITHOUT_SPACES = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")


@cache
def _plain(character: str) -> str:
    """One character for one. A script that runs its words together ends an address or a code."""
    category, folded = unicodedata.category(character), unicodedata.normalize("NFKC", character)
    if category == "Nd":
        return str(int(character))
    if category in ("Pd", "Cf") or character in "−ーｰ·・":
        return "-"
    if folded.isascii() and len(folded) == 1:
        return folded
    is_unspaced = unicodedata.name(character, "").startswith(_WITHOUT_SPACES)
    return "\n" if is_unspaced or character in "。、" else character


def _is_harmless(found: re.Match[str], text: str) -> bool:
    """Whether a run of digits is only dates, times of day, or an amount."""
    (start, end), digits = found.span(), found[0]
    if found.string[max(start - 1, 0) : start] == ":" or found.string[end : end + 1] == ":":
        # It runs into a time such as 10:30, whose own digits are no part of it.
        digits = re.sub(r"^\d\d[ ()./-]+|[ ()./-]+\d\d?$", "", digits)
        if sum(map(str.isdigit, digits)) < 5:
            return True
    if _HARMLESS.fullmatch(digits) or _HARMLESS.fullmatch(found[0]):
        return True
    has_currency = _CURRENCY_BEFORE.search(text, max(start - 8, 0), start)
    return bool(_AMOUNT.fullmatch(digits) and (has_currency or _CURRENCY_AFTER.match(text, end)))


def _checked_ibans(plain: str) -> list[tuple[int, int]]:
    """Those in small letters or odd groups, which only their check digits tell from words."""
    spans = []
    for found in _IBAN_IN_ANY_SPELLING.finditer(plain):
        from stdnum import iban

        sizes = range(len(found[0]), 14, -1)
        if size := next((n for n in sizes if iban.is_valid(found[0][:n], False)), 0):
            spans.append((found.start(), found.start() + len(found[0][:size].rstrip(" .-"))))
    return spans


def masked(text: str) -> str:
    """Of the same length, so that offsets hold. Dates, times of day and amounts stay."""
    if not _MAY_HOLD_SOME.search(text):
        return text
    plain = text if text.isascii() else "".join(map(_plain, text))
    ends = [0, *(found.end() for found in _SENTENCE_END.finditer(plain)), len(plain)]
    if not (searched := [span for span in pairwise(ends) if _MAY_MATCH.search(plain, *span)]):
        return text
    matches = (m for span in searched for m in _PERSONAL.finditer(plain, *span))
    spans = [m.span() for m in matches if not (m["digits"] and _is_harmless(m, text))]
    if not (spans := spans + _checked_ibans(plain)):
        return text
    characters = [*text]
    for start, end in spans:
        characters[start:end] = MASK * (end - start)
    return "".join(characters)


def with_short_masks(text: str) -> str:
    return re.sub(f"{MASK}{{5,}}", MASK * 4, text) if MASK in text else text


_masked_whole = lru_cache(1 << 12)(masked)  # A document is quoted many times.


def masked_part(text: str, start: int, end: int) -> str:
    """As `masked(text)[start:end]`, without the time that a long text takes."""
    if len(text) <= _LONGEST_KEPT:
        return _masked_whole(text)[start:end]
    first, last = text.rfind(" ", 0, max(start - _CONTEXT, 0)) + 1, text.find(" ", end + _CONTEXT)
    return masked(text[first : None if last < 0 else last])[start - first : end - first]
