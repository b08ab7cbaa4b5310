"""The texts that the default model learns from: public data, and model-written text."""

import csv
import json
import math
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from tagger import kinds, labelling
from tagger.teacher import Teacher
from tagger.texts import COMPLAINT, NONE, PRAISE, REQUEST, rows

from english.grammar import Grammar
from lexicon._base.progress import Progress
from lexicon._corpus.documents import documents_of
from lexicon._corpus.input.columns import label_column
from lexicon._corpus.input.corpus import Corpus


class Lesson(NamedTuple):
    text: str
    positive: float  # The probability to learn. A half is neutral.
    weight: float
    opinion_weight: float  # How far its being neutral, or not, is to be trusted.

    @classmethod
    def written(cls, text: str, value: float) -> Self:
        return cls(text, 1 / (1 + math.exp(-1.3 * value)), _WRITTEN_WEIGHT, _WRITTEN_WEIGHT)


class Source(NamedTuple):
    share: float  # Of its texts in an epoch.
    weight: float
    opinion_weight: float


SOURCES = {
    "imdb/train": Source(0.3, 2.5, 0.2),
    "general/books": Source(0.5, 2.5, 0.2),
    "general/dvd": Source(0.3, 2.5, 0.2),
    "general/mr": Source(1, 1, 0.2),
    "general/pros_cons": Source(0.6, 0.7, 0.15),
    # Its "neutral" only says that no emotion was marked.
    "short/train/goemotions": Source(1, 0.7, 0.5),
    "short/train/sentfin": Source(1, 1, 0.7),
    "short/train/newsmtsc": Source(1, 0.7, 0.5),
    "short/train/senti4sd": Source(1.5, 1, 1),
}
# Texts of each section of the grammar in an epoch.
WRITTEN = {
    "word": 8000,
    "graded": 10000,
    "statement": 12000,
    "negation": 12000,
    "scope": 6000,
    "absence": 4000,
    "contrast": 12000,
    "wish": 8000,
    "polite": 4000,
    "fact": 8000,
    "headline": 4000,
    "symbols": 4000,
    "rated": 2500,
    "casual": 6000,
    "written": 9000,
    "together": 5000,
}
# The second stage adds these, and sentences of reviews whose opinions all have one side.
REFINING = {
    "comparison": 8000,
    "shifter": 14000,
    "about_people": 5000,
    "letter": 6000,
    "question": 7000,
    "named": 5000,
    "turned": 6000,
    "sarcasm": 4000,
    "hedged": 6000,
    "romanised": 3000,
    "headline": 8000,
}
_OF_KINDS = {"unmarked_kinds": 70_000, "marked_kinds": 20_000}  # Of tagger/kinds.txt.
_VALUES = {NONE: 0, COMPLAINT: -2.2, REQUEST: -1.6, PRAISE: 2.2}
# Or the model-written shifters would wear away what real headlines and tickets taught.
_REHEARSED = {"short/train/sentfin": 3, "short/train/senti4sd": 1, "short/train/newsmtsc": 1}
_JUDGING = Path(__file__).parents[2] / "benchmarks" / "sentences"
_SHARED_RUN = 5
_WRITTEN_WEIGHT = 0.5
_SIDES = {"pos": 1.0, "neu": 0.5, "neg": 0.0}
_HELD_OUT = 20  # One text in this many.
_PAIRS = 6000
_CONTRASTS = (", but ", " but ", ". However, ", ". But ")


def _rows(path: Path) -> Iterator[tuple[str, str]]:
    documents = documents_of(Corpus(path, quoting="none"), Progress())
    for chunk in documents.chunks([label_column("label")]):
        yield from zip(chunk.texts, chunk.cells[0], strict=True)


def read(path: Path, weight: float = 1, opinion_weight: float = 1) -> list[Lesson]:
    return [
        Lesson(text.replace("[NAME]", "@name"), _SIDES[label], weight, opinion_weight)
        for text, label in _rows(path)
        if not ("pros_cons" in path.name and label == "neg" and kinds.EMPTY_ANSWER.search(text))
    ]


def _runs(text: str) -> Iterator[tuple[str, ...]]:
    words = re.findall(r"[\w']+", text.lower())
    if len(words) > 2:  # Shorter ones, such as "kind regards", are the language's and nobody's own.
        starts = range(max(len(words) - _SHARED_RUN, 0) + 1)
        yield from (tuple(words[i : i + _SHARED_RUN]) for i in starts)


