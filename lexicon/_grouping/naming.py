"""A finding's name: a few words of the corpus, as they stand, that say what its statements say."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache
from heapq import nlargest
from itertools import chain, compress, count
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from lexicon._engines.loaded import LoadedModel
from lexicon._grouping.space import Space, read, verdict_likeness
from lexicon._languages.word_lists import words_of
from lexicon._model.tokenizer import PACKAGED, Token
from lexicon._statements.vectors import Directions, cosines

_MOST_WORDS, _WORDINGS_READ, _CANDIDATES = 6, 250, 120
_JUDGING = 0.7  # The cosine from which a word is taken for one of those that only judge.


class _Phrase(NamedTuple):
    text: str
    stems: frozenset[str]  # Of its words of substance.
    is_negated: bool


@cache
def _listed(*names: str) -> frozenset[str]:
    return frozenset(words_of("function_words", *names))


def _phrase(text: str, tokens: Sequence[Token]) -> _Phrase:
    words, empty = (
        {token.word for token in tokens},
        _listed("idle", "unfinished", "denials", "fillers"),
    )
    return _Phrase(
        text,
        frozenset(word[:5] for word in words - empty),
        not words.isdisjoint(_listed("denials")),
    )


@lru_cache(1 << 16)
def stems_of(wording: str) -> frozenset[str]:
    return _phrase(wording, PACKAGED.tokens(wording)).stems


def _stretches(wording: str) -> Iterator[tuple[_Phrase, float]]:
    """Each that could stand alone, and how whole it is: from 0, if it is cut at both ends, to 1."""
    said, idle, unfinished = (
        wording.rpartition(": ")[2],
        _listed("idle", "fillers"),
        _listed("unfinished"),
    )
    tokens = PACKAGED.tokens(said)
    words = [token.word for token in tokens]
    for i, first in enumerate(tokens):
        if first.word in idle or (
            first.word in unfinished and first.word not in _listed("leading")
        ):
            continue
        opens = 1 if idle.issuperset(words[:i]) else 0.5 * (words[i - 1] in idle)
        for j, last in enumerate(tokens[i : i + _MOST_WORDS], i + 1):
            text = said[first.start : last.end]
            if (
                last.word not in idle
                and last.word not in unfinished
                and text.count(" ") < _MOST_WORDS
            ):
                closes = (
                    1 if j == len(words) else 0.6 * (words[j] in unfinished or words[j] in idle)
                )
                yield _phrase(text, tokens[i:j]), (opens + closes) / 2


def ranked_names(
    wordings: Sequence[str],
    centre: Directions,
    pole: int,
    side: int,
    is_foreign: bool,
    space: Space,
    model: LoadedModel,
) -> list[str]:
    """`wordings` are a group's, the most typical first. A good name lies near the centre, is a
    whole phrase of words that many of them use, says something of a thing, and reads on the
    finding's side."""
    counts, uses, wholeness = (
        Counter(wordings[:_WORDINGS_READ]),
        Counter[_Phrase](),
        defaultdict[_Phrase, float](float),
    )
    stems, negated = Counter[str](), 0
    for wording, times in counts.items():
        whole = _phrase(wording, PACKAGED.tokens(wording))
        stems.update(dict.fromkeys(whole.stems, times))
        negated += times * whole.is_negated
        for phrase, own in dict(_stretches(wording)).items():
            uses[phrase] += times
            wholeness[phrase] += times * own

    # A word that few of them use is no fair name, unless it only says that the thing is bad or
    # good.
    spelled = {
        word[:5]: word for w in counts for word in map(attrgetter("word"), PACKAGED.tokens(w))
    }
    likenesses = verdict_likeness(
        read([*spelled.values()], model, is_foreign).vectors, "judging", model
    )
    judging = {*compress(spelled, likenesses > _JUDGING)}

    def merit(phrase: _Phrase) -> float:
        rarest = min(max(stems[s] / counts.total(), 0.12 * (s in judging)) for s in phrase.stems)
        return (
            1.1 * wholeness[phrase] / uses[phrase]
            + 0.25 * math.log(uses[phrase])
            + 0.6 * math.log(rarest + 0.02)
            + 1.5 * (len(phrase.stems) > 1)
            - 0.15 * max(len(phrase.stems) - 2, 0)
            - 2.5 * phrase.is_negated * max(0.55 - negated / counts.total(), 0)
            - 0.6 * any(map(str.isdigit, phrase.text))
        )

    tried = nlargest(_CANDIDATES, (phrase for phrase in uses if phrase.stems), key=merit)
    if not tried:
        return [" ".join(wordings[0].replace(":", "").split()[:_MOST_WORDS])]
    found = read([phrase.text for phrase in tried], model, is_foreign)
    merits = (
        np.array([*map(merit, tried)])
        + 3.5 * cosines(space.placed(found.vectors), centre[None])[:, 0]
        + 0.4 * (side * found.scores).clip(-4, 4)
        + 0.5 * found.has_target
        - 3 * ((found.poles == -pole) & (pole != 0))
    )
    return [tried[i].text for i in np.argsort(-merits.round(3), kind="stable")[:3]]


def free_name(names: Sequence[str], side: int, taken: Container[str]) -> str:
    """No two findings have one name."""
    numbered = (f"{names[0]} ({n})" for n in count(2))
    tried = chain(names, [f"{names[0]} (praise)"] * (side > 0), numbered)
    return next(name for name in tried if name.casefold() not in taken)
