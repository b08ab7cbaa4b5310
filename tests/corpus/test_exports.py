"""Exports of survey tools, shops and APIs. The files of tests/inputs/corpora are model-written."""

import json
import zipfile

import pandas as pd
import pytest
from support import INPUTS, parse, refusal, rows, run, write, write_csv

import lexicon
from lexicon._corpus.input import source

CORPORA = INPUTS / "corpora"
SIX = [row["text"] for row in json.loads((CORPORA / "array.json").read_text("utf-8"))]
RECORDS = [{"id": i, "text": text} for i, text in enumerate(SIX)]


def scores(*words):
    return [row["probability"] for row in rows("score", *words)]


@pytest.fixture(scope="module")
def six():
    found = lexicon.score(SIX)
    assert [score.label for score in found] == ["positive", "negative"] * 3
    return [f"{score.probability:.6f}" for score in found]


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("survey_yes_no.csv", "What would you tell a friend?"),
        ("survey_codes.csv", "open_answer"),
        ("forum_counts.csv", "selftext"),
        ("numeric_column.csv", "remarks"),
        ("catalogue.csv", "customer_review"),
        ("qualtrics.csv", "Q2"),
        ("api_envelope.json", "text"),
        ("array.json", "text"),
        ("excel_unicode.txt", "review"),
        ("download.zip", "review"),
        ("old_excel.xls", "review"),
        ("libreoffice.ods", "review"),
        ("stray_cell.xlsx", "review"),
        ("stray_last_cell.xlsx", "review"),
        ("hidden_sheet.xlsx", "description"),
        ("hidden_lookup.xlsx", "remarks"),
        ("struct.parquet", "review.text"),
    ],
)
def test_the_right_column_is_read_and_named(name, column, six):
    assert f"Text column: {column!r}" in run("score", CORPORA / name).stderr
    assert scores(CORPORA / name) == scores(CORPORA / name, "--text-column", column) == six


@pytest.mark.parametrize(("name", "more"), [("two_tongues.csv", 3), ("other_script.csv", 2)])
def test_rows_in_other_languages(name, more, six):
    result = run("score", CORPORA / name)
    found = parse(result.stdout)
    assert [row["probability"] for row in found[:6]] == six
    assert [row["label"] for row in found[6:]] == ["positive"] * more
    assert "multilingual" in run("score", CORPORA / name, "--verbose").stderr


def test_a_title_is_named_and_can_be_joined():
    path = CORPORA / "headline_split.csv"
    assert "'body' is read, but not 'title'" in run("score", path, "-q").stderr
    joined = rows("score", path, "--text-column", "title", "--text-column", "body")
    assert [row["label"] for row in joined] == ["positive", "negative"] * 3


def test_wrapped_files_are_read_whole(six):
    assert scores(CORPORA / "wrapped") == six
    assert len(scores(CORPORA / "wrapped", "--format", "text")) == 18
    for i in (0, 3):
        write(f"lines/{i}.txt", "\n".join(SIX[i : i + 3]))
    assert run("score", "lines", "-q").stderr == ""


@pytest.mark.parametrize(
    ("header", "cells", "message"),
    [
        (["liked", "disliked"], lambda i: [SIX[i], SIX[i - 1]], "('liked', 'disliked')"),
        (["id", "response"], lambda i: [i, ["Yes", "No"][i % 2]], "yes and no in 'response'"),
        (["id", "description"], lambda i: [i, SIX[0]], "one text again and again"),
        (["pos", SIX[0]], lambda i: [["pos", "neg"][i % 2], SIX[i]], "--no-header"),
    ],
)
def test_a_table_without_a_clear_text_is_refused(header, cells, message):
    assert message in refusal("score", write_csv("a.csv", header, map(cells, range(6))))


def test_a_cell_that_reads_like_a_header_loses_no_row(six):
    kinds = ["bug", "idea", "feedback"] * 2
    assert (
        scores(write_csv("a.csv", ["n", "kind", "said"], zip("abcdef", kinds, SIX, strict=True)))
        == six
    )


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS, indent=2),
        json.dumps(SIX),
        json.dumps({"result": {"users": [{"id": 1}], "reviews": RECORDS}, "note": "ok"}, indent=1),
        "\n".join(json.dumps({"page": i, "data": RECORDS[i : i + 3]}) for i in (0, 3)),
        "\n".join(json.dumps(record, indent=1) for record in RECORDS),
        "\n".join(json.dumps(record | {"tags": [{"text": "a tag"}]}) for record in RECORDS),
        json.dumps({"id": [*range(6)], "text": SIX}),
        *(pd.DataFrame(RECORDS).to_json(orient=way) for way in ("columns", "split", "index")),
    ],
    ids=range(10),
)
def test_shapes_of_json(content, six, monkeypatch):
    monkeypatch.setattr(source, "_PIECE_BYTES", 400)
    assert scores(write("a.json", content)) == six


def test_json_that_is_cut_short_is_refused():
    for end in (-1, -30):
        assert "a.json" in refusal("score", write("a.json", json.dumps(RECORDS, indent=1)[:end]))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-8"])
def test_a_byte_order_mark_is_obeyed(encoding, six):
    path = write("a.txt", ("\ufeff" + "\r\n".join(SIX)).encode(encoding))
    assert scores(path) == scores(path, "--encoding", "cp1252") == six


def test_an_archive_of_class_folders():
    with zipfile.ZipFile("a.zip", "w") as archive:
        for i, text in enumerate(SIX):
            archive.writestr(f"set/{['pos', 'neg'][i % 2]}/{i}.txt", text)
        archive.writestr("__MACOSX/._0.txt", b"\0")
        archive.writestr("set/README", "Six reviews")
    figures = json.loads(run("evaluate", "a.zip", "--json").stdout)
    assert (figures["documents"], figures["accuracy"]) == (6, 1)


@pytest.mark.parametrize(
    ("name", "column", "sides", "said"),
    [
        ("partitioned", "stars", (3, 3), "up to 5"),
        ("rating_stray.csv", "rating", (8, 6), "'10'"),
        ("rating_unrated.csv", "rating", (8, 6), "'0'"),
        *(
            (f"rating_{way}.csv", "rating", (8, 6), "up to 5")
            for way in ("slash", "comma_slash", "out_of", "glyphs")
        ),
        ("rating_likert.csv", "satisfaction", (8, 6), "up to 5"),
        ("rating_nps.csv", "nps", (6, 6), "0 to 10"),
    ],
)
def test_ratings(name, column, sides, said):
    result = run("evaluate", CORPORA / name, "--label-column", column, "--json")
    assert (
        tuple(sum(row.values()) for row in json.loads(result.stdout)["confusion"].values()) == sides
    )
    assert f"Labels in {column!r}: {sides[0]} positive" in result.stderr
    assert said in result.stderr
