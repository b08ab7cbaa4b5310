import json

import numpy as np
import pytest
from stays import stays
from support import rows, run, write, write_csv

import lexicon
from lexicon._evaluation.metrics import paired_test


def test_two_draws_of_one_corpus_have_no_real_difference():
    for name, seed in (("a.csv", 1), ("b.csv", 2)):
        lexicon.build([*stays(400, seed), *[f"A nice lamp{seed}"] * 5], output=name)
    assert rows("compare", "a.csv", "b.csv") == []
    doubtful = {
        row["term"]: row["significant"] for row in rows("compare", "a.csv", "b.csv", "--all")
    }
    assert doubtful["lamp1"] == "no"


def test_a_change_in_usage_is_listed():
    before, after = (lexicon.build(stays(800, 1, complaints)) for complaints in (0.1, 0.8))
    changes = {change.term: change for change in lexicon.compare(before, after).changes}
    assert (changes["rude"].usage, changes["friendly"].usage) == ("more", "less")
    assert changes["rude"].share_b == pytest.approx(after["rude"].documents / 800, abs=0.01)
    assert "breakfast" not in changes


def test_the_paired_test_keeps_its_level_and_sees_a_small_lead():
    rng, positive = np.random.default_rng(0), np.arange(300) % 2 == 0

    def p(lead):
        shared = 2.0 * positive - 1 + rng.normal(0, 2, 300)
        ours, theirs = shared + rng.normal(0, 0.3, (2, 300))
        return paired_test(ours + lead * positive, theirs, positive)["auc_p"]

    assert np.mean([p(0) < 0.05 for _ in range(400)]) == pytest.approx(0.05, abs=0.03)
    assert p(0.4) < 0.001


def test_evaluate_against_another_and_for_stability():
    texts = stays(400)
    path = write_csv(
        "a.csv", ["label", "text"], [("neg" if "rude" in t else "pos", t) for t in texts]
    )
    ours, theirs = write("d.csv", "rude,-9\nthe,0.1\n"), write("e.csv", "stale,-1\n")
    found = json.loads(
        run("evaluate", path, "--dictionary", ours, "--against", theirs, "--json").stdout
    )
    assert found["against"]["auc_difference"] == pytest.approx(
        found["auc"] - found["against"]["auc"]
    )
    assert found["against"]["auc_p"] < 0.001
    assert "Our lead" in run("evaluate", path, "--dictionary", ours, "--against", theirs).stdout
    assert (
        "the same sign" in run("evaluate", write("a.txt", "\n".join(texts)), "--stability").stdout
    )
    assert lexicon.evaluate(texts, stability=True).stability.same_sign > 0.95


def test_a_phrase_with_few_uses_does_not_differ_by_the_interval_of_its_words():
    def differing(term):
        for name, row in (("a", "1.2,positive,1.0,1.4,9"), ("b", "0.4,positive,0.2,0.6,9")):
            write(f"{name}.csv", f"term,score,polarity,ci_low,ci_high,documents\n{term},{row}\n")
        return len(lexicon.compare("a.csv", "b.csv").to_frame())

    assert (differing("views"), differing("good views")) == (1, 0)


def test_a_change_of_sign_is_filed_as_that_though_usage_changes_too():
    def entry(score):
        side = "positive" if score > 0 else "negative"
        return lexicon.Entry(1, "close", score, side, score - 0.3, score + 0.3, 20)

    assert lexicon.Change("close", entry(-0.4), entry(0.4), usage="more").kind == "sign"
