"""A finding's name: a few words of the corpus, as they stand, that say what its statements say."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import chain, count

import numpy as np

from lexicon._engines.loaded import LoadedModel
from lexicon._grouping.space import Space, read
from lexicon._languages.word_lists import words_of
from lexicon._model.tokenizer import PACKAGED
from lexicon._statements.vectors import Directions, cosines

_MOST_WORDS, _WORDINGS_READ, _CANDIDATES = 6, 150, 90


def _phrases(wording: str, idle: set[str], unfinished: set[str]) -> Iterator[tuple[str, bool]]:
    """Each stretch that could stand alone, and whether it runs to the clause's end."""
    opinion = wording.rpartition(": ")[2]
    tokens = PACKAGED.tokens(opinion)
    for i, first in enumerate(tokens):
        is_open = first.word not in idle and (
            i == 0 or tokens[i - 1].word in idle | unfinished or i < 3
        )
        for j, last in enumerate(tokens[i : i + _MOST_WORDS] if is_open else (), i):
            phrase = opinion[first.start : last.end]
            if (
                last.word not in idle
                and last.word not in unfinished
                and phrase.count(" ") < _MOST_WORDS
            ):
                yield phrase, j == len(tokens) - 1 or tokens[j + 1].word in unfinished | idle


def ranked_names(
    wordings: Sequence[str],
    centre: Directions,
    pole: int,
    side: int,
    is_foreign: bool,
    space: Space,
    model: LoadedModel,
) -> list[str]:
    """`wordings` are a group's, the most typical first. A good name lies near the centre, recurs,
    names a thing, and reads on the finding's side by itself."""
    idle, unfinished = ({*words_of("function_words", name)} for name in ("idle", "unfinished"))
    uses, ends = Counter[str](), Counter[str]()
    for wording, times in Counter(wordings[:_WORDINGS_READ]).items():
        for phrase, is_end in dict(_phrases(wording, idle, unfinished)).items():
            uses[phrase] += times
            ends[phrase] += times * is_end
    tried = sorted(uses, key=lambda phrase: -ends[phrase] * min(phrase.count(" ") + 1, 3))[
        :_CANDIDATES
    ]
    tried = [*dict.fromkeys([*tried, *[*ends][:_CANDIDATES]])] or [wordings[0].replace(":", "")]
    found = read(tried, model, is_foreign)
    merits = (
        4 * cosines(space.placed(found.vectors), centre[None])[:, 0]
        + 0.25 * np.log([uses[phrase] + 0.1 for phrase in tried])
        + 0.6 * np.array([ends[phrase] / max(uses[phrase], 1) for phrase in tried])
        + 0.35 * (side * found.scores).clip(-4, 3)
        + 0.4 * found.has_target
        - 0.08 * np.array([phrase.count(" ") for phrase in tried])
        - 0.5 * np.array([any(map(str.isdigit, phrase)) for phrase in tried])
        - 3 * ((found.poles == -pole) & (pole != 0))
    )
    return [tried[i] for i in np.argsort(-merits.round(3), kind="stable")[:3]]


def free_name(names: Sequence[str], side: int, taken: Container[str]) -> str:
    """No two findings have one name."""
    numbered = (f"{names[0]} ({n})" for n in count(2))
    tried = chain(names, [f"{names[0]} (praise)"] * (side > 0), numbered)
    return next(name for name in tried if name.casefold() not in taken)
