"""Calls, chats and interviews: whose words count, and what makes one conversation."""

import re
from collections.abc import Collection, Sequence
from itertools import islice

from lexicon._base.errors import LexiconError
from lexicon._corpus.input.columns import Column
from lexicon._corpus.input.no_answer import is_no_answer
from lexicon._corpus.input.source import Source
from lexicon._corpus.layouts.contents import Head
from lexicon._corpus.layouts.shapes import WHOLE_FILE, Piece, Shape

EVERYONE = "all"
_STAFF = """agent advisor adviser operator representative rep support service assistant bot chatbot
system ivr interviewer moderator facilitator researcher q i berater beraterin mitarbeiter
mitarbeiterin interviewerin conseiller conseillère enquêteur intervieweur agente asesor asesora
operador operadora entrevistador entrevistadora atendente operatore intervistatore medewerker
konsultant оператор агент интервьюер temsilci 客服 坐席 访谈者 オペレーター 担当者 상담원 موظف"""
_CUSTOMERS = """customer client caller user enduser visitor guest member patient respondent
interviewee participant kunde kundin anrufer befragter befragte cliente usuario usuário entrevistado
entrevistada utente klant klient клиент респондент
müşteri 客户 顾客 用户 受访者 お客様 顧客 고객 عميل"""
_SPEAKER = Column(
    "speaker",
    None,
    [
        "speakerrole authorrole senderrole participantrole authortype sendertype speakertype",
        "speaker role party sprecher locuteur hablante falante",
        "sender speakername author from who participant",
    ],
)
_CONVERSATION = re.compile(
    r"(?:call|conv(?:ersation)?|ticket|session|chat|interview|transcript|dialog(?:ue)?|thread|case"
    r"|interaction|contact|gespräch|anruf|llamada|appel|chamada)[ _-]?(?:id|no|nr|number|key|ref)?",
    re.IGNORECASE,
)
_TIME = (
    r"[\[(]?(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4},? ?)?\d\d?:\d\d(?::\d\d)?"
    r"(?:[.,]\d+)?(?: ?[AaPp][Mm])?[\])]?"
)
_NAME = r"[^\W\d][\w.'’-]{0,24}(?: [\w.'’(][\w.'’)-]{0,24}){0,3}?"
_AFTER_A_NAME = rf"\]?(?: ?{_TIME})? ?[:：](?!//)"
_TAG = re.compile(rf"^[ \t]*(?:{_TIME}[ \t-]*)?\[?({_NAME}){_AFTER_A_NAME}", re.MULTILINE)
_ROLES = "|".join(role for role in (_STAFF + " " + _CUSTOMERS).split() if len(role) > 1)
_TAG_IN_A_LINE = re.compile(
    rf"(?:{_TIME} ?)?\[?(?<!\w)((?:{_ROLES})(?: \d)?){_AFTER_A_NAME}", re.IGNORECASE
)
_ASIDE = re.compile(
    rf"\[[^\]\n]{{1,30}}\]|\((?:{_TIME}|inaudible|laughs|laughter|pause|crosstalk)\)"
)
_LINES_TRIED = 40


def _has_role(speaker: str, roles: str) -> bool:
    words = re.findall(r"[^\W\d_]+", speaker.casefold())
    return any(word in roles.split() and (len(word) > 1 or len(words) == 1) for word in words)


def _is_staff(speaker: str) -> bool:
    return _has_role(speaker, _STAFF)


def _has_roles(speakers: Collection[str]) -> bool:
    return any(map(_is_staff, speakers)) and not all(map(_is_staff, speakers))


def _counts(speaker: str, present: Collection[str], chosen: Sequence[str]) -> bool:
    """Where nobody is called a customer, anyone who is not of the staff is one."""
    if chosen:
        return any(re.match(rf"{re.escape(name)}(?!\w)", speaker, re.IGNORECASE) for name in chosen)
    is_told = any(_has_role(each, _CUSTOMERS) and not _is_staff(each) for each in present)
    return not _is_staff(speaker) and (not is_told or _has_role(speaker, _CUSTOMERS))