def judging_runs() -> set[tuple[str, ...]]:
    """The grammar can hit on a sentence that the models are judged by. Such lessons are dropped."""
    tables = (
        csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
        for path in _JUDGING.glob("*.tsv")
    )
    return {run for table in tables for row in table for run in _runs(row["text"])}


def one_sided_sentences(data: Path) -> list[Lesson]:
    found = []
    for name in ("memd-clothing", "memd-hotel", "opener-hotel"):
        for row in rows(data / f"opinions/train/{name}.tsv.gz"):
            if len(sides := {mark["polarity"] for mark in json.loads(row["triplets"])}) == 1:
                side = _SIDES[sides.pop()]
                found.append(Lesson(row["text"], side, 0.6 if side == 1 else 1.5, 0.3))
    return found


def teachers_sentences(data: Path, cache: Path, teacher: Teacher) -> Iterator[Lesson]:
    """Real sentences of which the taggers' teacher is sure, from texts with no label of their
    own."""
    for name in labelling.ENGLISH_SOURCES:
        if name.startswith("short") or name in ("general/mr", "unlabelled/arguments"):
            continue
        labelled = labelling.kept(cache, data, name, teacher)
        for text, chances in labelling.sentence_kinds(teacher, labelled):
            bad, good = chances[COMPLAINT] + chances[REQUEST], chances[PRAISE]
            if max(bad, good) > 0.55 and min(bad, good) < 0.15:
                yield Lesson(text, float(good > bad), 0.5 if good > bad else 0.7, 0.3)
            elif chances[NONE] > 0.85:
                yield Lesson(text, 0.5, 0.4, 0.2)


class Syllabus:
    def __init__(self, data: Path, seed: int) -> None:
        self._random, self.grammar = random.Random(seed), Grammar(seed)
        self.real, self.held_out, self._judging = {}, {}, judging_runs()
        self._sections, self._more = WRITTEN, list[Lesson]()
        self._data: Path | None = None  # In the second stage.
        for name, source in SOURCES.items():
            lessons = read(data / f"{name}.tsv.gz", source.weight, source.opinion_weight)
            self.held_out[name] = lessons[::_HELD_OUT]
            self.real[name] = [each for i, each in enumerate(lessons) if i % _HELD_OUT]

    def refine(self, data: Path, taught: Iterable[Lesson]) -> None:
        self._sections, self._more = WRITTEN | REFINING, [*one_sided_sentences(data), *taught]
        self._data = data
        self._more += (x for name, times in _REHEARSED.items() for x in self.real[name] * times)

    def written(self) -> Iterator[Lesson]:
        for section, count in self._sections.items():
            drawn = (self.grammar.draw(section) for _ in range(count))
            yield from (
                Lesson.written(*x) for x in drawn if self._judging.isdisjoint(_runs(x.text))
            )
        for section, count in _OF_KINDS.items() if self._data else ():
            for text in kinds.written(self._data or Path(), count, self._random, section):
                if self._judging.isdisjoint(_runs(text.text)):
                    yield Lesson.written(text.text, _VALUES[text.kinds[-1].kinds[0]])

    def _pairs(self, lessons: Sequence[Lesson]) -> Iterator[Lesson]:
        """ "A but B" takes B's side."""
        short = [each for each in lessons if len(each.text) < 60 and " but " not in each.text]
        sides = [[each for each in short if each.positive == side] for side in (0, 1)]
        for _ in range(_PAIRS // 2):
            for before, after in (sides, sides[::-1]):
                first, last = self._random.choice(before), self._random.choice(after)
                text = first.text.rstrip(" .!,") + self._random.choice(_CONTRASTS) + last.text
                yield Lesson(text, 0.1 + 0.8 * last.positive, _WRITTEN_WEIGHT, 0.1)

    def epoch(self) -> list[Lesson]:
        lessons = [*self.written(), *self._pairs(self.real["general/pros_cons"]), *self._more]
        for name, source in SOURCES.items():
            whole, part = divmod(source.share, 1)
            real = self.real[name]
            lessons += real * int(whole) + self._random.sample(real, round(part * len(real)))
        self._random.shuffle(lessons)
        return lessons
