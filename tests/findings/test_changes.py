"""Comparing two findings files."""

import pytest
from complaints import complaining
from support import refusal, rows, run, write

CHANCES = {"big": 0.15, "small": 0.15, "dear": 0.3, "rude": 0.05, "leak": 0}
LATER = {"big": 0, "small": 0.15, "dear": 0.05, "rude": 0.3, "leak": 0.15}


def counted(name, chances, seed, *flags):
    texts = (text for text, _ in complaining(500, lambda _, kind: chances[kind], seed))
    run("findings", write(f"{name}.txt", "\n".join(texts)), "-o", f"{name}.csv", *flags)
    return f"{name}.csv"


@pytest.mark.parametrize("flags", [[], ["--codebook", "a.csv"]])
def test_it_says_what_is_new_gone_rising_and_falling(flags):
    found = rows("compare", counted("a", CHANCES, 1), counted("b", LATER, 2, *flags))
    words = {
        "new": "leak",
        "gone": ("big", "large"),
        "rising": "staff",
        "falling": ("expensive", "priced", "costs"),
    }
    assert sorted(row["change"] for row in found) == sorted(words)
    for row in found:
        own = words[row["change"]]
        assert any(word in row["finding"] for word in ([own] if isinstance(own, str) else own))


def test_chance_is_no_change():
    first = counted("a", CHANCES, 1)
    assert rows("compare", first, counted("b", CHANCES, 2, "--codebook", first)) == []


def test_findings_are_not_compared_with_a_dictionary():
    assert "findings" in refusal(
        "compare", counted("a", CHANCES, 1), write("d.csv", "term,score\nbad,-1\n")
    )
