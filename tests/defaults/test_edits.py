"""People's work outlasts the next run, and a dictionary's table stands alone."""

import shutil
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from stays import stays
from support import STORED, refusal, rows, run, write

import lexicon

NEGATED = ["The staff were not friendly", "not filthy at all", "It came on Monday"]


@pytest.fixture
def corpus():
    return write("a.txt", "\n".join(stays(200)))


def edit_csv(name, column, value):
    frame = pd.read_csv(name, keep_default_na=False, dtype=str)
    frame.loc[1, column] = value
    frame.to_csv(name, index=False)


def edit_workbook(name, sheet, cell, value):
    book = openpyxl.load_workbook(name)
    book[sheet][cell] = value
    book.save(name)


def assert_kept(name, *words):
    before = Path(name).read_bytes()
    assert "--force" in refusal(*words)
    assert Path(name).read_bytes() == before
    run(*words, "--force")
    assert Path(name).read_bytes() != before


@pytest.mark.parametrize(
    ("command", "column", "value"),
    [
        ("build", "theme", "My own"),
        ("build", "score", "0.125"),
        ("build", "notes", "check this"),
        ("themes", "theme", "My own"),
        ("score", "my label", "good"),
    ],
)
def test_an_edited_table_is_not_replaced(corpus, command, column, value):
    for _ in range(2):
        run(command, corpus, "-o", "out.csv")
    edit_csv("out.csv", column, value)
    assert_kept("out.csv", command, corpus, "-o", "out.csv")


def test_a_workbooks_corrections_are_kept_or_carried(corpus):
    for _ in range(2):
        run("build", corpus, "--report", "r.xlsx")
    edit_workbook("r.xlsx", "Terms", "D2", -3)
    term = openpyxl.load_workbook("r.xlsx")["Terms"]["A2"].value
    assert "--overrides" in refusal("build", corpus, "--report", "r.xlsx")
    run("build", corpus, "--report", "r.xlsx", "--overrides", "r.xlsx")
    assert lexicon.build(corpus, overrides="r.xlsx")[term].score == -3


@pytest.mark.parametrize("name", ["s.csv", "s.xlsx"])
def test_a_filled_coding_sheet_is_not_replaced(corpus, name):
    run("build", corpus, "-o", "d.csv")
    for _ in range(2):
        run(*(words := ("report", "d.csv", corpus, "--coding-sheet", name)))
    if name == "s.csv":
        edit_csv(name, "coder 1", "positive")
    else:
        edit_workbook(name, "Coding", "B2", "positive")
    assert_kept(name, *words)


def test_recorded_overrides_are_carried_until_their_file_takes_them_back(corpus):
    def score_after(*flags):
        run("build", corpus, "-o", "d.csv", *flags)
        return lexicon.Dictionary.load("d.csv")["rude"].score

    assert score_after("--overrides", write("o.csv", "term,score\nrude,2\n")) == score_after() == 2
    other = write("other.csv", "term,score\nbed,1\n")
    assert "--force" in refusal("build", corpus, "-o", "d.csv", "--overrides", other)
    assert score_after("--overrides", other.rename("o.csv")) < 0


@pytest.mark.parametrize("name", ["d.csv", "d.xlsx", "d.parquet"])
def test_a_table_scores_the_same_without_its_record(corpus, name):
    expected = lexicon.score(NEGATED, dictionary=lexicon.build(corpus, output=name))
    Path(f"{name}.json").unlink()
    assert lexicon.score(NEGATED, dictionary=name) == expected
    assert [each.label for each in expected[:2]] == ["negative", "positive"]


@pytest.mark.parametrize("version", [1, 2])
def test_so_do_the_earlier_formats(version):
    path = STORED / f"dictionary-{version}.csv"
    alone, beside = (
        [each.score for each in lexicon.score(["not great", "never awful"], dictionary=given)]
        for given in (shutil.copy(path, "."), path)
    )
    assert alone == beside


def test_another_tables_record_is_not_applied(corpus):
    texts = write("t.txt", "\n".join(NEGATED))
    run("build", corpus, "-o", "d.csv")
    expected = rows("score", texts, "--dictionary", "d.csv")
    other = lexicon.build(corpus, min_docs=60)
    other.record["negators"] = {}
    other.save("other.csv")
    for record in ("other.csv.json", STORED / "dictionary-1.csv.json"):
        shutil.copy(record, "d.csv.json")
        assert rows("score", texts, "--dictionary", "d.csv") == expected
