"""What exports and people write into a cell in place of an answer."""

import re

from lexicon import _native
from lexicon._base.errors import refusing_surrogates
from lexicon._base.texts import with_rows
from lexicon._corpus.input.chunk import Chunk

_PLACEHOLDERS = frozenset(
    [
        "na",
        "n/a",
        "n.a",
        "n\\a",
        "#n/a",
        "#na",
        "<na>",
        "n / a",
        "nan",
        "nat",
        "null",
        "(null)",
        "<null>",
        "\\n",
        "nil",
        "none",
        "(none)",
        "undefined",
        "(blank)",
        "[blank]",
        "blank",
        "(empty)",
        "[empty]",
        "missing value",
        "not applicable",
        "no answer",
        "no response",
        "no comment",
        "no comments",
        "not answered",
        "not provided",
        "not specified",
        "(not set)",
        "#value!",
        "#ref!",
        "#name?",
        "#null!",
        "-",
        "--",
        "---",
        "[deleted]",
        "[removed]",
        "[deleted by user]",
        "[removed by reddit]",
        "[removed by moderator]",
        "[redacted]",
        "[no text]",
        "<media omitted>",
        "image omitted",
        "video omitted",
        "audio omitted",
        "sticker omitted",
        "gif omitted",
        "document omitted",
        "this message was deleted",
        "you deleted this message",
        "missed voice call",
        "missed video call",
        "no review text",
        "k.a",
        "k. a",
        "keine angabe",
        "kein kommentar",
        "<medien ausgeschlossen>",
        "diese nachricht wurde gelöscht",
        "ns/nc",
        "sin comentarios",
        "no aplica",
        "<multimedia omitido>",
        "se eliminó este mensaje",
        "sans objet",
        "<médias omis>",
        "ce message a été supprimé",
        "<mídia oculta>",
        "mensagem apagada",
        "<media omessi>",
        "n.v.t",
        "nvt",
        "<media weggelaten>",
        "н/д",
        "нет данных",
        "无",
        "無",
        "なし",
        "特になし",
        "없음",
    ]
)
_TABLE, _LONGEST = _native.WordTable(sorted(_PLACEHOLDERS)), 40  # In bytes.
_WORD = "null"  # In small letters it is German for zero, and a programmer's word.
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


def says_nothing(clause: str) -> bool:
    """Such as "nothing really", under a question."""
    return len(clause) < 80 and bool(_SAYS_NONE.fullmatch(clause))


def is_no_answer(cell: str) -> bool:
    plain = cell[: 2 * _LONGEST].strip().rstrip(". ").lower()
    return plain in _PLACEHOLDERS or not cell.strip()


def without_placeholders(chunk: Chunk) -> Chunk:
    with refusing_surrogates():
        found = _native.texts_among(chunk.texts, _TABLE, _LONGEST)
    blanks = {row: "" for row in found if chunk.texts[row].strip() != _WORD}
    chunk.texts = with_rows(chunk.texts, blanks)
    return chunk
