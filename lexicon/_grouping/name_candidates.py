"""The stretches of a group's clauses that could name it, and what speaks for and against each.
naming.py says what each feature means."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import (
    Ids,
    Integers,
    Numbers,
    Truths,
    offsets_of,
    places_in,
    rows_of,
    running_totals,
)
from lexicon._engines.loaded import LoadedModel
from lexicon._grouping.space import Space, verdict_likeness
from lexicon._grouping.wordings import SPLICE
from lexicon._languages.word_lists import words_of
from lexicon._model.statement_vectors import weights_of
from lexicon._model.vectors import WordClass
from lexicon._statements.vectors import LENGTH, Directions, Words, directions_of

MOST_WORDS, _STEM = 6, 5
_IDLE = "idle", "fillers", "english conjunctions"
_CLASSES = WordClass.ADJECTIVE, WordClass.VERB, WordClass.NAME
_JUDGING, _SHARE_OF_A_JUDGING_WORD = 0.7, 0.12  # Such as "bad" may stand in any name, however rare.
Features = dict[str, NDArray[Any]]


class Subjects(NamedTuple):
    """The groups that are to be named."""

    centres: Directions
    sides: Integers
    poles: Ids
    are_foreign: Truths


class GroupClauses:
    """The groups' clauses, as one run of tokens. `groups` tells whose each text is."""

    def __init__(
        self, texts: Sequence[str], groups: Integers, subjects: Subjects, model: LoadedModel
    ) -> None:
        batch = model.tokenizer.encode(texts, model.file.vocabulary)
        self.words = words = Words(batch, model, subjects.are_foreign[groups])
        self.offsets, self.rows, self.text = batch.offsets, rows_of(batch.offsets), " ".join(texts)
        self.groups, self.sizes = groups[self.rows], np.bincount(groups)
        firsts = offsets_of([len(text) + 1 for text in texts])[self.rows]
        self.starts, self.ends = firsts + model.tokenizer.spans(texts, model.file.vocabulary)[:2]
        self.characters = np.frombuffer(self.text.encode("utf-32-le"), np.uint32)
        self.is_idle = words.are_listed(words_of("function_words", *_IDLE))[words.places]
        self.has_substance = ~(self.is_idle | words.among("denials") | words.among("unfinished"))
        stems = np.unique([word[:_STEM] for word in words.spelled], return_inverse=True)[1]
        self.stems, self.classes = stems[words.places], words.classes()[words.places]

    def _count(self, characters: str, firsts: Integers, ends: Integers) -> Integers:
        """Of these characters, in each stretch of tokens."""
        totals = running_totals(np.isin(self.characters, [*map(ord, characters)]))
        return np.asarray(totals[self.ends[ends - 1]] - totals[self.starts[firsts]])

    def _stretches(self) -> tuple[Integers, Integers]:
        """The first token and the end of each that could stand alone."""
        is_attached = np.isin(self.characters[self.starts - 1], [*map(ord, "'’-/")])
        is_unfinished = self.words.among("unfinished")
        may_open = ~(self.is_idle | is_attached) & (self.words.among("leading") | ~is_unfinished)
        may_close = ~(self.is_idle | is_unfinished | np.roll(is_attached, -1))
        firsts = np.flatnonzero(may_open)
        counts = np.minimum(self.offsets[self.rows[firsts] + 1] - firsts, MOST_WORDS)
        ends, firsts = places_in(firsts, counts) + 1, np.repeat(firsts, counts)
        substance = running_totals(self.has_substance)
        is_kept = may_close[ends - 1] & (substance[ends] > substance[firsts])
        is_kept &= self._count(" " + SPLICE, firsts, ends) < MOST_WORDS
        return firsts[is_kept], ends[is_kept]

    def candidates(self) -> tuple[Integers, Integers, Features]:
        """One stretch for each distinct phrase of a group, and how whole its uses are."""
        firsts, ends = self._stretches()
        hashes = self.words.hashes[self.words.places]
        totals, groups = running_totals(hashes), self.groups[firsts].astype(np.uint64)
        keys = totals[ends] - totals[firsts] + 3 * hashes[firsts] + groups
        _, chosen, phrases, uses = np.unique(keys, True, True, True)
        said, denials = map(running_totals, (~self.is_idle, self.words.among("denials")))
        opening, closing = self.offsets[[self.rows[firsts], self.rows[firsts] + 1]]
        opens, closes = said[firsts] == said[opening], said[ends] == said[closing]
        edges = {
            "opens": opens,
            "closes": closes,
            "after_minor": ~opens & ~self.has_substance[firsts - 1],
            "after_denial": denials[firsts] > denials[np.maximum(firsts - 3, opening)],
            "before_noun": ~closes * self.classes[ends % len(self.rows), WordClass.NOUN],
        }
        features = {name: np.bincount(phrases, each) / uses for name, each in edges.items()}
        return firsts[chosen], ends[chosen], features | {"uses": np.log(uses)}

    def _stem_shares(self) -> Numbers:
        """For each token, the share of its group's clauses that hold its stem."""
        keys = np.unique(self.groups << 32 | self.stems, return_inverse=True)[1]
        holders = np.bincount(np.unique(self.rows << 32 | keys) & 0xFFFFFFFF)
        return np.asarray(holders[keys] / self.sizes[self.groups])

    def _since_same_stem(self) -> Integers:
        """For each word of substance, how many tokens back its stem last stood, if that is near."""
        found = np.full(len(self.stems), MOST_WORDS)
        for step in range(MOST_WORDS - 1, 0, -1):
            found[(np.roll(self.stems, step) == self.stems) & self.has_substance] = step
        return found

    def contents(
        self, firsts: Integers, ends: Integers, centres: Directions, space: Space
    ) -> Features:
        """What each stretch holds, and how typical that is of its group."""
        tokens, offsets = places_in(firsts, ends - firsts), offsets_of(ends - firsts)
        words, groups, is_denial = self.words, self.groups[firsts], self.words.among("denials")

        def greatest(of_tokens: NDArray[Any]) -> NDArray[Any]:
            """Over its words of substance."""
            return np.maximum.reduceat(
                np.where(self.has_substance, of_tokens, -np.inf)[tokens], offsets[:-1]
            )

        def holds(are_such: Truths) -> Truths:
            return np.logical_or.reduceat(are_such, offsets[:-1])

        sums = _native.summed_directions(
            words.refined, words.places[tokens], ~self.is_idle[tokens], offsets
        )
        near = np.einsum("ij,ij->i", space.placed(sums), centres[groups], dtype=np.int32)
        alone = directions_of(words.refined)
        judging, *others = (
            verdict_likeness(alone, name)[words.places] for name in ("judging", "moods", "wholes")
        )
        shares = np.maximum(self._stem_shares(), _SHARE_OF_A_JUDGING_WORD * (judging > _JUDGING))
        denying = np.bincount(self.groups, is_denial, len(self.sizes)) / self.sizes
        substance = np.add.reduceat(self.has_substance[tokens], offsets[:-1])
        return {
            "cosine": near / LENGTH**2,
            "rarest": np.log(0.02 - greatest(-shares)),
            "several": substance > 1,
            "length": (substance - 2).clip(0),
            "specificity": greatest((1 - np.max([judging, *others], axis=0)).clip(0, 0.5)),
            "weight": np.log(0.1 + greatest(weights_of(words.refined)[words.places])),
            "stray_negation": holds(is_denial[tokens]) * (0.55 - denying[groups]).clip(0),
            "repeats": holds(self._since_same_stem()[tokens] <= tokens - firsts[rows_of(offsets)]),
            "spliced": self._count(SPLICE, firsts, ends) > 0,
            "digits": self._count("0123456789[](){}=_|", firsts, ends) > 0,
            **{each.name.lower(): greatest(self.classes[:, each]) for each in _CLASSES},
            "closes_minor": self.classes[ends - 1, WordClass.PREPOSITION :].sum(axis=1),
        }
