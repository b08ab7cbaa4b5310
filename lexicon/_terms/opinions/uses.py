"""How each term is used in the tagged sentences: as an opinion, as a target, or as neither."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from lexicon._base.arrays import Floats, Integers, Numbers, Truths, offsets_of, places_in, rows_of
from lexicon._model.tokenizer import Batch
from lexicon._model.vectors import WordClass
from lexicon._terms.counting.runs import uses_of
from lexicon._terms.counting.terms import Terms
from lexicon._terms.describing.shapes import Negating
from lexicon._terms.describing.word_facts import WordFacts
from lexicon._terms.opinions.excerpts import TaggedExcerpts

_NEGATION_REACH = 3
_OF_ANY_WORD, _OF_AN_ADJECTIVE, _OF_A_VERB = 0.15, 0.5, 0.2
_WORDS_IN_A_PART = 250_000
_STEPS = 64  # Shares are added up in whole steps, so that their order cannot matter.


def negated_tokens(tagged: TaggedExcerpts, negating: Negating) -> Truths:
    """A negator reaches a few words on, or back, within its clause."""
    batch = tagged.batch
    clauses, found = (batch.punctuation > 0).cumsum(), np.zeros(len(batch.ids), bool)
    for is_negator, direction in zip(negating, (1, -1), strict=True):
        places = np.flatnonzero(np.append(is_negator, False)[batch.ids])
        for step in range(1, _NEGATION_REACH + 1):
            reached = (places + direction * step).clip(0, len(found) - 1)
            found[reached[(clauses[reached] == clauses[places]) & (reached != places)]] = True
    return found


def saliences(facts: WordFacts, alone: Numbers) -> tuple[Numbers, Numbers]:
    """How likely each word is to be what states a complaint, and a praise. The last are for all
    other words."""
    classes = facts.classes
    plain = _OF_ANY_WORD + classes[:, [WordClass.ADJECTIVE, WordClass.VERB]] @ [
        _OF_AN_ADJECTIVE,
        _OF_A_VERB,
    ]
    scale = np.where(facts.is_function_word, 0.1, 1)
    both = (np.append(scale * (plain + (side * alone).clip(0, 2)), 1.0) for side in (-1, 1))
    return next(both), next(both)


class _Tokens(NamedTuple):
    sides: Floats  # Of the opinion that each lies in, from -1 to 1; or zero.
    heads: Floats  # How far each is the word that states it.
    is_target: Truths


def _tokens(
    tagged: TaggedExcerpts, facts: WordFacts, alone: Numbers, is_negated: Truths
) -> _Tokens:
    ids, every = tagged.batch.ids, tagged.opinions
    found, aimed = every.where(every.is_first), every.where(every.target_starts >= 0)
    lengths, tokens = (
        found.ends - found.starts,
        _Tokens._make(np.zeros(len(ids), kind) for kind in (np.float32, np.float32, bool)),
    )
    places, owners = places_in(found.starts, lengths), rows_of(offsets_of(lengths))
    tokens.is_target[places_in(aimed.target_starts, aimed.target_ends - aimed.target_starts)] = True
    if len(places):
        tokens.sides[places] = np.tanh(found.scores / 2)[owners]
        is_praise = (found.scores > 0)[owners] ^ is_negated[places]
        salience = np.array(saliences(facts, alone))[is_praise.astype(np.intp), ids[places]]
        greatest = np.maximum.reduceat(salience, offsets_of(lengths)[:-1])
        tokens.heads[places] = (salience / greatest[owners]) ** 2
    return tokens


def _uses_in_parts(terms: Terms, batch: Batch) -> Iterator[tuple[int, Integers, Integers]]:
    """What `uses_of` gives, a part at a time, as that takes much memory for each token."""
    steps = np.searchsorted(batch.offsets, np.arange(0, len(batch.ids), _WORDS_IN_A_PART))
    for first, last in pairwise(np.unique([*batch.offsets[steps], len(batch.ids)]).tolist()):
        own = batch.ids[first:last], batch.punctuation[first:last] == 0
        for length, used, lasts in uses_of(terms.places, terms.offsets, *own):
            yield length, used, lasts + first


class Uses(NamedTuple):
    """Sums for each term. A negated use tells nothing of its side, and is left out."""

    counts: Numbers
    inside: Numbers  # Within an opinion.
    opinions: Numbers  # As the words that state one.
    sides: Numbers  # The same, with complaints below zero.
    targets: Numbers

    @classmethod
    def of(
        cls,
        terms: Terms,
        tagged: TaggedExcerpts,
        facts: WordFacts,
        alone: Numbers,
        negating: Negating,
    ) -> Self:
        """`alone` has the model's scores for the words."""
        batch, is_negated = tagged.batch, negated_tokens(tagged, negating)
        tokens, sums = _tokens(tagged, facts, alone, is_negated), np.zeros((5, len(terms.names)))
        for length, used, lasts in _uses_in_parts(terms, batch):
            is_plain = ~is_negated[lasts - length + 1]
            used, places = used[is_plain], lasts[is_plain] - np.arange(length)[:, None]
            heads = tokens.heads[places]
            sides = tokens.sides[places[heads.argmax(axis=0), np.arange(len(used))]]
            head = heads.max(axis=0)
            columns = (
                np.ones(len(used)),
                sides != 0,
                head,
                head * sides,
                tokens.is_target[places[0]],
            )
            for total, column in zip(sums, columns, strict=True):
                total += np.bincount(used, np.rint(_STEPS * column), len(total)) / _STEPS
        return cls(*sums)

    def share(self, sums: Numbers, prior: Numbers | float = 0, weight: float = 1) -> Numbers:
        return np.asarray((sums + weight * prior) / (self.counts + weight))
