import random

import pytest
from support import INPUTS, refusal, rows, write_csv

import lexicon

TEXTS = ["The showers are cold.", "The lockers are broken.", "The trainers are helpful."]


def drawn(seed, count, weight):
    rng = random.Random(seed)
    kinds = rng.choices(range(3), [3, 2, 5], k=count)
    stars = [min(max(2 + kind + rng.randint(-1, 1), 1), 5) for kind in kinds]
    return (
        [TEXTS[kind] for kind in kinds],
        stars,
        [weight(rng) for _ in kinds],
        rng.choices("AB", k=count),
    )


def test_shares_are_weighted_and_counts_are_not():
    found = rows("findings", INPUTS / "surveys/weights.csv", "--weight-column", "weight")
    assert {(r["documents"], float(r["share"])) for r in found} == {("15", 0.75), ("30", 0.25)}


def test_whole_weights_give_what_repeated_rows_do():
    *columns, weights, groups = drawn(0, 200, lambda rng: rng.randint(0, 4))
    texts, stars, repeated_groups = (
        [x for x, w in zip(c, weights, strict=True) for _ in range(w)] for c in (*columns, groups)
    )
    results = []
    for given, labels, by, how in (
        (*columns, groups, {"weights": weights}),
        (texts, stars, repeated_groups, {}),
    ):
        found = lexicon.findings(given, labels=labels, by=by, **how)
        index = lexicon.score(given, by=by, **how).summary
        coded = lexicon.score(given, categories=["showers", "lockers"], by=by, **how).summary
        results.append(
            [
                sorted((f.group, f.share, f.rating) for f in found),
                [(g.group, g.mean, g.positive) for g in index],
                [(c.category, c.group, c.share) for c in coded],
            ]
        )
    assert results[0] == results[1]


def test_an_impact_is_that_of_repeated_rows():
    texts, stars, weights, _ = drawn(1, 200, lambda rng: rng.randint(1, 4))
    texts = [text.replace(TEXTS[2], "We came in May.") for text in texts]
    repeated = [
        [x for x, w in zip(c, weights, strict=True) for _ in range(w)] for c in (texts, stars)
    ]
    ours, theirs = (
        lexicon.findings(texts, labels=stars, weights=weights),
        lexicon.findings(repeated[0], labels=repeated[1]),
    )
    assert sorted(f.impact for f in ours) == pytest.approx(
        sorted(f.impact for f in theirs), abs=2e-4
    )
    assert min(f.impact_high - f.impact_low for f in ours) > min(
        f.impact_high - f.impact_low for f in theirs
    )


def test_intervals_agree_with_a_survey_librarys():
    """The figures are those of samplics' TaylorEstimator for the same texts and weights."""
    texts, _, weights, _ = drawn(2, 1000, lambda rng: rng.lognormvariate(0, 0.6))
    (found,) = (f for f in lexicon.findings(texts, weights=weights) if "shower" in f.finding)
    assert found.share == pytest.approx(0.2773, abs=1e-4)
    assert (found.ci_low, found.ci_high) == pytest.approx((0.2453, 0.3117), abs=0.004)


def test_a_few_heavy_rows_make_no_difference_between_groups():
    texts = TEXTS[:1] * 3 + TEXTS[2:] * 197
    found = lexicon.findings(texts, by=["A"] * 100 + ["B"] * 100, weights=[60] * 3 + [1] * 197)
    assert max(f.share for f in found if "shower" in f.finding) > 0.6
    assert max(f.ci_high - f.ci_low for f in found) > 0.5


@pytest.mark.parametrize("weight", ["", "-1", "heavy", "nan", "inf"])
def test_a_bad_weight_is_refused_with_its_row(weight):
    path = write_csv("a.csv", ["text", "w"], [[TEXTS[0], "1,5"], [TEXTS[1], weight]])
    for words in (
        ["findings"],
        ["score", "--categories", "emotions"],
        ["score", "--by", "w", "--summary", "s.csv"],
    ):
        assert "a.csv, line 3" in refusal(*words, path, "--weight-column", "w")
