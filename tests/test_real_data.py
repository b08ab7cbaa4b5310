"""On public data, where LEXICON_DATA names its folder. docs/benchmarks.md describes the data."""

import gzip
import json
import sys
from statistics import mean
from subprocess import check_output

import pytest
from support import refusal, rows, run

import lexicon

DOMAINS = ("kitchen", "airline", "hotel", "yelp")


@pytest.fixture(scope="module")
def dictionaries(data):
    return {name: lexicon.build(data / "domains" / name / "train.tsv.gz") for name in DOMAINS}


def test_dictionaries_without_labels_are_good(data, dictionaries):
    found = []
    for name, dictionary in dictionaries.items():
        dictionary.save("d.csv")
        folder = data / "domains" / name
        judge = [
            sys.executable,
            data.parent / "judge.py",
            "d.csv",
            "--gold",
            data / "gold/huliu.tsv",
        ]
        judge += ["--corpus", folder / "train.tsv.gz", "--test", folder / "test.tsv.gz"]
        found.append(json.loads(check_output(judge)))
    assert mean(figures["doc_auc"] for figures in found) >= 0.955
    assert mean(figures["huliu"]["auc"] for figures in found) >= 0.96
    assert mean(figures["huliu"]["sign"] for figures in found) >= 0.88


def test_function_words_are_neutral_and_negations_are_read(dictionaries):
    fillers = {d[w].polarity for d in dictionaries.values() for w in ("the", "and", "it", "of")}
    assert fillers == {"neutral"}
    assert dictionaries["kitchen"]["no problems"].polarity == "positive"


def test_zero_is_neutral_among_complaints(data):
    path = data / "domains/kitchen/train.tsv.gz"
    lines = gzip.decompress(path.read_bytes()).decode().split("\n")
    found = lexicon.build(line[4:] for line in lines if line.startswith("neg\t"))
    sides = [found[word].polarity for word in ("broke", "returned", "leaks", "great")]
    assert sides == ["negative"] * 3 + ["positive"]


@pytest.fixture
def inputs(data):
    return data.parent / "inputs"


@pytest.mark.parametrize(
    ("command", "has_label"),
    [
        ("blank_lines.txt", "10001"),
        ("inner_breaks.txt", "11"),
        ("multiline.csv", "1101"),
        ("raw_quotes.tsv", "1111"),
        ("excel_quotes.tsv", "111"),
        ("semicolon_title.csv", "11"),
        ("bare_cr.csv", "111"),
        ("one_column.csv", "11"),
        ("windows_1252.csv --encoding cp1252", "11"),
        ("korean_cp949.csv --encoding cp949", "11"),
        ("mixed.jsonl", "101"),
        ("scripts.txt", "1111"),
    ],
)
def test_rows_of_ordinary_files(inputs, command, has_label):
    name, *flags = command.split()
    found = rows("score", inputs / name, *flags)
    assert "".join("1" if row["label"] else "0" for row in found) == has_label


def test_cells_of_ordinary_files(inputs):
    def column(name, heading):
        return [row["id"] for row in rows("score", inputs / name, "--id-column", heading)]

    assert column("multiline.csv", "id") == ["007", "008", "009", "010"]
    assert column("formula_ids.csv", "id") == ["'=1+1", "'@home"]
    assert column("raw_quotes.tsv", "text")[2] == '"Never again'
    assert column("excel_quotes.tsv", "text")[0] == '"Best pan" says it all'
    assert len({row["probability"] for row in rows("score", inputs / "spellings.txt")}) == 1
    for name in ("windows_1252.csv", "korean_cp949.csv"):
        assert "line 2" in (message := refusal("score", inputs / name))
        assert "--encoding" in message


def test_terms_and_labels_of_ordinary_files(inputs):
    files = [inputs / name for name in ("scripts.txt", "mixed.jsonl", "formula_ids.csv")]
    terms = {row["term"] for row in rows("build", *files, "--min-docs", 1)}
    assert {"है", ":(", "quality", "❤️", "🤬", "'=)", "'-_-"} <= terms
    labelled = ["--min-docs", 1, "--label-column", "rating"]
    assert "1 positive" in run("build", inputs / "semicolon_title.csv", *labelled).stderr
    assert "'Like'" in run("build", inputs / "bare_cr.csv", *labelled).stderr
