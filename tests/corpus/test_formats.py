"""The same reviews, however they are saved, give the same dictionary."""

import bz2
import gzip
import json
import lzma
from pathlib import Path

import openpyxl
import pandas as pd
import pyarrow
import pytest
from support import refusal, rows, run, texts, write, write_csv

TEXTS = [text.replace("pan", '"café" pan').replace("lid", "lid, yes; it") for text in texts(40)]
NUMBERED = list(enumerate(TEXTS))
LINES = "".join(text + "\n" for text in TEXTS)


def table(name="t.csv", **dialect):
    return write_csv(name, ["id", "Review Text"], NUMBERED, **dialect)


def workbook(*sheets):
    book = openpyxl.Workbook()
    for name, lines in sheets:
        sheet = book.create_sheet(name)
        for line in lines:
            sheet.append(line)
    book.save("t.xlsx")
    return "t.xlsx"


def parquet():
    pd.DataFrame(NUMBERED, columns=["id", "text"]).to_parquet("t.parquet", row_group_size=7)
    return "t.parquet"


def scattered():
    write("parts/a.txt", "\n".join(TEXTS[:10]))
    write_csv("parts/b/c.csv", ["text"], [[text] for text in TEXTS[10:]])
    write("parts/.DS_Store", b"\0\1")
    return "parts"


SAVED = {
    "csv": lambda: [table()],
    "semicolons": lambda: [table(delimiter=";")],
    "bars": lambda: [table(delimiter="|")],
    "all quoted": lambda: [table(quoting=1)],
    "bare returns": lambda: [table(lineterminator="\r")],
    "quoted tabs": lambda: [table("t.tsv", delimiter="\t")],
    "tabs named txt": lambda: [table("t.txt", delimiter="\t")],
    "raw tabs": lambda: [
        write("t.tsv", "id\ttext\n" + "".join(f'{i}\t"{t}\n' for i, t in NUMBERED))
    ],
    "bom": lambda: [write("t.csv", b"\xef\xbb\xbf" + table().read_bytes())],
    "title": lambda: [write("t.csv", b"Reviews,\r\n,\r\n" + table().read_bytes() + b",\r\n\r\n")],
    "sep line": lambda: [write("t.csv", b"sep=;\r\n" + table(delimiter=";").read_bytes())],
    "one raw column": lambda: [write("t.csv", "text\n" + LINES)],
    "line breaks": lambda: [
        write_csv("t.csv", ["id", "text"], [(i, t.replace(". ", ".\r\n")) for i, t in NUMBERED])
    ],
    "no header": lambda: [
        write_csv("t.csv", NUMBERED[0], NUMBERED[1:]),
        *["--no-header", "--text-column", "2", "--delimiter", ","],
    ],
    "cp1252": lambda: [write("t.txt", LINES.encode("cp1252")), "--encoding", "cp1252"],
    "utf-16": lambda: [write("t.txt", LINES.encode("utf-16")), "--encoding", "utf-16"],
    "gz": lambda: [write("t.csv.gz", gzip.compress(table().read_bytes()))],
    "bz2": lambda: [write("t.txt.bz2", bz2.compress(LINES.encode()))],
    "xz": lambda: [write("t.txt.xz", lzma.compress(LINES.encode()))],
    "zst": lambda: [
        write("t.csv.zst", pyarrow.compress(table().read_bytes(), "zstd", asbytes=True))
    ],
    "jsonl": lambda: [
        write("t.jsonl", "".join(json.dumps({"id": i, "text": t}) + "\n" for i, t in NUMBERED))
    ],
    "odd name": lambda: [
        write("t.dump", "\n".join(json.dumps({"a": {"b": t}}) for t in TEXTS)),
        "--format",
        "jsonl",
        "--text-column",
        "a.b",
    ],
    "parquet": lambda: [parquet()],
    "xlsx": lambda: [
        workbook(
            ("Notes", [["made in May"]]), ("Data", [["Survey"], [], ["id", "text"], *NUMBERED])
        )
    ],
    "folder": lambda: [scattered()],
    "glob": lambda: [scattered() + "/**/*.[tc][xs][tv]"],
}


@pytest.fixture(scope="module")
def expected():
    return run("build", "-", stdin=LINES.encode()).stdout


@pytest.mark.parametrize("way", SAVED)
def test_every_way_gives_the_same_dictionary(way, expected):
    assert "café" in expected
    assert run("build", *SAVED[way]()).stdout == expected


@pytest.mark.parametrize(("make", "kind"), [(table, "csv"), (parquet, "parquet")])
def test_standard_input_takes_any_format(make, kind, expected):
    assert run("build", "-", "--format", kind, stdin=Path(make()).read_bytes()).stdout == expected


def test_a_workbook_with_two_tables_asks_for_the_sheet():
    path = workbook(
        ("May", [["text"], ["great"]]), ("June", [["text", "id"], ["awful", 7], [12, "007"]])
    )
    assert "--sheet" in refusal("score", path)
    assert "did you mean 'June'" in refusal("score", path, "--sheet", "Jun")
    assert [row["id"] for row in rows("score", path, "--sheet", "June", "--id-column", "id")] == [
        "7",
        "007",
    ]


@pytest.mark.parametrize("name", ["t.parquet", "t.xlsx", "t.jsonl", "t.txt.gz"])
def test_a_damaged_file_is_named(name):
    assert name in refusal("score", write(name, gzip.compress(LINES.encode())[:-20]))


def test_stray_values_far_away_cost_nothing_and_a_far_row_still_counts():
    book = openpyxl.load_workbook(workbook(("Data", [["text"], ["great"]])))
    book["Data"]["XFD1048575"], book["Data"]["A1048576"] = "x", "awful"
    book.save("t.xlsx")
    assert [row["label"] for row in rows("score", "t.xlsx")] == ["positive", "negative"]
