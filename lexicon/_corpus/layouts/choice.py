"""Which of a table's cells make its documents."""

from collections.abc import Sequence

from lexicon._corpus.input.chunk import Remark
from lexicon._corpus.input.columns import Column, is_question, text_column
from lexicon._corpus.input.corpus import Corpus
from lexicon._corpus.layouts import surveys
from lexicon._corpus.layouts.contents import Head, asking_which, choose_text, titles_left_out
from lexicon._corpus.layouts.conversations import conversation_shape
from lexicon._corpus.layouts.shapes import Interpreter, Shape


def _chosen(head: Head, file: str, remarks: list[Remark]) -> int:
    chosen = 0 if head.names == ["1"] else choose_text(head, file)
    for title in titles_left_out(head, chosen):
        said = (
            f"{head.names[chosen]!r} is read, but not {title!r}; to join the two, "
            "give `text_column` for each"
        )
        remarks.append(Remark("warning", said))
    return chosen


def _are_questions(labels: Sequence[str], corpus: Corpus, interpreter: Interpreter) -> bool:
    """A usual name such as "text" is none, and needs no model to tell so."""
    return bool(corpus.question) or any(
        is_question(label) or interpreter.asked(label) not in (None, "anything")
        for label in labels
        if not text_column(None).matches([label])
    )


def layout_of(
    corpus: Corpus,
    head: Head,
    interpreter: Interpreter | None,
    by_question: bool,
    is_one: bool,
    file: str,
    remarks: list[Remark],
) -> list[int] | Shape:
    """The columns whose cells, joined, are each row's document; or else a shape. `is_one` says that
    the file is one conversation."""
    given = [i for name in corpus._text_columns for i in head.places(name, file)]
    asking = [] if given or not interpreter else surveys.open_columns(head, interpreter)
    if not interpreter or interpreter.keeps_rows:
        is_usual = Column("text", None, text_column(None).usual_names[:1]).matches(head.names)
        if len({head.labels()[i] for i in asking}) > 1 and len(is_usual) != 1:
            raise asking_which(head, asking, file)
        return given or (asking * (len(is_usual) != 1)) or [_chosen(head, file, remarks)]
    if shape := surveys.long_shape(head, given, interpreter):
        return shape._replace(splits=by_question, note=shape.note * (not by_question))
    texts = given or asking or [_chosen(head, file, remarks)]
    if len(texts) == 1 and (
        shape := conversation_shape(head, texts[0], corpus._speakers, is_one, file)
    ):
        return shape
    by_question &= not surveys.QUESTION.matches(head.names)
    if (
        asking
        or (by_question and given)
        or _are_questions([head.labels()[i] for i in texts], corpus, interpreter)
    ):
        return surveys.wide_shape(head, texts, " " if given else "\n\n")._replace(
            splits=by_question
        )
    return texts
