"""The themes that a chunk's documents speak of, and what they say of each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Ids, Integers, Numbers, firsts_of, offsets_of, places_in, rows_of
from lexicon._dictionary.matching import Matches
from lexicon._findings.evidence.said import Said
from lexicon._findings.themes.codebook import ThemeCodebook
from lexicon._model.scoped import divisors
from lexicon._opinions.spans import Opinions

_STRONGEST, _OF_A_TERM, _CLEAR_COMPLAINT = 4.0, 2.0, 3.0  # The scores of opinions.
_CLEAR_SENTENCE, _OF_A_SENTENCE = 0.35, 2.0
_FARTHEST = 25  # From an opinion to a mention that is neither its target nor its own word.
_JUDGED = 4.0  # What a theme gains towards being the main one, by having an opinion.


class Mentions(NamedTuple):
    """Each use of a term that has a theme, in the order of the text."""

    rows: Integers
    terms: Ids
    starts: Integers
    ends: Integers

    def within(self, starts: Ids, ends: Ids, weights: Numbers) -> Integers:
        """For each span, the surest mention that overlaps it, or -1."""
        firsts = np.searchsorted(self.ends, starts, "right")
        counts = (np.searchsorted(self.starts, ends) - firsts).clip(0)
        places, best = places_in(firsts, counts), np.full(len(starts), -1)
        order = np.lexsort([weights[self.terms[places]], rows_of(offsets_of(counts))])
        best[counts > 0] = places[order][counts.cumsum()[counts > 0] - 1]
        return best


class DocumentThemes(NamedTuple):
    """Each theme of each document, its main theme first."""

    rows: Integers
    themes: Integers
    sides: NDArray[np.int8]


def mentions_in(said: Said, found: Matches, codebook: ThemeCodebook) -> Mentions:
    themed = codebook.themes[found.terms] >= 0
    terms, starts = found.terms[themed], found.positions[themed]
    rows = np.searchsorted(said.chunk.offsets, starts, "right") - 1
    return Mentions(rows, terms, starts, starts + np.diff(codebook.index.offsets)[terms])


def with_term_opinions(said: Said, found: Matches, codebook: ThemeCodebook) -> Opinions:
    """A dictionary's polar term is an opinion too, in a sentence where the tagger saw none. One
    that the user pinned is one anywhere, and decides the side."""
    polar = Matches._make(column[codebook.index.is_polar[found.terms]] for column in found)
    starts, scores = polar.positions, _OF_A_TERM * np.sign(polar.scores)
    ends = starts + np.diff(codebook.index.offsets)[polar.terms]
    stated = Opinions.without_targets(starts, ends, scores)
    if not codebook.is_sentiment:
        return stated
    tagged, is_pinned = said.opinions, codebook.is_pinned[polar.terms]
    pinned = stated.where(is_pinned)
    pins = pinned.covering(tagged.starts, tagged.ends)
    sides = np.where(pins < 0, tagged.scores, np.append(pinned.scores, 0)[pins])
    tagged = tagged._replace(scores=sides.astype(np.float32))
    is_alone = tagged.covering(*said.sentences(starts)) < 0
    return tagged.joined(
        stated.where(np.where(is_pinned, tagged.covering(starts, ends) < 0, is_alone))
    )


def with_implied_opinions(said: Said, opinions: Opinions) -> Opinions:
    """A sentence that the model reads clearly on a side has such an opinion, though the tagger
    marked none. It stands at the strongest word."""
    starts = said.sentence_starts[:-1]
    ends, scores = said.sentence_starts[1:], said.chunk.scores.astype(np.int64)
    if not len(starts):
        return opinions
    logits = said.model_scores(starts, ends) / divisors(ends - starts)
    is_implied, holders = (
        np.abs(logits) > _CLEAR_SENTENCE,
        np.searchsorted(ends, opinions.starts, "right"),
    )
    is_implied[holders[opinions.scores * logits[holders] > 0]] = False
    strengths = scores * np.repeat(np.sign(logits).astype(np.int64), ends - starts)
    peaks = (
        np.maximum.reduceat(strengths << 32 | np.arange(len(scores)), starts)[is_implied]
        & 0xFFFFFFFF
    )
    implied = Opinions.without_targets(peaks, peaks + 1, _OF_A_SENTENCE * logits[is_implied])
    return opinions.joined(implied._replace(certainties=implied.certainties * 0))


def _nearest(opinions: Opinions, mentions: Mentions, among: Integers, said: Said) -> Integers:
    """In each opinion's sentence, or -1."""
    if not len(among):
        return np.full(len(opinions.starts), -1)
    (first, last), after = (
        said.sentences(opinions.starts),
        np.searchsorted(mentions.starts[among], opinions.starts),
    )
    near = among[np.stack([after - 1, after]).clip(0, len(among) - 1)]
    gaps = np.maximum(mentions.starts[near] - opinions.ends, opinions.starts - mentions.ends[near])
    gaps[(mentions.starts[near] < first) | (mentions.starts[near] >= last)] = _FARTHEST
    nearest = np.take_along_axis(near, gaps.argmin(axis=0)[None], 0)[0]
    return np.where(gaps.min(axis=0) < _FARTHEST, nearest, -1)


def mentions_meant(
    opinions: Opinions, mentions: Mentions, said: Said, codebook: ThemeCodebook
) -> Integers:
    """For each opinion, the mention that it is about, or -1: in its target, or else among its own
    words, or else the nearest in its sentence that no other opinion is about."""
    meant = mentions.within(opinions.target_starts, opinions.target_ends, codebook.weights)
    own = mentions.within(opinions.starts, opinions.ends, codebook.weights)
    meant = np.where(meant < 0, own, meant)
    free = np.setdiff1d(np.arange(len(mentions.rows)), np.append(meant, own))
    meant = np.where(meant < 0, _nearest(opinions, mentions, free, said), meant)
    implied = _nearest(opinions, mentions, np.arange(len(mentions.rows)), said)
    return np.where((meant < 0) & (opinions.certainties == 0), implied, meant)


def document_themes_of(
    mentions: Mentions, meant: Integers, scores: NDArray[np.float32], codebook: ThemeCodebook
) -> DocumentThemes:
    """A theme's side is that of the opinions about it, taken together. But praise of one of its
    targets does not cancel a clear complaint of another."""
    count, steps = max(len(codebook.names), 1), np.rint(64 * scores.clip(-_STRONGEST, _STRONGEST))
    keys = mentions.rows * count + codebook.themes[mentions.terms]
    order = np.argsort(keys, kind="stable")
    firsts, weights = firsts_of(keys[order]), codebook.weights[mentions.terms[order]]
    rows, themes = np.divmod(keys[order[firsts]], count)
    if not len(rows):
        return DocumentThemes(rows, themes, np.zeros(0, np.int8))
    of_mentions = np.bincount(meant[meant >= 0], steps[meant >= 0], len(keys))
    sides = np.sign(np.add.reduceat(of_mentions[order], firsts)).astype(np.int8)
    if codebook.is_sentiment:
        sides[np.minimum.reduceat(of_mentions[order], firsts) <= -64 * _CLEAR_COMPLAINT] = -1
    standing = np.round(np.add.reduceat(weights, firsts), 6) + _JUDGED * (sides != 0)
    ranked = np.lexsort((order[firsts], -standing, rows))
    return DocumentThemes(rows[ranked], themes[ranked], sides[ranked])
