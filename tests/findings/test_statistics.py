"""What findings cost, whether they rise, and the index of scores."""

import io
import random
from pathlib import Path

import numpy as np
import pytest
from complaints import complaining
from scipy import stats
from support import parse, refusal, rows, run, texts, write, write_csv

import lexicon
from lexicon._analysis.contrasts import Counts
from lexicon._analysis.counting.impact import RATING_STEPS, Regression
from lexicon._base.percentages import told_apart
from lexicon._base.significance import t_quantile


def effects(design, ratings):
    regression = Regression(io.BytesIO())
    for part, own in zip(np.array_split(design, 3), np.array_split(ratings, 3), strict=True):
        whole = np.column_stack([part, np.ones(len(part))])
        regression.add(*np.nonzero(whole), np.rint(own * RATING_STEPS), np.ones(len(own)))
    return regression.effects(design.shape[1])


def test_intervals_cover_the_truth_with_findings_that_go_together():
    rng, truth, covered = np.random.default_rng(0), np.array([-1, -0.4, 0]), []
    for _ in range(200):
        design = rng.random((300, 3)) < [0.2, 0.03, 0.1] + 0.3 * (rng.random((300, 1)) < 0.2)
        sizes, margins = effects(design, 4 + design @ truth + rng.normal(0, 0.5 + design[:, 1]))
        covered.append(np.abs(sizes - truth) < margins)
    assert np.all((np.mean(covered, axis=0) > 0.92) & (np.mean(covered, axis=0) < 0.995))


def test_findings_that_always_stand_together_get_no_impact():
    design = (np.random.default_rng(0).random((99, 2)) < 0.3)[:, [0, 0, 1]]
    assert np.isnan(effects(design, 5.0 - design.sum(axis=1)).sizes).tolist() == [True, True, False]


def test_impact_is_the_rise_of_the_mean_without_the_complaint():
    documents = list(complaining(400))
    stars = [5 - 2 * ("rude" in kinds) - ("leak" in kinds) for _, kinds in documents]
    cells = [[s, text] for s, (text, _) in zip(stars, documents, strict=True)] + [
        ["", "Rude staff!"]
    ]
    found = rows(
        "findings", write_csv("a.csv", ["stars", "text"], cells), "--label-column", "stars"
    )
    (rude,) = (row for row in found if "rude" in row["finding"])
    own = [s for s, (_, kinds) in zip(stars, documents, strict=True) if "rude" in kinds]
    assert (float(rude["rating"]), float(rude["impact"])) == pytest.approx(
        (np.mean(own), 2 * len(own) / 400), abs=1e-3
    )
    assert int(rude["documents"]) == len(own) + 1


def test_a_climbing_complaint_is_rising_and_the_others_are_not():
    documents = complaining(2400, lambda n, kind: 0.01 * (n % 12 + 1) if kind == "leak" else 0.1)
    cells = ([f"2024-{i % 12 + 1:02}-03", text] for i, (text, _) in enumerate(documents))
    result = run(
        "findings", write_csv("a.csv", ["day", "text"], cells), "--by", "day", "--period", "month"
    )
    moving = [(row["finding"], row["trend"]) for row in parse(result.stdout) if row["trend"]]
    assert (len(moving), "leak" in moving[0][0], moving[0][1]) == (12, True, "rising")
    assert "rising, from" in result.stderr


@pytest.mark.parametrize("says_more", [True, False], ids=["more said", "more padding"])
def test_documents_that_only_grow_longer_give_no_trend_or_difference(says_more):
    rng, alarms = np.random.default_rng(0), 0
    for _ in range(40):
        months = rng.integers(12, size=3000)
        lengths = rng.poisson(10 + 2.5 * months) + 1
        has = rng.random((3000, 20)) < 0.004 * (lengths[:, None] if says_more else 20)
        strata, (sizes, hits, by_stratum) = (
            (3 * np.log2(lengths)).astype(int),
            np.zeros((3, 36, 36), int),
        )
        np.add.at(sizes, (months, strata), 1)
        np.add.at(hits[:, :20], months, has)
        np.add.at(by_stratum[:, :20], strata, has)
        counts = Counts(sizes[:12], hits[:12, :20], by_stratum[:, :20])
        alarms += (
            bool(counts.courses(np.arange(12.0), differ := counts.differences())) or differ.any()
        )
    assert alarms <= 3


@pytest.mark.parametrize("flags", [[], ["--dictionary", "d.csv"]], ids=["model", "dictionary"])
def test_the_index_sums_up_the_scores(flags):
    write("d.csv", "great,2\nawful,-2\n")
    rng = random.Random(0)
    cells = [[f"{rng.randint(13, 28)}/{rng.randint(1, 3)}/2024", text] for text in texts(90)]
    corpus, by = write_csv("a.csv", ["day", "text"], cells), ["--by", "day", "--period", "month"]
    scores = rows("score", corpus, *flags, *by, "--summary", "s.csv")
    index = parse(Path("s.csv").read_text("utf-8"))
    assert ",".join(index[0]) == "group,documents,mean,ci_low,ci_high,positive,neutral,negative"
    for month, row in enumerate(index, 1):
        own = [s for s, (day, _) in zip(scores, cells, strict=True) if f"/{month}/" in day]
        values, sides = (
            [float(s["score"] or 0) for s in own],
            [s["polarity"] or "neutral" for s in own],
        )
        bounds = stats.t.interval(0.95, len(own) - 1, np.mean(values), stats.sem(values))
        shares = (sides.count(side) / len(own) for side in ("positive", "neutral", "negative"))
        assert row.pop("group") == f"2024-0{month}"
        assert [*map(float, row.values())] == pytest.approx(
            [len(own), np.mean(values), *bounds, *shares], abs=1e-3
        )
    assert "--summary" in refusal("score", corpus, *by)
    assert [g.documents for g in lexicon.score(["Good", "", "Bad"], by=[*"AAB"]).summary] == [1, 1]


def test_students_quantiles():
    freedoms = [1, 2, 5, 6, 9, 30, 5000]
    assert [*map(t_quantile, freedoms)] == pytest.approx(stats.t.ppf(0.975, freedoms), abs=2e-3)


@pytest.mark.parametrize("shares", [(0.041, 0.044), (0.1204, 0.1196), (0.1, 0.0996), (0, 0.0004)])
def test_shares_that_differ_never_read_alike(shares):
    one, other = (float(shown[:-1]) for shown in told_apart(*shares))
    assert (one - other) * (shares[0] - shares[1]) > 0
