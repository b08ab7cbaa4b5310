"""Pronouns, names and words for groups of people: no score may rest on who is spoken of."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from lexicon._base.arrays import Numbers, Truths
from lexicon._model.tokenizer import PACKAGED
from lexicon._model.vectors import WordClass
from lexicon._terms.describing.word_facts import WordFacts

_LIKE_A_GROUP, _LIKE_A_TIME = 0.8, 0.6  # Cosines of meanings.
_PLAIN = 1.0  # Past this seed-axis prior, a word such as "crooks" is a verdict.
_SURE_NAME, _NAME = 0.85, 0.55
_WORDS_AT_ONCE = 512  # Their cosines stay in the cache.
_ADVERB = re.compile(r"\w{3,}[^aeiul]ly|\w+(?:ally|ely|ully|mente)")


@cache
def _lists() -> dict[str, frozenset[str]]:
    written = Path(__file__).with_suffix(".txt").read_text("utf-8")
    sections = re.findall(r"^\[(.+)\]\n([^[]*)", written, re.MULTILINE)
    # Other tokenizers keep the spellings that the packaged one unifies.
    return {name: frozenset([*text.split(), *PACKAGED.words(text)]) for name, text in sections}


def group_words() -> frozenset[str]:
    return _lists()["groups"]


def _nearness(facts: WordFacts, listed: Collection[str], is_needed: Truths) -> Numbers:
    theirs, found = facts.meanings_of(sorted(listed)).T, np.zeros(len(facts.classes))
    rows = np.flatnonzero(is_needed[: len(facts.meanings)])
    for part in np.array_split(rows, len(rows) // _WORDS_AT_ONCE + 1):
        found[part] = (facts.meanings[part] @ theirs).max(axis=1)
    return found.round(3)


class People(NamedTuple):
    """Which words stand for the writer, for other people, or perhaps for a name."""

    is_speaker: Truths
    is_other: Truths  # A third person, or a group.
    may_be_name: Truths  # Unless it is used as an opinion.

    @classmethod
    def among(cls, words: list[str], facts: WordFacts, language: str) -> Self:
        lists = _lists()
        plain = [word.lower().removesuffix("'s") for word in words]

        def listed(*names: str) -> Truths:
            known = frozenset[str]().union(*(lists.get(name, ()) for name in names))
            return np.fromiter(map(known.__contains__, plain), bool, len(plain))

        is_english = language in ("", "en")
        is_other = listed(*["others", "groups"] * is_english, f"others {language}")
        is_plain = np.ones(len(words), bool)
        is_plain[: len(facts.seed_priors)] = np.abs(facts.seed_priors) < _PLAIN
        is_other |= _nearness(facts, lists["groups"], is_plain) > _LIKE_A_GROUP
        chances = facts.classes[:, WordClass.NAME]
        is_name = (chances > _NAME) & ~facts.is_function_word & ~listed("times")
        is_name &= (chances > _SURE_NAME) | (
            _nearness(facts, lists["times"], is_name) < _LIKE_A_TIME
        )
        for row in np.flatnonzero(is_name & (chances <= _SURE_NAME)).tolist():
            is_name[row] = not _ADVERB.fullmatch(plain[row])
        is_name |= np.fromiter((word[0] == "@" and word != "@" for word in words), bool, len(words))
        return cls(listed("speakers") & is_english, is_other, is_name)