def _turns(cell: str) -> list[Piece]:
    """Each speaker, with what they say. A cell with no tags has one turn, of nobody."""
    cell = re.sub(r"\r\n?", "\n", cell)
    parts = max((tag.split(cell) for tag in (_TAG, _TAG_IN_A_LINE)), key=len)
    said = (" ".join(_ASIDE.sub("", text).split()) for text in parts[2::2])
    return [*zip(parts[1::2], said, strict=True)] or [("", cell.strip())]


def is_transcript(source: Source) -> bool:
    lines = [line for line in islice(source.lines(), _LINES_TRIED) if line.strip()]
    speakers = [found[1] for found in map(_TAG.match, lines) if found]
    return len(speakers) > max(len(lines) / 3, 2) and _has_roles(speakers)


def _note(present: Collection[str], chosen: Sequence[str], is_whole: bool) -> str:
    counted = sorted(
        {speaker for speaker in present if speaker and _counts(speaker, present, chosen)}
    )
    named = ", ".join(map(repr, counted[:3] or chosen)) + " and the like" * (len(counted) > 3)
    once = ", and each conversation counts once" * is_whole
    return f"Only the words of {named} count{once}. `speaker='all'` counts every turn."


def _in_cells(head: Head, text: int, chosen: Sequence[str]) -> Shape | None:
    cells = [row[text][:20_000] for row in head.rows if not is_no_answer(row[text])]
    if sum(cell.count(":") + cell.count("：") > 1 for cell in cells) <= len(cells) / 2:
        return None
    speakers = [[speaker for speaker, _ in _turns(cell)] for cell in cells]
    has_roles = sum(map(_has_roles, speakers)) > len(cells) / 2
    # The headings of a review, such as "Pros:" and "Cons:", do not take turns.
    if not (
        has_roles or chosen or sum(len(own) > len({*own}) > 1 for own in speakers) > len(cells) / 2
    ):
        return None
    if EVERYONE in chosen or not (has_roles or chosen):
        note = "Each speaker's turn is a document; `speaker` chooses whose count."
        return Shape(
            [text],
            lambda own: [("", said) for _, said in _turns(own[0]) if said],
            splits=True,
            note=note,
        )

    def pieces(own: Sequence[str]) -> list[Piece]:
        turns = _turns(own[0])
        present = {speaker for speaker, _ in turns}
        return [("", said) for speaker, said in turns if said and _counts(speaker, present, chosen)]

    return Shape(
        [text], pieces, note=_note({name for own in speakers for name in own}, chosen, True)
    )


def _in_rows(head: Head, text: int, chosen: Sequence[str], is_one: bool) -> Shape | None:
    tiers = (Column("speaker", None, [tier]).matches(head.names) for tier in _SPEAKER.usual_names)
    found = {
        i: {row[i].strip() for row in head.rows} - {""} for tier in tiers for i in tier if i != text
    }
    fitting = [
        i
        for i, present in found.items()
        if (any(_counts(s, present, chosen) for s in present) if chosen else _has_roles(present))
    ]
    if not (fitting := fitting or [*found] * bool(chosen)):
        return None
    keys = [i for i, name in enumerate(head.names) if _CONVERSATION.fullmatch(name.strip())]
    keys += [
        i
        for i in Column("id", "id").matches(head.names)
        if 2 * len({row[i] for row in head.rows}) <= len(head.rows)
    ]
    column, key = fitting[0], WHOLE_FILE if is_one else next((i for i in keys if i != text), None)
    if key is None and not chosen and "speaker" not in head.names[column].casefold():
        return None  # People's jobs, in a table of separate comments.

    def pieces(own: Sequence[str]) -> list[Piece]:
        said = "" if is_no_answer(own[1]) else _ASIDE.sub("", own[1]).strip()
        return [("", said)] if said and _counts(own[0].strip(), found[column], chosen) else []

    return Shape([column, text], pieces, key, note=_note(found[column], chosen, key is not None))


def conversation_shape(
    head: Head, text: int, chosen: Sequence[str], is_one: bool, file: str
) -> Shape | None:
    """`is_one` says that the whole file is one conversation."""
    if EVERYONE in chosen:
        return _in_cells(head, text, chosen)
    shape = _in_rows(head, text, chosen, is_one) or _in_cells(head, text, chosen)
    if chosen and not shape:
        raise LexiconError(f"{file} names no speakers; leave out `speaker`")
    return shape
