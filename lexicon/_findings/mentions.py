"""The themes that a chunk's documents speak of, and what they say of each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Ids, Integers, Numbers, firsts_of
from lexicon._findings.codebook import Codebook
from lexicon._findings.matched import Matched, around
from lexicon._spool.spooled import SpooledChunk

_NEAR, _OF_SENTENCE, _OF_SILENT_SENTENCE = 3, 0.15, 0.6
_OF_DOCUMENT = 0.3
_OPINION, _STRONGEST = 0.2, 5.0


class Mentions(NamedTuple):
    """Each use of a term that has a theme."""

    rows: Integers
    terms: Ids
    opinions: Numbers  # Above zero for praise.
    starts: Integers  # Of its sentence.
    stops: Integers


class DocumentThemes(NamedTuple):
    """Each theme of each document, its main theme first."""

    rows: Integers
    themes: Integers
    sides: NDArray[np.int8]


def mentions_in(chunk: SpooledChunk, clauses: Matched, codebook: Codebook) -> Mentions:
    """What stands near a term, in its clause, counts most; and the rest of its sentence little."""
    found, rows, totals = clauses.found, clauses.rows, clauses.by_clause
    themed = np.flatnonzero(codebook.themes[found.terms] >= 0)
    at = found.positions[themed]
    (first, last), (start, stop) = (
        around(clauses.starts_sentence, at),
        around(clauses.starts_clause, at),
    )
    clause, sentence = (
        totals[stop] - totals[start],
        clauses.by_document[last] - clauses.by_document[first],
    )
    near = totals[np.minimum(at + _NEAR + 1, stop)] - totals[np.maximum(at - _NEAR, start)]
    own, rows, themes = (clause + near) / 2, rows[themed], codebook.themes[found.terms[themed]]
    rest = np.where(np.abs(own) < _OPINION, _OF_SILENT_SENTENCE, _OF_SENTENCE) * (
        totals[last] - totals[first] - clause
    )
    # A sentence on one theme is read as a whole, and so is a document of one sentence.
    changes = np.append(0, (themes[1:] != themes[:-1]).cumsum())
    is_on_one = changes[np.searchsorted(at, first)] == changes[np.searchsorted(at, last) - 1]
    whole = (
        codebook.model_voice
        * (chunk.logits * chunk.opinions)[rows]
        * (last - first)
        / chunk.lengths[rows]
    )
    opinions = np.where(
        is_on_one, sentence + 2 * whole, own + rest + _OF_DOCUMENT * whole.clip(-2, 2)
    )
    opinions = opinions.clip(-_STRONGEST, _STRONGEST)
    return Mentions(rows, found.terms[themed], opinions, first, last)


def sides_of(opinions: Numbers) -> NDArray[np.int8]:
    return np.asarray(np.sign(opinions) * (np.abs(opinions) >= _OPINION), np.int8)


def document_themes_of(mentions: Mentions, codebook: Codebook) -> DocumentThemes:
    count = max(len(codebook.names), 1)
    keys = mentions.rows * count + codebook.themes[mentions.terms]
    order = np.argsort(keys, kind="stable")
    firsts, weights = firsts_of(keys[order]), codebook.weights[mentions.terms[order]]
    rows, themes = np.divmod(keys[order[firsts]], count)
    if not len(rows):
        return DocumentThemes(rows, themes, np.zeros(0, np.int8))
    sides = sides_of(np.add.reduceat(mentions.opinions[order], firsts))
    ranked = np.lexsort((order[firsts], -np.round(np.add.reduceat(weights, firsts), 6), rows))
    return DocumentThemes(rows[ranked], themes[ranked], sides[ranked])
