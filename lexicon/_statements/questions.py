"""What a survey's question, or a column's name, asks for."""

import re
import zlib
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import get_args

import numpy as np

from lexicon._base.arrays import Integers
from lexicon._base.choices import Ask
from lexicon._base.errors import LexiconError, suggestion
from lexicon._base.progress import Progress
from lexicon._corpus.documents import Documents, Files
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.packaged import packaged
from lexicon._engines.perceptrons import start_perceptrons
from lexicon._model.file import DEFAULT_MODEL
from lexicon._statements.clauses import Clauses
from lexicon._statements.cues import logits_of

PATH = DEFAULT_MODEL.with_name("questions.onnx")
CLASSES: tuple[Ask | None, ...] = (*get_args(Ask), None)  # The last is a closed question.
BUCKETS = 1 << 14
_SURE = 0.7  # The least chance at which a question gives its answers a side.
_LONGEST, _QUESTIONS_LISTED = 400, 30


def spelled(question: str) -> str:
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", question[-_LONGEST:]).lower()


def buckets_of(words: list[str]) -> Integers:
    """Of the words, their starts and their pairs. The vectors weigh "would" and "any" too
    little."""
    keys = [
        *words,
        *(f"{word[:5]}-" for word in words),
        *map(" ".join, zip(["", *words], [*words, ""], strict=True)),
    ]
    return np.unique([zlib.crc32(key.encode()) % BUCKETS for key in keys])


@cache
def _reader() -> LoadedModel:
    return packaged(None, "native", "cpu")


@lru_cache(4096)
def asked(question: str) -> Ask | None:
    """None for a closed question, or a name that asks nothing."""
    text, network = (
        Clauses.of([spelled(question)], _reader()),
        start_perceptrons(PATH, "native", "cpu"),
    )
    if not len(text.batch.ids):
        return None
    buckets = buckets_of([text.words.spelled[i] for i in text.words.places.tolist()])
    logits = logits_of(network, text, text.batch.offsets)[0] + network.tensors["buckets"][
        buckets
    ].sum(axis=0, dtype=float)
    chances = np.exp(logits - logits.max()) / np.exp(logits - logits.max()).sum()
    best = CLASSES[int(chances.argmax())]
    # Dislikes and wishes are of one side, so doubt between them takes nothing from it.
    sure = chances[1:3].sum() if best in ("dislikes", "wishes") else chances.max()
    return best if sure >= _SURE or best is None else "anything"


def overrides_of(documents: Documents) -> dict[str, Ask]:
    given = documents.corpus.question if isinstance(documents, Files) else None
    return {" ".join(name.casefold().split()): ask for name, ask in (given or {}).items()}


def taken(question: str, overrides: Mapping[str, Ask]) -> Ask:
    return overrides.get(question.casefold()) or asked(question) or "anything"


def tell_questions(questions: Iterable[str], documents: Documents, progress: Progress) -> None:
    met, overrides = [*questions], overrides_of(documents)
    for name in sorted(overrides.keys() - map(str.casefold, met))[:1]:
        cure = suggestion(name, met) or "give its whole wording"
        raise LexiconError(f"no open question in {documents.name} is {name[:80]!r}; {cure}")
    for question in met[:_QUESTIONS_LISTED]:
        progress.note(f"Asks for {taken(question, overrides)}: {question[:200]!r}")
    if met:
        more = f"There are {len(met) - _QUESTIONS_LISTED:,} more questions. " * (
            len(met) > _QUESTIONS_LISTED
        )
        progress.note(f"{more}To take a question otherwise, name it with `question`.")
