"""What the student reads in an epoch: people's marks, the teacher's, and model-written text."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from wordfreq import top_n_list

from lexicon._base.arrays import Ids, offsets_of
from lexicon._model.file import ModelFile
from lexicon._model.tagger import surroundings, translated_meanings, word_features
from lexicon._model.tokenizer import PACKAGED, Batch, ids_of
from tagger import kinds, texts
from tagger.labelling import in_styles, kept, with_fewer_requests
from tagger.sequences import sequences
from tagger.student import Lesson, Plan
from tagger.supervision import Passage, marks_of, passages
from tagger.teacher import Teacher
from tagger.texts import Style

# Text that has no style of its own takes any, so that none stands for "dense with complaints".
DRAWN_STYLES = [Style.DMASTE] * 3 + [Style.MEMD] * 2 + [Style.OPENER]
WRITTEN_TEXTS, WRITTEN_KINDS, COORDINATED = 10_000, 15_000, 400  # In an epoch.
_DRAWINGS = 6  # The epochs take so many sets of written text in turn.
_SWITCHED_INTO = "ar bg cs da de el es fa fi fr he hi hu id it ja ko nl pl pt ro ru sv tr uk vi zh"
_WORDS_OF_A_LANGUAGE, _NEAREST = 25_000, 3


class Syllabus:
    """It numbers the words as it meets them."""

    def __init__(self, model: ModelFile, data: Path, plan: Plan) -> None:
        self.model, self.numbers, self._random = model, dict[str, int](), random.Random(0)
        self._reviews = [*texts.reviews(data)[0].values()]
        marked = (text for source in self._reviews for text in source)
        self.marked = [*self.of_marks([each for text in marked for each in passages(text)])]
        self.written = [self._written(data, 10 + n, plan) for n in range(_DRAWINGS)]
        self.english, self.foreign = list[Lesson](), list[Lesson]()
        self._translations: dict[str, NDArray[np.int32]] = {}

    def _written(self, data: Path, seed: int, plan: Plan) -> list[Lesson]:
        rng, drawn = random.Random(seed), [*texts.written(WRITTEN_TEXTS, seed)]
        drawn += kinds.lessons(data, rng, WRITTEN_KINDS, ("en", "en"))
        for source in self._reviews:
            drawn += texts.coordinated(source, COORDINATED, rng)
        drawn += texts.written(plan.adjective_texts, seed + 100, "sized")
        return [*self.of_marks([each for text in drawn for each in passages(text)])]

    def _rows(self, words: Sequence[str]) -> Ids:
        return np.array([self.numbers.setdefault(w, len(self.numbers)) for w in words], np.int32)

    def _tokens(self, cut: Sequence[Passage]) -> Iterator[tuple[int, Ids, NDArray[np.uint8]]]:
        batch = PACKAGED.encode([each.text for each in cut])
        words, around = (
            self._rows(batch.new_words.words())[batch.ids],
            surroundings(batch, batch.offsets),
        )
        for i, each in enumerate(cut):
            own = slice(*batch.offsets[i : i + 2])
            if own.stop - own.start == len(each.tokens):  # A cut may split a tag or a face anew.
                yield i, words[own], around[own]

    def of_marks(self, cut: Sequence[Passage]) -> Iterator[Lesson]:
        for i, words, around in self._tokens(cut):
            style = cut[i].source.style
            yield Lesson(
                words,
                around,
                self._random.choice(DRAWN_STYLES) if style is None else style,
                marks_of(cut[i]),
            )

    def of_teacher(self, teacher: Teacher, cache: Path, data: Path, name: str) -> list[Lesson]:
        found = kept(cache, data, name, teacher)
        styles = self._random.choices(DRAWN_STYLES, k=len(found.passages))
        taught = [
            *map(
                partial(with_fewer_requests, name),
                found.passages,
                in_styles(teacher, found, styles),
            )
        ]
        return [
            Lesson(w, around, styles[i], taught[i]) for i, w, around in self._tokens(found.passages)
        ]

    def _meanings(self, words: list[str]) -> NDArray[np.float32]:
        meanings = translated_meanings(words)
        return np.asarray(meanings / np.linalg.norm(meanings, axis=1, keepdims=True).clip(1e-6))

    def learn_translations(self) -> None:
        """Each English word's nearest in other languages, by the statements' vectors."""
        known = self._meanings([*self.numbers])
        for code in _SWITCHED_INTO.split():
            listed = map(PACKAGED.words, top_n_list(code, _WORDS_OF_A_LANGUAGE))
            words = [*dict.fromkeys(each[0] for each in listed if len(each) == 1)]
            theirs, rows = torch.from_numpy(self._meanings(words)), self._rows(words)
            rarity = 0.02 * torch.log(torch.arange(len(words)) + 50.0)
            parts = torch.split(torch.from_numpy(known), 4000)
            nearest = torch.cat(
                [(part @ theirs.T - rarity).topk(_NEAREST).indices for part in parts]
            )
            self._translations[code] = rows[nearest.numpy()]

    def switched(self, lesson: Lesson, rng: np.random.Generator) -> Lesson:
        """Word by word into another language, so that the student meets its words in all
        domains."""
        table = self._translations[rng.choice([*self._translations])]
        ranks = rng.choice(_NEAREST, len(lesson.words), p=[0.6, 0.25, 0.15])
        return lesson._replace(words=table[lesson.words, ranks])

    def epoch(self, number: int) -> list[Lesson]:
        lessons = 2 * self.marked + self.english + self.written[number % _DRAWINGS]
        if not self.foreign:
            return lessons
        rng, some = (
            np.random.default_rng(number),
            random.Random(number).sample(lessons, len(lessons) // 2),
        )
        return [self.switched(x, rng) if rng.random() < 0.7 else x for x in some] + 2 * self.foreign

    def finishing_epoch(self, number: int) -> list[Lesson]:
        lessons = self.epoch(number)
        return [*lessons, *sequences(lessons, len(lessons) // 4, random.Random(number))]

    def features(self) -> NDArray[np.uint8]:
        ids, new_words = ids_of([*self.numbers], self.model.vocabulary)
        batch = Batch.of_terms(ids, offsets_of([len(ids)]), new_words, len(self.model.vocabulary))
        return word_features(self.model, batch, ids)[0]

    def own_words(self, count: int) -> Ids:
        """The ids in the model's vocabulary of the commonest words of an epoch."""
        ids = ids_of([*self.numbers], self.model.vocabulary)[0]
        uses = np.bincount(np.concatenate([x.words for x in self.epoch(0)]), minlength=len(ids))
        uses[(ids >= len(self.model.vocabulary)) | (uses < 4)] = 0
        commonest = np.argsort(-uses, kind="stable")[:count]
        return np.sort(ids[commonest[uses[commonest] > 0]])
