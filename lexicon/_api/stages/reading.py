"""A corpus as the commands read it: surveys by their questions, and conversations by speaker."""

from collections.abc import Iterable

from lexicon._base.choices import Ask
from lexicon._base.progress import current_progress
from lexicon._corpus.documents import CorpusLike, Documents, documents_of
from lexicon._corpus.layouts.shapes import Interpreter


def _asked(question: str) -> Ask | None:
    from lexicon._statements.questions import asked  # Most tables have no question.

    return asked(question)


def interpreted(
    corpus: CorpusLike,
    labels: Iterable[object] | None = None,
    by: Iterable[object] | None = None,
    weights: Iterable[object] | None = None,
    keeps_rows: bool = False,
) -> Documents:
    return documents_of(
        corpus, current_progress(), labels, by, weights, Interpreter(_asked, keeps_rows)
    )
