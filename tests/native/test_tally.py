"""Matching and counting against plain Python twins."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from lexicon import _native
from lexicon._base.arrays import offsets_of
from lexicon._terms.counting.tallies import common_counters

WORDS = ["a", "b", "a long word", "a long work"]
EDGES = st.lists(st.sampled_from([0x11, 0x11, 0x02, 0x21, 0]), min_size=3, max_size=4)
TOKEN = st.tuples(st.integers(0, 3), st.sampled_from([0, 0, 0, 1]), st.integers(-3000, 3000))
DOCUMENTS = st.lists(st.lists(TOKEN, max_size=12), min_size=1, max_size=6)
TERMS = st.lists(
    st.lists(st.integers(0, 3), min_size=1, max_size=3).map(tuple), min_size=1, unique=True
)


def arrays(documents):
    tokens = [
        (w, clause or p == 0, score) for d in documents for p, (w, clause, score) in enumerate(d)
    ]
    return *np.array(tokens, int).reshape(-1, 3).T, offsets_of(list(map(len, documents)))


def scored(documents):
    return _native.ScoredTokens(
        *arrays(documents), np.array([[1, len(d), 7, 9] for d in documents])
    )


def runs_in(document, length):
    for p in range(len(document) - length + 1):
        run = document[p : p + length]
        if not any(clause for _, clause, _ in run[1:]):
            yield p, tuple(word for word, _, _ in run), sum(score for _, _, score in run)


def longest_matches(document, terms):
    found = {
        p: (words, score)
        for n in (1, 2, 3)
        for p, words, score in runs_in(document, n)
        if words in terms
    }
    p = 0
    while p < len(document):
        if p in found:
            yield found[p]
        p += len(found[p][0]) if p in found else 1


def sums_twin(documents, find):
    sums = defaultdict(lambda: np.zeros(8, int))
    for document in documents:
        uses = defaultdict(list)
        for key, score in find(document):
            uses[key].append(score)
        for key, scores in uses.items():
            mean = int(sum(scores) / len(scores))
            sums[key] += [1, len(scores), mean, mean**2, 1, len(document), 7, 9]
    return {key: row.tolist() for key, row in sums.items()}


@given(DOCUMENTS, TERMS)
def test_the_longest_match_counts_and_its_words_do_not(documents, terms):
    matcher = _native.Matcher(4, np.concatenate(terms), offsets_of(list(map(len, terms))))
    tally = _native.TermTally(len(terms))
    tally.add(scored(documents), matcher)
    found = {term: row for term, row in zip(terms, tally.sums().tolist(), strict=True) if row[0]}
    assert found == sums_twin(documents, lambda document: longest_matches(document, terms))

    words, clauses, _, offsets = arrays(documents)
    roles = np.zeros(len(terms), np.uint8)
    totals, _, counts = matcher.totals(words, clauses, offsets, np.arange(len(terms)), roles)
    matched = [[terms.index(term) for term, _ in longest_matches(d, terms)] for d in documents]
    assert (totals.tolist(), counts.tolist()) == (list(map(sum, matched)), list(map(len, matched)))


@given(DOCUMENTS, st.integers(1, 3))
def test_spilled_runs_merge_to_exact_sums(documents, min_documents):
    counts, runs = _native.SpillingTally(), [Path(f"run{i}") for i in range(len(documents))]
    for document, run in zip(documents, runs, strict=True):
        counts.add_words(
            scored([document]), _native.WordTable(WORDS[:2]), _native.WordTable(WORDS[2:])
        )
        counts.spill(run)
    size = _native.merge_runs(runs, "merged", min_documents)
    keys, sums = _native.read_run("merged", b"\n")
    expected = sums_twin(
        documents, lambda document: [(WORDS[word], score) for word, _, score in document]
    )
    assert size == len(sums)
    assert dict(zip(keys.decode().splitlines(), sums.tolist(), strict=True)) == {
        word: row for word, row in expected.items() if row[0] >= min_documents
    }


def sketched(parts, longest, edges, size):
    for number, documents in enumerate(parts):
        counters = _native.new_sketch(size)
        _native.sketch_phrases(scored(documents), longest, edges, counters)
        counters.tofile(str(number))
    return [Path(str(number)) for number in range(len(parts))]


@given(DOCUMENTS, st.integers(2, 3), EDGES, st.sampled_from([64, 1024]), st.integers(1, 3))
@example([[(p % 3, 0, p) for p in range(1000)]] * 2, 3, [0x11] * 4, 64, 2)  # Past a block.
def test_the_sketch_never_loses_a_common_phrase(documents, longest, edges, size, min_documents):
    given = np.array([*edges, 0], np.uint8)
    sketches, counts = (
        sketched([[d] for d in documents], longest, given, size),
        _native.SpillingTally(),
    )
    counts.add_phrases(scored(documents), longest, given, common_counters(sketches, min_documents))
    counts.spill("run")
    _native.merge_runs([Path("run")], "merged", min_documents)
    keys, sums = _native.read_run("merged", b"")

    def phrases(document):
        for n in range(2, longest + 1):
            for _, words, score in runs_in(document, n):
                kinds = 15 if n == 2 else 1
                if max(words) >= len(edges) or not edges[words[0]] & edges[words[-1]] >> 4 & kinds:
                    continue
                yield (
                    sum(
                        word + 1 << i * _native.PHRASE_WORD_BITS
                        for i, word in enumerate(words[::-1])
                    ),
                    score,
                )

    expected = {
        key: row for key, row in sums_twin(documents, phrases).items() if row[0] >= min_documents
    }
    assert dict(zip(np.frombuffer(keys, np.int64).tolist(), sums.tolist(), strict=True)) == expected
