import json

import pytest
from support import refusal, run, write, write_csv

from lexicon import LexiconError
from lexicon._corpus.values.labels import NEUTRAL, LabelCounts, LabelOptions


def classes(labels, **options):
    counts = LabelCounts.of(labels, [1] * len(labels), lambda row: f"row {row}")
    return counts.resolve(LabelOptions(**options)).classes(labels).tolist()


@pytest.mark.parametrize(
    ("labels", "options", "expected"),
    [
        ("POS|neg| Pos |", {}, [1, -1, 1, 0]),
        ("Positive|NEGATIVE|neutral", {}, [1, -1, NEUTRAL]),
        ("1|0|1.0", {}, [1, -1, 1]),
        ("+1|-1|0", {}, [1, -1, NEUTRAL]),
        ("TRUE|false", {}, [1, -1]),
        ("5|4,5|3|2 stars|1", {}, [1, 1, NEUTRAL, -1, -1]),
        ("5E+00|1.00E+00", {}, [1, -1]),
        ("10|7|6|5|4", {}, [1, 1, NEUTRAL, NEUTRAL, -1]),
        ("9/10|4/5|6 of 10|Rated 2 out of 5|20%", {}, [1, 1, NEUTRAL, -1, -1]),
        ("⭐⭐⭐⭐|★★★½☆|★☆☆☆☆", {}, [1, NEUTRAL, -1]),
        ("Strongly agree|Somewhat unlikely|Not at all satisfied|Fair", {}, [1, -1, -1, NEUTRAL]),
        ("5 - Excellent|3 (Average)|1 = Poor", {}, [1, NEUTRAL, -1]),
        ("5|4|3|2|1|99", {}, [1, 1, NEUTRAL, -1, -1, 0]),
        ("good|bad", {"positive": "bad"}, [-1, 1]),
        ("5|4|2", {"negative_max": 2, "positive_min": 5}, [1, NEUTRAL, -1]),
        ("fresh|Rotten", {"positive": "Fresh"}, [1, -1]),
        ("0|4", {"positive": "4"}, [-1, 1]),
    ],
)
def test_labels_as_users_have_them(labels, options, expected):
    assert classes(labels.split("|"), **options) == expected


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ("fresh|rotten", "`positive`"),
        ("1|2", "`negative_max`"),
        ("pos|pos", "both classes are needed"),
    ],
)
def test_unclear_labels_are_refused(labels, message):
    with pytest.raises(LexiconError, match=message):
        classes(labels.split("|"))


def test_rows_that_are_left_out_are_reported_with_the_reason():
    lines = [[5, "great"], [1, "awful"], [3, "fine"], ["", "nice"], ["Like", "good"], [5, "..."]]
    result = run("evaluate", write_csv("a.csv", ["rating", "text"], lines), "--json")
    assert json.loads(result.stdout)["documents"] == 2
    for reason in ("1 neutral", "1 without a label", "1 without words", "'Like' in a.csv, line 6"):
        assert reason in result.stderr


def test_folders_of_classes_hold_a_document_in_each_file():
    write("set/pos/1.txt", "A great pan.\nI love it.")
    write("set/neg/1.txt", "An awful pan.\n\nIt broke.")
    figures = json.loads(run("evaluate", "set", "--json").stdout)
    assert (figures["documents"], figures["accuracy"]) == (2, 1)


def test_plain_text_has_no_labels():
    assert "no label column" in refusal("evaluate", write("a.txt", "great\nawful\n"))
