"""Text columns whose names give their side, such as "pros" and "cons"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexicon._corpus.documents import Documents, Files
from lexicon._corpus.input.columns import Column
from lexicon._corpus.input.no_answer import is_no_answer

_NEGATIVE = re.compile(
    r"\b(?:cons|dislikes?d?|(?:not|t) (?:you )?like|liked? (?:the )?least|negatives?|disadvantages?"
    r"|drawbacks?|downsides?|weakness(?:es)?|complaints|nachteile|contras?|desventajas|nadelen"
    r"|inconvénients|svantaggi|недостатки|минусы)\b|缺点"
)
_POSITIVE = re.compile(
    r"\b(?:pros|liked|likes|(?:do|did) you like|like (?:the )?(?:best|most)|positives?|advantages?"
    r"|upsides?|compliments?|praise"
    r"|strengths?|vorteile|ventajas|prós|voordelen|avantages|vantaggi|достоинства|плюсы)\b|优点"
)
_ANYTHING = re.compile(
    r"\bor\b|\b(?:comments?|suggestions?|feedback|questions?)\b.*\band\b|\band\b.*\b(?:comments?|feedback)\b"
)
_NONE = (
    "nothing|none|nil|nope|nada|ninguna?|nenhuma?|nichts|keine|rien|aucune?|niente|nessun[ao]?"
    "|niets|geen|нет|ничего"
)
_FAULTS = (
    "cons|complaints?|problems?|issues?|negatives?|dislikes?|downsides?|drawbacks?|pros|positives?"
)
_IDLE = (
    r"really|much|at all|so far|yet|whatsoever|major|special|in particular|specific|bad|negative"
    r"|good|to (?:\w+ ?){1,3}|(?:that )?(?:comes?|springs?) to mind|(?:that )?i (?:\w+\W?){1,4}"
    r"|here|from (?:me|us)|this time"
)
_SAYS_NONE = re.compile(
    rf"\W*(?:(?:there (?:is|was|are|were)|(?:i|we) ha[dv]e?|absolutely|honestly|really)\W+)*"
    rf"(?:(?:{_NONE}|no(?: (?:real|major))? (?:{_FAULTS})|no|not (?:really|much|any|a thing))"
    rf"(?:\W+(?:{_IDLE}))*|(?:i )?(?:can|could)\W?(?:no|n\W?)?t (?:think of|find|fault)"
    rf"(?: (?:any|anything|one|it|a thing|{_FAULTS}|{_IDLE}))*)"
    r"\W*",
    re.IGNORECASE,
)


class SidedText(NamedTuple):
    """A stretch of a document, in characters."""

    row: int
    start: int
    end: int
    side: int


def side_of_column(name: str) -> int:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name).lower()
    is_negative, rest = bool(_NEGATIVE.search(spaced)), _NEGATIVE.sub("", spaced)
    return 0 if _ANYTHING.search(spaced) else bool(_POSITIVE.search(rest)) - is_negative


def says_nothing(clause: str) -> bool:
    return len(clause) < 80 and bool(_SAYS_NONE.fullmatch(clause))


def sided_columns(documents: Documents) -> list[Column]:
    """All the text columns, if one of them has a side."""
    names = documents.corpus._text_columns if isinstance(documents, Files) else ()
    return [Column("text", name) for name in names] if any(map(side_of_column, names)) else []


def sided_texts(
    texts: Sequence[str], columns: Sequence[Column], cells: Sequence[Sequence[str]]
) -> Iterator[SidedText]:
    """The texts are the cells, joined."""
    sides = [side_of_column(column.name or "") for column in columns]
    for row, parts in enumerate(zip(*cells, strict=True)):
        text, done = texts[row], 0
        for side, cell in zip(sides, map(str.strip, parts), strict=True):
            if not is_no_answer(cell) and (start := text.find(cell, done)) >= 0:
                done = start + len(cell)
                if side:
                    yield SidedText(row, start, done, side)
