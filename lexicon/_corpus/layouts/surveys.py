"""A survey's open questions, whichever way its tool has laid them out."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from lexicon._corpus.input.columns import Column, is_question, text_column
from lexicon._corpus.input.no_answer import is_no_answer
from lexicon._corpus.layouts.contents import Content, Head
from lexicon._corpus.layouts.shapes import Interpreter, Piece, Shape
from lexicon._corpus.values.labels import is_label

QUESTION = Column(
    "question",
    None,
    [
        "question questiontext questiontitle questionlabel prompt frage pregunta "
        "pergunta domanda vraag вопрос 问题 質問"
    ],
)
_ANSWER = Column(
    "text",
    None,
    [
        "answer answertext responsetext openanswer antwort respuesta réponse resposta "
        "risposta antwoord ответ 回答",
        "response text comment comments verbatim value",
    ],
)
_RESPONDENT = Column(
    "respondent",
    None,
    [
        "respondent respondentid responseid participant participantid submissionid",
        "userid customerid user caseid id",
    ],
)
_CODE = re.compile(r"-?\d+(?:\.0)?")
_FEW_OPTIONS, _USES_OF_AN_OPTION, _FEWEST_TO_TELL = 15, 4, 20


def answer_in(cell: str) -> str:
    """Survey tools write a number, such as -99, where a question was skipped."""
    return "" if is_no_answer(cell) or _CODE.fullmatch(cell.strip()) else cell.strip()


def _are_ticks(answers: Sequence[str]) -> bool:
    """A question with several tick boxes has their options, joined."""
    ticked = [[*filter(None, re.split(r";|, ?", answer))] for answer in answers]
    options = Counter(option.strip() for own in ticked for option in own)
    is_varied = sum(len(own) > 1 for own in {*map(tuple, ticked)}) >= min(len(options) / 2, 3) > 0.5
    is_few = len(options) <= min(
        _FEW_OPTIONS, len(answers) / 2
    ) and options.total() >= _USES_OF_AN_OPTION * len(options)
    return is_varied and is_few and not any(answer.endswith((".", "!")) for answer in answers)


def is_open(question: str, cells: Sequence[str], interpreter: Interpreter) -> bool:
    """Prose answers are open whatever the question is, and short or repeated ones if it reads
    so."""
    answers = [*filter(None, map(answer_in, cells))]
    if not answers:  # The first rows may all have skipped it.
        return not any(_CODE.fullmatch(cell.strip()) and cell[0] != "-" for cell in cells) and bool(
            interpreter.asked(question)
        )
    content = Content.of(answers)
    if content.is_code or sum(map(is_label, answers)) >= 0.8 * len(answers) or _are_ticks(answers):
        return False
    are_sentences = sum(answer.endswith((".", "!", "。")) for answer in answers) > len(answers) / 2
    is_varied = content.distinct > 0.5 and (len(answers) >= _FEWEST_TO_TELL or content.words > 5)
    are_names = (
        all(answer.istitle() or answer.isupper() for answer in answers) and content.distinct > 0.8
    )
    if content.words >= 2.5 and (are_sentences or is_varied) and not are_names:
        return True
    return bool(interpreter.asked(question))


def open_columns(head: Head, interpreter: Interpreter) -> list[int]:
    """None, if the table is no survey."""
    labels, is_export = head.labels(), len(head.headers) > 1

    def is_answered(i: int) -> bool:
        declared = head.is_declared_open(i)
        cells = [row[i] for row in head.rows]
        if declared is None:
            return is_open(labels[i], cells, interpreter)
        return (
            declared
            and (any(map(answer_in, cells)) or len(cells) > _FEWEST_TO_TELL)
            and (is_open(labels[i], cells, interpreter) or Content.of(cells).is_prose)
        )

    has_question_mark = any(
        label.endswith(("?", "？")) and head.is_headed(i) for i, label in enumerate(labels)
    )

    def asks(i: int) -> bool:
        """In a table without a header, the first document is no question."""
        if is_export:
            return is_question(labels[i]) or bool(head.is_declared_open(i))
        return is_question(labels[i]) and (has_question_mark or head.is_headed(i))

    asking = [*filter(asks, range(len(labels)))]
    found = [*filter(is_answered, asking)]
    # Beside questions, a bare "Suggestions" or "Comments" is one too.
    others = (i for i, label in enumerate(labels) if i not in asking and (found or is_export))
    return sorted(
        found
        + [
            i
            for i in others
            if (text_column(None).matches([labels[i]]) or interpreter.asked(labels[i]))
            and is_answered(i)
        ]
    )


def wide_shape(head: Head, columns: list[int], joint: str) -> Shape:
    """A column for each question, or several."""
    questions = [head.labels()[i] for i in columns]

    def pieces(cells: Sequence[str]) -> list[Piece]:
        return [
            (q, answer)
            for q, answer in zip(questions, map(answer_in, cells), strict=True)
            if answer
        ]

    return Shape(columns, pieces, joint=joint)


def long_shape(head: Head, given: list[int], interpreter: Interpreter) -> Shape | None:
    """A row for each question that a respondent has answered."""
    asking, answering = QUESTION.matches(head.names), given or _ANSWER.matches(head.names)
    if len(asking) != 1 or len(answering) != 1 or asking == answering:
        return None
    sample = defaultdict[str, list[str]](list)
    for row in head.rows:
        sample[" ".join(row[asking[0]].split())].append(row[answering[0]])
    if 2 * len(sample) > len(head.rows):  # Each has a question of its own, as in a help desk's log.
        return None

    @cache
    def counts(question: str) -> bool:
        is_worded = is_question(question) or Content.of(sample[question]).is_code
        return not is_worded or is_open(question, sample[question], interpreter)

    def pieces(cells: Sequence[str]) -> list[Piece]:
        question, answer = " ".join(cells[0].split()), answer_in(cells[1])
        return [(question, answer)] if answer and counts(question) else []

    # An id that no two rows share may be the row's own, and then joins nothing.
    key = next(iter(_RESPONDENT.matches(head.names)), None)
    note = "" if key is None else f"The answers of each {head.names[key]!r} count as one document."
    return Shape(asking + answering, pieces, key, note=note)
