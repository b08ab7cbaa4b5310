"""Model-written files that once went wrong with no flags, and their right results."""

import base64
import gzip
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from support import INPUTS, parse, refusal, rows, run

DEFAULTS = INPUTS / "defaults"
SIX_MONTHS = {f"2024-0{month}" for month in range(1, 7)}


def monthly(name, period="month"):
    flags = "--text-column", "text", "--by", "date", "--period", period
    return rows("themes", DEFAULTS / name, *flags)


def assignments(name):
    run("themes", DEFAULTS / name, "--assignments", "a.csv")
    return parse(Path("a.csv").read_text("utf-8"))


@pytest.mark.parametrize("name", ["surge_orders", "surge_clause", "surge_same_words"])
def test_a_surge_is_seen(name):
    higher = [row for row in monthly(f"{name}.csv.gz") if row["differs"] == "higher"]
    assert any(row["group"] == "2024-06" and "wifi" in row["terms"] for row in higher)


@pytest.mark.parametrize(
    ("name", "flags", "counted"),
    [("near_copies", [], 615), ("same_in_two_groups", ["--by", "product"], 900)],
)
def test_all_count(name, flags, counted):
    said = run("themes", DEFAULTS / f"{name}.csv.gz", *flags).stderr
    assert f"{counted} read: {counted} counted" in said


def test_own_words_are_no_quoted_reply():
    complaining = {
        row["id"] for row in assignments("quoted.csv.gz") if row["polarity"] == "negative"
    }
    assert {"601", "602"} <= complaining


def everything_quoted(*flags):
    corpus = DEFAULTS / "personal.csv.gz"
    said = run("build", corpus, "-o", "d.csv", "--report", "r.html", *flags).output
    said += run("report", "d.csv", corpus, "-o", "r.xlsx", "--coding-sheet", "s.csv", *flags).output
    said += run("themes", corpus, *flags).output
    said += "".join(Path(name).read_text("utf-8") for name in ("d.csv", "d.csv.json", "s.csv"))
    page = Path("r.html").read_text("utf-8")
    packed = re.search(r"H4sI[\w+/=]+", page)[0]
    with zipfile.ZipFile("r.xlsx") as book:
        said += "".join(book.read(name).decode() for name in book.namelist())
    return said + page + gzip.decompress(base64.b64decode(packed)).decode().replace("\\t", "")


def test_quotations_mask_personal_data():
    personal = re.compile(r"555-01|guest\d+@|4111 1111|AB-9\d{4}")
    assert not personal.findall(everything_quoted())
    assert personal.findall(everything_quoted("--show-personal-data"))


@pytest.mark.parametrize("name", ["ru", "sv", "mon_yy", "yyyymm", "zero", "yymmdd"])
def test_dates(name):
    assert {row["group"] for row in monthly(f"dates_{name}.csv.gz")} == SIX_MONTHS


def test_quarters():
    assert len({row["group"] for row in monthly("dates_quarters.csv.gz", "quarter")}) == 4


def test_spellings_of_a_group_are_one():
    found = rows("themes", DEFAULTS / "groups_case.csv.gz", "--by", "city")
    assert len({row["group"] for row in found}) == 4


def test_missing_answers_are_no_documents():
    said = run("themes", DEFAULTS / "survey_missing.csv").stderr
    assert all(part in said for part in ("improve", "English 100%", "150 empty", "50 counted"))


def test_a_chat_is_a_table():
    flags = "--keep-column", "sender", "--keep-column", "date"
    found = rows("score", DEFAULTS / "chat.txt", *flags)
    assert (len(found), found[2]["sender"], found[2]["date"]) == (
        90,
        "Member B",
        "15/01/24, 3:15 PM",
    )
    terms = {row["term"] for row in rows("build", DEFAULTS / "chat.txt")}
    assert terms.isdisjoint({"member", "pm", "media", "deleted"})
    assert all(row["group"].startswith("2024-") for row in monthly("chat.txt"))


def test_letters_are_read_by_file():
    assert len(rows("score", DEFAULTS / "letters")) == 3
    Path("notes").mkdir()
    for name in "ab":
        Path(f"notes/{name}.txt").write_text("It was fine.\n\nThen it broke.\n\nWe left.\n")
    assert "--format document" in refusal("score", "notes")


@pytest.mark.parametrize("header", ["word\temotion\tassociation", "Wort\tGefühl\tscore", "a\tb\tc"])
def test_nrc_is_told_by_its_content(header):
    lines = (DEFAULTS / "nrc_header.tsv").read_text().splitlines()[1:]
    Path("list.tsv").write_text("\n".join([header, *lines]), "utf-8")
    found = rows("score", DEFAULTS / "nrc_text.txt", "--dictionary", "list.tsv")
    assert [row["label"] for row in found] == ["positive", "negative"]


def test_a_dictionary_of_format_2_negates_without_its_record():
    found, expected = (
        rows("score", DEFAULTS / "negated.txt", "--dictionary", path)
        for path in (shutil.copy(DEFAULTS / "codebook.csv", "."), DEFAULTS / "codebook.csv")
    )
    assert [row["label"] for row in found] == ["negative", "negative", "positive"]
    assert found == expected
