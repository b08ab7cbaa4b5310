"""A ranked dictionary for each category, from a corpus's own words and phrases."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Floats, Integers, Numbers, Truths, offsets_of, rows_of, sigmoid
from lexicon._grouping.categories.coders import Fitted, Scheme
from lexicon._grouping.categories.described import frame_text
from lexicon._grouping.categories.emotions import people_among
from lexicon._model.tokenizer import Batch, ids_of
from lexicon._spool.sample import among
from lexicon._statements.clauses import Clauses
from lexicon._terms.job import Vocabulary
from lexicon._terms.kinds import Kind


@dataclass(frozen=True)
class TermSettings:
    meanings: float = 0.5  # The weight of the words' own meanings, beside the statements' vectors.
    nearest: float = 0.3  # The weight of the nearest example, beside that of their mean.
    feedback: int = 20  # So many of the best words then join the examples,
    of_feedback: float = 0.4  # with this weight.
    common: float = 0.02  # What a term gains for each doubling of its documents.
    association: float = 0.03  # What it gains for each unit of log-odds with the category's texts.
    of_codes: float = 0.15  # The same, where people have coded them.
    name: float = 0.15  # What a name loses.
    least: float = 0.45
    least_of_an_emotion: float = 0.5
    phrase_gain: float = 0.02  # A phrase must beat each of its words by this.
    most: int = 300


TERMS = TermSettings()
_COMMON = 100  # Documents. More make a term no better.


class Ranking(NamedTuple):
    terms: Integers  # Places in the vocabulary, the best first.
    scores: Numbers


def _term_text(vocabulary: Vocabulary, scheme: Scheme, is_foreign: bool) -> Clauses:
    """Each term as a document."""
    known, terms = scheme.model.file.vocabulary, vocabulary.terms
    ids, new_words = ids_of(terms.words, known)
    batch = Batch.of_terms(ids[terms.places], terms.offsets, new_words, len(known))
    return Clauses(batch, scheme.model, np.full(len(terms.names), is_foreign))


def _unit(vectors: Numbers | Floats) -> Numbers:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9))


def _nearness(vocabulary: Vocabulary, scheme: Scheme, text: Clauses, may_lead: Truths) -> Numbers:
    """[term, category]: the cosine with the frame's words, widened by the corpus's nearest ones
    (Rocchio's feedback)."""
    facts, terms, count = vocabulary.known.facts, vocabulary.terms, len(scheme.frame.names)
    parts = frame_text(scheme.frame, scheme.model)[1]
    owners = rows_of(offsets_of([len(category.parts) for category in scheme.frame.categories]))
    centre = text.document_vectors[: len(terms.words)].mean(axis=0)
    own, theirs = (_unit(each.document_vectors - centre) for each in (text, parts))
    if facts.is_english and not parts.is_foreign.any():  # Those of other languages are too rough.
        of_words = np.pad(facts.meanings, [(0, len(terms.words) - len(facts.meanings)), (0, 0)])
        tables = of_words, facts.meanings_of(parts.words.spelled)
        both = []
        for vectors, table, each, places in zip(
            (own, theirs), tables, (text, parts), (terms.places, parts.words.places), strict=True
        ):
            weights = np.linalg.norm(each.words.vectors.astype(np.float32), axis=1)[
                each.words.places
            ]
            sums = _native.sparse_product(
                places, weights, each.batch.offsets, table.astype(np.float32)
            )
            both.append(
                _unit(
                    np.hstack(
                        [(1 - TERMS.meanings) ** 0.5 * vectors, TERMS.meanings**0.5 * _unit(sums)]
                    )
                )
            )
        own, theirs = both
    theirs *= parts.is_read[:, None]
    means = _unit(np.eye(count)[owners].T @ theirs)
    leading = np.argsort(-(own @ means.T) * may_lead[:, None], axis=0, kind="stable")[
        : TERMS.feedback
    ]
    # Only what is near draws a category: the corpus may have no word for it.
    pulls = (np.einsum("fcd,cd->fc", own[leading], means) > TERMS.least)[..., None] * own[leading]
    means = _unit(means + TERMS.of_feedback * 2 * pulls.mean(axis=0))
    nearest = np.column_stack([(own @ theirs[owners == n].T).max(axis=1) for n in range(count)])
    return np.asarray((1 - TERMS.nearest) * own @ means.T + TERMS.nearest * nearest)


def _associations(vocabulary: Vocabulary, sample: Clauses, has: Truths) -> Numbers:
    """[word, category]: how much likelier a word's documents are to have it, as a shrunk
    log-ratio."""
    size = len(vocabulary.terms.words)
    ids = among(sample.batch, vocabulary.terms.words, sample.model.file.vocabulary).ids
    pairs = np.unique((ids.astype(np.int64) << 32 | rows_of(sample.batch.offsets))[ids >= 0])
    offsets, rows = (
        np.searchsorted(pairs >> 32, np.arange(size + 1)),
        (pairs & 0xFFFFFFFF).astype(np.int32),
    )
    hits = _native.sparse_product(
        rows, np.ones(len(rows), np.float32), offsets, has.astype(np.float32)
    )
    expected = np.diff(offsets)[:, None] * has[rows].mean(axis=0)
    return np.asarray(np.log((hits + 2) / (expected + 2)))


def rankings(
    vocabulary: Vocabulary, scheme: Scheme, fitted: Fitted, sample: list[str]
) -> list[Ranking]:
    """For each category. A term stands under its best category alone."""
    terms, known, described = vocabulary.terms, vocabulary.known, vocabulary.described
    text, firsts = _term_text(vocabulary, scheme, not known.facts.is_english), terms.offsets[:-1]
    is_word, is_name = np.diff(terms.offsets) == 1, described.kinds == Kind.NAME
    is_kept = np.isin(np.arange(len(is_word)), vocabulary.ranked.rows) & text.is_read
    is_kept &= ~(is_word & (known.negating.before | known.negating.after)[terms.places[firsts]])
    if scheme.frame.is_emotions:
        scores, least = sigmoid(fitted.logits(text) - 1), TERMS.least_of_an_emotion
        is_barred = known.people.is_other | known.people.is_speaker
        is_barred = (is_barred | known.negating.before | known.negating.after)[
            terms.places
        ] | people_among(text)
        is_kept &= ~is_name & ~known.facts.is_function_word[terms.places[firsts]]
        is_kept &= ~np.logical_or.reduceat(is_barred, firsts)
    else:
        scores, least = (
            _nearness(vocabulary, scheme, text, is_kept & is_word & ~is_name),
            TERMS.least,
        )
    read = Clauses.of(scheme.coded.texts if scheme.coded else sample, scheme.model)
    has = scheme.coded.codes if scheme.coded else fitted.logits(read) >= 0
    ratios = np.minimum.reduceat(_associations(vocabulary, read, has)[terms.places], firsts)
    scores = scores + (TERMS.of_codes if scheme.coded else TERMS.association) * ratios
    gains = scores - np.maximum.reduceat(scores[terms.places], firsts)
    is_kept &= is_word | (gains[np.arange(len(scores)), scores.argmax(axis=1)] > TERMS.phrase_gain)
    scores += (
        TERMS.common * np.log2(described.documents.clip(1, _COMMON) / _COMMON)
        - TERMS.name * is_name
    )[:, None]
    places = {name.casefold(): i for i, name in enumerate(vocabulary.ranked.names.tolist())}
    found, is_best = [], (scores == scores.max(axis=1, keepdims=True)) & is_kept[:, None]
    for column, is_own, category in zip(scores.T, is_best.T, scheme.frame.categories, strict=True):
        seeds = [places[seed] for seed in map(str.casefold, category.examples) if seed in places]
        own = np.where(is_own, column.clip(0, 0.99), 0).round(3)
        own[np.intersect1d(np.array(seeds, int), vocabulary.ranked.rows)] = 1
        order = np.argsort(-own, kind="stable")[: TERMS.most]
        order = order[own[order] >= least]
        found.append(Ranking(order, own[order]))
    return found
