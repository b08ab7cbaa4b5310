"""A file holds what its name says, or is refused before the work."""

from pathlib import Path

import pandas as pd
import pytest
from support import EXAMPLE, process, refusal, run, write

import lexicon

READERS = {
    "xlsx": lambda path: pd.read_excel(path, engine="openpyxl"),
    "parquet": pd.read_parquet,
    "json": pd.read_json,
    "jsonl.gz": lambda path: pd.read_json(path, lines=True),
    "tsv": lambda path: pd.read_csv(path, sep="\t"),
    **dict.fromkeys(["csv.gz", "csv.bz2", "csv.xz"], pd.read_csv),
}


@pytest.mark.parametrize("ending", READERS)
@pytest.mark.parametrize("command", ["build", "score", "themes"])
def test_a_table_is_written_as_its_name_says(command, ending):
    for name in ("plain.csv", f"out.{ending}"):
        run(command, EXAMPLE, "-o", name)
    expected, found = pd.read_csv("plain.csv"), READERS[ending](f"out.{ending}")
    found = found.astype(expected.dtypes.to_dict())
    pd.testing.assert_frame_equal(found, expected, atol=1e-6)
    if command == "build":
        assert lexicon.Dictionary.load(f"out.{ending}") == lexicon.Dictionary.load("plain.csv")


@pytest.mark.parametrize(
    "words",
    [
        ("build", "absent.txt", "-o", "d.xls"),
        ("score", "absent.txt", "-o", "d.parquet.gz"),
        ("build", "absent.txt", "--report", "r.pdf"),
    ],
)
def test_a_name_that_cannot_be_honoured_is_refused_before_the_work(words):
    write("absent.txt", b"\xff")
    assert "end the name with" in refusal(*words)


def test_convert_refuses_the_name_of_another_format():
    assert "another ending" in refusal(
        "convert", write("d.csv", "a,1"), "--to", "afinn", "-o", "d.xlsx"
    )


def test_a_read_only_file_is_not_replaced():
    write("d.csv", "mine").chmod(0o444)
    assert "read-only" in refusal("build", EXAMPLE, "-o", "d.csv")
    assert Path("d.csv").read_text() == "mine"


def test_a_fault_of_our_own_is_one_line(monkeypatch):
    write("site/Stemmer.py", "raise ZeroDivisionError('planted')")
    monkeypatch.setenv("PYTHONPATH", "site")
    result = process("build", EXAMPLE, "-q")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "ZeroDivisionError: planted" in result.stderr
