"""Lessons made of two others. Texts mostly keep to one kind, so a student would let a request or a
complaint spread into the sentences beside it."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from lexicon._model.tokenizer import Punctuation
from tagger.student import Lesson
from tagger.supervision import Marks
from tagger.texts import KINDS, REQUEST

_LONGEST, _LONGEST_CLAUSE = 18, 9  # In words.
_WITH_A_REQUEST, _WITH_A_COMMA = 0.5, 0.25


def _asks(lesson: Lesson) -> bool:
    kinds = lesson.taught.kinds if isinstance(lesson.taught, Marks) else lesson.taught
    own = kinds[:, -len(KINDS) :]
    return bool((own[:, REQUEST] > 0.8 * own.sum(axis=1)).mean() > 0.5)


def _joined_marks(first: Marks, second: Marks) -> Marks:
    def moved(words: list[int]) -> list[int]:
        return [word + len(first.tags) for word in words]

    return Marks(
        np.vstack([first.tags, second.tags]),
        first.links + [(word + len(first.tags), places) for word, places in second.links],
        first.bags + [(moved(words), side) for words, side in second.bags],
        np.vstack([first.kinds, second.kinds]),
        first.kind_bags + [([*map(moved, own)], k, weight) for own, k, weight in second.kind_bags],
    )


def _joined(first: Lesson, second: Lesson, rng: random.Random) -> Lesson:
    punctuation, at = np.append(first.punctuation, second.punctuation), len(first.words)
    if max(at, len(second.words)) <= _LONGEST_CLAUSE and rng.random() < _WITH_A_COMMA:
        before, after = divmod(punctuation[at - 1 : at + 1], int(Punctuation.ITEM))
        after[0] = before[1] = Punctuation.PAUSE
        punctuation[at - 1 : at + 1] = before * int(Punctuation.ITEM) + after
    words = np.append(first.words, second.words)
    if isinstance(first.taught, Marks) and isinstance(second.taught, Marks):
        return Lesson(words, punctuation, first.style, _joined_marks(first.taught, second.taught))
    return Lesson(words, punctuation, first.style, np.vstack([first.taught, second.taught]))


def sequences(lessons: Sequence[Lesson], count: int, rng: random.Random) -> Iterator[Lesson]:
    short = [each for each in lessons if 0 < len(each.words) <= _LONGEST]
    alike = defaultdict[tuple[type, int, bool], list[Lesson]](list)
    for each in short:
        alike[type(each.taught), each.style, _asks(each)].append(each)
    for one in rng.choices(short, k=count):
        if others := alike[type(one.taught), one.style, rng.random() < _WITH_A_REQUEST]:
            first, second = rng.sample([one, rng.choice(others)], 2)
            yield _joined(first, second, rng)
