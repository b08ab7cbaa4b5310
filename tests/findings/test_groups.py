import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control, fisher_exact
from stays import stays
from support import run, write_csv

import lexicon
from lexicon._base.significance import discoveries, shares_p

TEXTS = stays(900)
PLANTED = " The shower was broken and mouldy, and the bathroom smelled terrible."


def test_a_planted_complaint_is_found_and_named_and_the_dictionary_stays_whole():
    rng = random.Random(0)
    groups = [rng.choice("ABCD") for _ in TEXTS]
    texts = [
        t + PLANTED * (g == "C" and rng.random() < 0.4) for t, g in zip(TEXTS, groups, strict=True)
    ]
    path = write_csv("a.csv", ["shop", "text"], zip(groups, texts, strict=True))
    found = lexicon.themes(path, by="shop", themes=3)
    (higher,) = [row for row in found if row.differs == "higher"]
    assert (higher.group, "bathroom" in higher.terms) == ("C", True)
    assert higher.ci_low < higher.complaint_share < higher.ci_high
    assert {each.group for each in found.group_terms} == {"C"}
    assert "mouldy" in " ".join(each.term for each in found.group_terms)
    result = run("build", path, "--by", "shop", "--groups", "g.csv")
    assert result.stdout == run("build", path).stdout
    assert "more often says" in result.stderr


def test_random_groups_seldom_differ():
    dictionary, hits = lexicon.build(TEXTS), 0
    for seed in range(10):
        groups = random.Random(seed).choices("ABCDEF", k=len(TEXTS))
        found = lexicon.themes(TEXTS, by=groups, dictionary=dictionary)
        hits += bool(found.group_terms) or any(row.differs for row in found)
    assert hits <= 1


@given(st.integers(1, 300), st.integers(1, 300), st.floats(0, 1), st.floats(0, 1))
def test_the_test_of_two_shares_is_fishers(size, rest, one, other):
    for scale in (1, 50):
        here, elsewhere = round(scale * size * one), round(scale * rest * other)
        table = [[here, scale * size - here], [elsewhere, scale * rest - elsewhere]]
        (p,) = shares_p([here], scale * size, [elsewhere], scale * rest)
        assert p == pytest.approx(fisher_exact(table).pvalue, rel=1e-6, abs=1e-200)


@given(st.lists(st.floats(0, 0.2), min_size=1))
def test_discoveries_are_benjamini_and_hochbergs(p):
    rate = 0.0512345
    assert (
        discoveries(np.array(p), rate=rate).tolist()
        == (false_discovery_control(p) <= rate).tolist()
    )
