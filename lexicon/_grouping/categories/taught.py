"""Coding as people have coded some texts: kernel ridge regression over TF-IDF, the documents'
vectors and what the frame alone makes of them. Its leave-one-out scores come in closed form, and
give the cut-offs and the cross-validation."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Floats, Ids, Numbers, Offsets, Truths, rows_of, sigmoid
from lexicon._model.tokenizer import Punctuation
from lexicon._native import cosines
from lexicon._statements.clauses import Clauses
from lexicon._statements.vectors import Directions, directions_of
from lexicon._terms.families import stems_of


@dataclass(frozen=True)
class TaughtSettings:
    penalty: float = 1.0
    bigrams: float = 0.6  # Their weight beside words.
    vectors: float = 2.0  # The weight of the radial kernel on documents' vectors,
    width: float = 2.0  # and how fast it falls with their cosine.
    evidence: float = 0.15  # The weight of the linear kernel on the frame's evidence,
    prior: float = 0.85  # and what counts of that evidence before any text is coded.
    pooling: float = 10  # With so many texts, a category's cut-off is half its own.
    surplus: float = 0.2  # A coder that misses texts gives a category to up to this share more.


TAUGHT = TaughtSettings()
_MOST_AT_ONCE, _BLOCK = 4000, 512  # More texts are fitted in parts, whose scores are averaged.
_NEARLY_ALL = 0.97


class Coder(Protocol):
    def affinities(self, text: Clauses) -> Floats:
        """[clause, category]: about zero where they have nothing in common, and at most one."""

    def logits(self, text: Clauses) -> Numbers:
        """[document, category]: above zero where the document has it."""


class Prior(Coder, Protocol):
    def evidence(self, text: Clauses) -> Floats:
        """[document, category]: from zero to about one."""


class _Bags(NamedTuple):
    """Each document's distinct stems and pairs of stems, as hashes. Those of pairs are odd."""

    keys: NDArray[np.uint64]
    offsets: Offsets

    @classmethod
    def of(cls, text: Clauses, language: str) -> Self:
        stems = _native.text_hashes(stems_of(text.words.spelled, language))[text.words.places]
        rows, is_pair = rows_of(text.batch.offsets), text.batch.punctuation[1:] == Punctuation.NONE
        pairs = (stems[:-1] * np.uint64(0x9E3779B97F4A7C15) + stems[1:])[is_pair]
        keys = np.append(stems >> 24 & ~np.uint64(1), pairs >> 24 | np.uint64(1))
        placed = np.unique(np.append(rows, rows[1:][is_pair]).astype(np.uint64) << 40 | keys)
        offsets = np.searchsorted(placed >> 40, np.arange(len(text.batch.offsets), dtype=np.uint64))
        return cls(placed & np.uint64((1 << 40) - 1), offsets)


class _Features(NamedTuple):
    """Of some documents."""

    terms: Ids  # A sparse matrix of TF-IDF, row by row.
    values: Floats
    offsets: Offsets
    vectors: Directions
    evidence: Floats

    def times(self, table: Floats) -> Floats:
        return _native.sparse_product(self.terms, self.values, self.offsets, table)

    def where(self, rows: NDArray[np.int64]) -> Self:
        is_kept = np.isin(rows_of(self.offsets), rows)
        offsets = np.append(0, np.diff(self.offsets)[rows].cumsum())
        return type(self)(
            self.terms[is_kept],
            self.values[is_kept],
            offsets,
            self.vectors[rows],
            self.evidence[rows],
        )

    def transposed(self, terms: int, table: Floats) -> Floats:
        """The transpose of the TF-IDF matrix, times a table with a row for each document."""
        order = np.argsort(self.terms, kind="stable")
        offsets = np.searchsorted(self.terms[order], np.arange(terms + 1))
        rows = rows_of(self.offsets)[order].astype(np.int32)
        return _native.sparse_product(rows, self.values[order], offsets, table)


class _Reader(NamedTuple):
    prior: Prior
    language: str
    keys: NDArray[np.uint64]
    rarities: Floats  # The inverse document frequency of each key, and last of any other.
    centre: Numbers

    @classmethod
    def of(cls, prior: Prior, text: Clauses, language: str) -> Self:
        keys, counts = np.unique(_Bags.of(text, language).keys, return_counts=True)
        size = len(text.document_vectors)
        rarities = 1 + np.log((size + 1) / (np.append(counts, 0) + 1), dtype=np.float32)
        centre = text.document_vectors.sum(axis=0, dtype=np.int64) / (size + 10)
        return cls(prior, language, keys, rarities, centre)

    def __call__(self, text: Clauses) -> _Features:
        keys, offsets = _Bags.of(text, self.language)
        terms, rows = np.searchsorted(self.keys, keys), rows_of(offsets)
        terms[np.append(self.keys, np.uint64(0))[terms] != keys] = len(self.keys)
        values = self.rarities[terms] * np.where(keys & 1, TAUGHT.bigrams, 1)
        values *= (terms < len(self.keys)) / np.sqrt(np.bincount(rows, values**2))[rows]
        vectors = directions_of(text.document_vectors - self.centre)
        return _Features(
            terms.astype(np.int32),
            values.astype(np.float32),
            offsets,
            vectors,
            self.prior.evidence(text),
        )


def _radial(these: Directions, those: Directions) -> Floats:
    near = np.minimum(cosines(these, those), 1)
    return np.asarray(TAUGHT.vectors * np.exp(np.float32(TAUGHT.width) * (near - 1)), np.float32)


