import os
import stat
from contextlib import nullcontext
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stays import stays
from support import EXAMPLE, process, refusal, rows, run, write, write_csv

import lexicon
from lexicon._base.personal_data import masked, with_short_masks

TEXTS, MODEL = stays(60), lexicon.Model()
KINDS = ["own", "blank", "placeholder", "broken", "repeated", "ungrouped"]


@settings(max_examples=12)
@given(st.lists(st.sampled_from(KINDS), max_size=40))
def test_the_account_adds_up_to_the_rows_in_the_file(kinds):
    first = [[i, "AB"[i % 2], text] for i, text in enumerate(TEXTS[:20])]
    more = [
        {
            "own": [i, "A", TEXTS[i]],
            "blank": [i, "A", ""],
            "placeholder": [i, "B", " N/A "],
            "broken": [i, "A", "too", "many"],
            "repeated": first[0],
            "ungrouped": [i, " ", TEXTS[i]],
        }[kind]
        for i, kind in enumerate(kinds, 20)
    ]
    path = write_csv("a.csv", ["id", "shop", "text"], first + more)
    corpus = lexicon.Corpus(path, skip_bad_rows=True)
    with pytest.warns(UserWarning) if {"broken", "ungrouped"} & set(kinds) else nullcontext():
        built = lexicon.build(corpus, model=MODEL, by="shop", report="r.html", min_docs=2)
    own, blank, placeholder, broken, repeated, ungrouped = map(kinds.count, KINDS)
    assert built.record["corpus"]["rows"] == {
        "read": 20 + len(kinds),
        "skipped": broken,
        "empty": blank + placeholder,
        "set_aside": repeated,
        "without_group": ungrouped,
        "counted": 20 + own,
    }
    assert f"{20 + own} counted" in Path("r.html").read_text("utf-8")


@pytest.mark.parametrize("cell", ["NA", "NULL", "n/a", "#N/A", "[deleted]", "None", "No comment."])
def test_no_answer_has_no_label(cell):
    assert rows("score", write("a.txt", f"great\n{cell}\n"))[1]["label"] == ""
    assert lexicon.score([cell], model=MODEL)[0].label is None


def test_a_second_by_is_refused():
    result = process("themes", EXAMPLE, "--by", "stars", "--by", "id")
    assert (result.returncode, "--by takes one value" in result.stderr) == (2, True)


def test_a_mapping_is_scored_by_its_values():
    found = lexicon.score({"awful": "A great pan", 7: "An awful pan"}, model=MODEL)
    assert [(each.id, each.label) for each in found] == [("awful", "positive"), ("7", "negative")]


@pytest.mark.parametrize("ids", [[7, 12], ["7", "12"], ["007", "x"]])
def test_parquet_keeps_the_type_of_ids(ids):
    pd.DataFrame({"key": ids, "text": ["great", "awful"]}).to_parquet("a.parquet")
    run("score", "a.parquet", "--id-column", "key", "--keep-column", "key", "-o", "s.parquet")
    found = pd.read_parquet("s.parquet")
    assert found["id"].tolist() == found["key"].tolist() == ids


def test_a_cell_of_a_workbook_is_whole_or_refused():
    def words(text):
        path = write_csv("a.csv", ["n", "text"], [[1, text]])
        return "score", path, "--keep-column", "text", "-o", "s.xlsx"

    run(*words(text := "a\tb " * 8000 + "end"))
    assert openpyxl.load_workbook("s.xlsx").active["F2"].value == text
    assert "such long text" in refusal(*words("😀 " * 12_000))


def test_unused_ratings_are_named():
    assert "--label-column stars" in run("build", EXAMPLE).stderr
    assert "holds ratings" not in run("build", EXAMPLE, "--label-column", "stars").stderr


@pytest.mark.skipif(os.name == "nt", reason="it has no such modes")
def test_kept_progress_is_private_and_gone_after_any_success():
    refusal("build", EXAMPLE, "-o", "d.csv", "--resume", "--min-docs", 999)
    assert stat.S_IMODE(Path(".d.csv.resume").stat().st_mode) == 0o700
    run("build", EXAMPLE, "-o", "d.csv")
    assert not Path(".d.csv.resume").exists()


@pytest.mark.parametrize(
    "personal",
    [
        *["a.b+c@mail.example.org", "jo(at)example(dot)com", "+44 20 7946 0958", "(202) 555-0143"],
        *["06 12 34 56 78", "030/1234567", "4111-1111-1111-1111", "GB29 NWBK 6016 1331 9268 19"],
        *[
            "12345678",
            "XK-48213",
            "jo. (at) example.com",
            "1Z999AA10123456784",
            "https://x.example/r?id=7&n=jo",
            "**** 4242",
        ],
        *["shop.example/a?token=abc", "０９０-１２３４-５６７８", "202.555.0143"],
        *[
            "06\u202f12\u202f34\u202f56\u202f78",
            "０９０－１２３４－５６７８",
            "06.12.34.56.78",
            "612 345 678",
        ],
        *[
            "de89 3704 0044 0532 0130 00",
            "٠٥٠١٢٣٤٥٦٧",
            "ａｂｃ＠ｅｘａｍｐｌｅ．ｃｏｍ",
            "4111\u20091111\u20091111\u20091111",
        ],
    ],
)
def test_personal_data_is_masked_in_place(personal):
    assert masked(f"See {personal}, then.") == f"See {'•' * len(personal)}, then."
    assert masked(f"请联系我{personal} 退款") == f"请联系我{'•' * len(personal)} 退款"


@pytest.mark.parametrize(
    "text",
    [
        "On 31/03/2015 or 2015-03-31 at 10:30, room 412 cost $1299.99, or 1,250,000 in 2019-2020.",
        "Really?No. The 1080p A320 manual is at https://example.com/guide. 5 of 10, @support",
        "Open 9.00-17.00, 0530-0600, 6.30 - 9 and 22:00-06:30. Rp 1.250.000, "
        "1 249 990 kr, WH-1000XM5",
    ],
)
def test_dates_and_prices_stay(text):
    assert with_short_masks(masked(text)) == text
