"""Telling a folder of letters, a document to a file, from files with a document on each line."""

import re
import statistics
from collections.abc import Sequence
from itertools import pairwise

from lexicon._base.errors import LexiconError
from lexicon._corpus.input.columns import SENTENCE_END

FILES_TRIED, LINES_TRIED = 20, 60
_WIDEST_WRAPPED = 130
_OPENING = re.compile(
    r"(?:from|to|subject|date|re):\s.*|(?:\S+ ){0,5}\S+[,，:：]|dear(?: \S+){1,4}", re.I
)
_CLOSING = re.compile(
    r"(?:\w+ )?(?:regards|sincerely|faithfully|wishes|grüße|cordialement|saludos)\W*", re.I
)


def _is_wrapped(filled: Sequence[str]) -> bool:
    """Lines of much the same length, which break off in the middle of a sentence."""
    broken = [a for a, b in pairwise(filled) if b[0].islower() and not SENTENCE_END.search(a)]
    if 3 * len(broken) < len(filled) or not any(map(SENTENCE_END.search, filled)):
        return False
    widest = max(map(len, filled))
    return widest < _WIDEST_WRAPPED and statistics.median(map(len, broken)) > 0.7 * widest


def _is_letter(lines: Sequence[str]) -> bool:
    filled = [line for line in lines if line]
    if len(filled) < 2:
        return False
    is_signed = any(map(_CLOSING.fullmatch, filled[-4:]))
    return is_signed or bool(_OPENING.fullmatch(filled[0])) or _is_wrapped(filled)


def _has_paragraphs(lines: Sequence[str]) -> bool:
    gaps = sum(not a and bool(b) for a, b in pairwise(lines[1:]))
    return len(lines) < LINES_TRIED and 6 * gaps >= len(lines) > 0


def are_letters(files: Sequence[Sequence[str]], name: str) -> bool:
    """By the first lines of some of them, without the spaces around."""
    if 2 * sum(map(_is_letter, files)) >= len(files):
        return True
    if 2 * sum(map(_has_paragraphs, files)) > len(files):
        raise LexiconError(
            f"the files in {name} have paragraphs; pass `format='document'` if each file is one "
            "document, or `format='text'` if each line is"
        )
    return False