class _Weights(NamedTuple):
    """For each category."""

    of_terms: Floats
    of_evidence: Numbers
    constant: Numbers
    anchors: Directions  # The coded texts' vectors,
    of_anchors: Numbers  # and their weights.

    @classmethod
    def fitted(cls, own: _Features, codes: Truths, terms: int) -> tuple[Self, Numbers]:
        """Also each text's scores, as they are when it is left out."""
        count = len(codes)
        kernel = _radial(own.vectors, own.vectors) + TAUGHT.evidence * own.evidence @ own.evidence.T
        used, places = np.unique(own.terms, return_inverse=True)
        compact = own._replace(terms=places.astype(np.int32))
        for first in range(0, count, _BLOCK):
            chosen = np.eye(count, min(_BLOCK, count - first), -first, np.float32)
            kernel[:, first : first + _BLOCK] += compact.times(
                compact.transposed(len(used), chosen)
            )
        inverse = np.linalg.inv(kernel + 1 + TAUGHT.penalty * np.eye(count))
        duals = inverse @ (codes - TAUGHT.prior * own.evidence)
        of_evidence = TAUGHT.evidence * own.evidence.T @ duals + TAUGHT.prior * np.eye(
            codes.shape[1]
        )
        of_terms = own.transposed(terms, duals.astype(np.float32))
        weights = cls(of_terms, of_evidence, duals.sum(axis=0), own.vectors, duals)
        return weights, codes - duals / np.diag(inverse)[:, None]

    def scores(self, own: _Features) -> Numbers:
        found = own.times(self.of_terms) + own.evidence @ self.of_evidence + self.constant
        for first in range(0, len(found), _BLOCK):
            block = slice(first, first + _BLOCK)
            found[block] += _radial(own.vectors[block], self.anchors) @ self.of_anchors
        return np.asarray(found)


def _cut_offs(scores: Numbers, codes: Truths) -> Numbers:
    """Those that give each category about as many texts as people did."""
    counts, ranked = codes.sum(axis=0), -np.sort(-scores, axis=0)
    are_first = scores >= np.take_along_axis(ranked, (counts[None] - 1).clip(0), axis=0)
    missed = 1 - (are_first & codes).sum() / max(codes.sum(), 1)
    rate = 1 + min(TAUGHT.surplus, missed)
    at = (rate * counts).astype(int).clip(1, len(scores) - 1)
    own = np.take_along_axis(ranked, np.array([at - 1, at]), axis=0).mean(axis=0)
    shared = np.quantile(scores, 1 - min(rate * codes.mean(), 1)).clip(0.2, 0.6)
    return np.asarray((counts * own + TAUGHT.pooling * shared) / (counts + TAUGHT.pooling))


class _Decision(NamedTuple):
    cut_offs: Numbers
    has_one: bool  # People gave nearly every text a category,
    has_one_at_most: bool  # and hardly any two.
    slope: float = 1.0

    @classmethod
    def of(cls, scores: Numbers, codes: Truths) -> Self:
        given = codes.sum(axis=1)
        has_one, has_few = (np.sum(x) / (len(x) + 1) >= _NEARLY_ALL for x in (given > 0, given < 2))
        plain = cls(_cut_offs(scores, codes), bool(has_one), bool(has_few))
        slopes, signed = np.geomspace(2, 25, 20), plain(scores) * (2 * codes - 1)
        fits = [np.log(sigmoid(slope * signed) + 1e-9).sum() for slope in slopes]
        return plain._replace(slope=float(slopes[np.argmax(fits)]))

    def __call__(self, scores: Numbers) -> Numbers:
        margins = scores - self.cut_offs
        if margins.shape[1] > 1:
            second, best = np.sort(margins)[:, -2:].T[..., None]
            leads = margins - np.where(margins == best, second, best)
            margins = np.maximum(margins, leads) if self.has_one else margins
            margins = np.minimum(margins, leads) if self.has_one_at_most else margins
        return np.asarray(self.slope * margins)


class TaughtCoder(NamedTuple):
    reader: _Reader
    parts: list[_Weights]
    decision: _Decision

    @classmethod
    def of(cls, prior: Prior, text: Clauses, codes: Truths, language: str) -> tuple[Self, Numbers]:
        """Also each coded text's logits, as they are when it is left out."""
        reader, count = _Reader.of(prior, text, language), -(-len(codes) // _MOST_AT_ONCE)
        features, parts, scores = reader(text), [], np.zeros(codes.shape)
        for number in range(count):
            rows = np.arange(number, len(codes), count)
            weights, left_out = _Weights.fitted(
                features.where(rows), codes[rows], len(reader.rarities)
            )
            own = weights.scores(features) if count > 1 else left_out
            own[rows] = left_out
            scores += own / count
            parts.append(weights)
        decision = _Decision.of(scores, codes)
        return cls(reader, parts, decision), decision(scores)

    def logits(self, text: Clauses) -> Numbers:
        features = self.reader(text)
        return self.decision(np.mean([part.scores(features) for part in self.parts], axis=0))

    def affinities(self, text: Clauses) -> Floats:
        """A name may say little, so a clause also goes by the coded texts that are like it."""
        learned = directions_of(
            np.sum([part.of_anchors.T @ part.anchors for part in self.parts], axis=0)
        )
        near = cosines(directions_of(text.vectors - self.reader.centre), learned)
        return np.maximum(near, self.reader.prior.affinities(text))
