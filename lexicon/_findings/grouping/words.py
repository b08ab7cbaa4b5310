"""What grouping needs to know of a word. None of it depends on the corpus, so that a codebook
reads next month's text as it read this month's."""

from enum import IntEnum
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from lexicon._base.arrays import Floats, Numbers
from lexicon._engines.packaged import packaged
from lexicon._findings.grouping.paraphrases import paraphrases, translations
from lexicon._model.languages import ENGLISH, LANGUAGES
from lexicon._model.tokenizer import ids_of
from lexicon._model.vectors import WordClass
from lexicon._scoring.negators import turning_words
from lexicon._terms.describing.word_facts import unit_meanings
from lexicon._terms.families import stems_of

# The least likeness to a listed word. Most of a translated language's are in its table.
_OF_MANY_SENSES = 6e-5  # A word this common, such as "coming", is no synonym of its nearest.
_SYNONYM, _TRANSLATION, _BESIDE_A_TABLE = 0.66, 0.62, 0.82
_VERY_COMMON, _FEWEST_USES = 1.2e-3, 5
_ANY_OTHER = "de"  # It only picks the multilingual model.
_STEPS = 127  # Likenesses of whole numbers are the same on every machine.


class Role(IntEnum):
    CONTENT, IDLE, DEGREE, NEGATOR, WHOLE, PART = range(6)


_ROLES = {
    "idle": Role.IDLE,
    "whole": Role.WHOLE,
    "part": Role.PART,
    "degree": Role.DEGREE,
    "negator": Role.NEGATOR,
}


class Word(NamedTuple):
    text: str
    stem: str
    gloss: str  # In English, if that is known.
    listed: str  # The stem under which the paraphrases hold it or its nearest, if any.
    role: Role
    is_noun: bool
    is_adjective: bool
    salience: float  # How likely it is to be the word that states an opinion.


class Words(dict[str, Word]):
    def __init__(self, language: str) -> None:
        self.language, self._is_english = language, language == ENGLISH
        self._model = packaged(language if language in LANGUAGES else _ANY_OTHER, "native", "cpu")
        lines = paraphrases().listed
        self._roles = {word: role for kind, role in _ROLES.items() for word in lines[kind]}
        self._table = translations(language)
        stems = stems_of([*self._table], language)
        # The first wins, and a function word lends nothing to its stem.
        pairs = zip(stems, self._table.values(), strict=True)
        self._by_stem = {stem: gloss for stem, gloss in [*pairs][::-1] if gloss not in self._roles}

    def _meant(self, words: list[str]) -> list[str]:
        senses = self._model.file.card.homographs.get(self.language, {})
        return [senses.get(word, word) for word in words]

    def meanings(self, words: list[str]) -> Floats:
        """Their products are likenesses, up to one."""
        steps = np.rint(unit_meanings(self._model.file, self._meant(words)) * _STEPS)
        return np.asarray(steps / (_STEPS + 1), np.float32)

    @cached_property
    def _prototypes(self) -> tuple[list[str], Floats]:
        table = paraphrases()
        alone = {s for s, each in table.by_word.items() if any(len(p.words) == 1 for p in each)}
        words = [w for w, stem in table.stems.items() if stem in alone or not self._is_english]
        if self._is_english:
            words = [word for word in words if word not in self._roles]
        steps = np.rint(unit_meanings(self._model.file, words) * _STEPS)
        own = [word for word, gloss in self._table.items() if gloss not in self._roles]
        vectors: list[Floats | Numbers] = [
            steps / (_STEPS + 1),
            *map(self.meanings, filter(None, [own])),
        ]
        return words + [self._table[word] for word in own], np.vstack(vectors, dtype=np.float32)

    def _nearest(self, words: list[str]) -> list[str]:
        names, vectors = self._prototypes
        likeness = self.meanings(words) @ vectors.T
        least = _SYNONYM if self._is_english else _BESIDE_A_TABLE if self._table else _TRANSLATION
        is_near = likeness.max(axis=1) >= least
        return np.where(is_near, np.array(names)[likeness.argmax(axis=1)], "").tolist()  # type: ignore[no-any-return]

    def learn(self, words: list[str]) -> None:
        if not (words := [word for word in words if word not in self]):
            return
        file, table, meant = self._model.file, paraphrases(), self._meant(words)
        rows = ids_of(meant, file.vocabulary)[0]
        rows *= rows < len(file.vocabulary)
        classes = file.vectors.senses(meant, rows).classes
        total = file.card.training.get("words_of_a_language") or sum(file.card.frequencies)
        rates = [(file.card.frequencies[row] * (row > 0) + _FEWEST_USES) / total for row in rows]
        negators = () if self._is_english else {*compress(words, turning_words(self._model, meant))}
        columns = words, stems_of(words, self.language), self._nearest(words), classes.tolist()
        for word, stem, nearest, chances, rate in zip(*columns, rates, strict=True):
            adjective, noun, verb, name = chances[: WordClass.PREPOSITION]
            is_noun = noun + name >= max(adjective, verb)
            if self._is_english:
                role, gloss = self._roles.get(word, Role.CONTENT), word
                is_listed = stem in table.by_word or stem in table.alike
                is_vague = is_noun or rate > _OF_MANY_SENSES
                listed = stem if is_listed else "" if is_vague else table.stems.get(nearest, "")
                is_idle = sum(chances[WordClass.PREPOSITION :]) > 0.5 and not is_listed
            else:
                given = self._table.get(word) or self._by_stem.get(stem, "")
                is_small = len(word) < 3 and word.isascii()
                is_idle = sum(chances[WordClass.PREPOSITION :]) > 0.5 or rate > _VERY_COMMON
                is_idle &= bool(self._table) or table.stems.get(nearest) not in table.by_word
                is_idle = (is_idle or is_small) and not given
                gloss = given or nearest * (not is_idle)
                role, listed = self._roles.get(gloss, Role.CONTENT), table.stems.get(gloss, "")
                role = Role.NEGATOR if word in negators and not given else role
            role = Role.IDLE if is_idle and role == Role.CONTENT else role
            salience = adjective + 0.6 * verb - 0.03 * float(np.log(rate))
            self[word] = Word(word, stem, gloss, listed, role, is_noun, adjective > 0.5, salience)
