"""Each format is loaded by its real consumer."""

import json
from functools import partial
from pathlib import Path
from typing import get_args

import liwc
import openpyxl
import pandas as pd
import pytest
import yaml
from afinn import Afinn
from pyarrow import parquet
from support import rows, run, texts, write
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import lexicon
from lexicon._base.choices import Target

GOOD, BAD = "a zorblat pan", "a quaxle pan"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    path = tmp_path_factory.mktemp("convert") / "d.csv"
    lexicon.build(texts(600), overrides={"=)": 1, "very": 2, "never": -2, "❤️": 3, "अच्छा": 1}).save(
        path
    )
    return path


def convert(source, target, *flags):
    return run("convert", source, "--to", target, "-o", f"out.{target}", *flags), str(
        Path(f"out.{target}").absolute()
    )


def test_vader_keeps_its_rules(source):
    result, path = convert(source, "vader")
    vader = SentimentIntensityAnalyzer(path)
    good, very, bad, negated = (
        vader.polarity_scores(t)["compound"] for t in (GOOD, "a very zorblat pan", BAD, "not good")
    )
    assert very > good > 0 > max(bad, negated)
    assert not {"very", "never", "not", "kettle", "superb"} & set(vader.lexicon)
    assert max(map(abs, vader.lexicon.values())) == 4
    assert "negators and boosters" in result.stderr
    assert "phrases" in result.stderr


def test_vader_merges_over_its_own_list(source):
    ours, own = (
        SentimentIntensityAnalyzer(convert(source, "vader")[1]).lexicon,
        SentimentIntensityAnalyzer().lexicon,
    )
    assert SentimentIntensityAnalyzer(convert(source, "vader", "--merge")[1]).lexicon == own | ours


def test_afinn(source):
    afinn = Afinn()
    afinn.setup_from_file(convert(source, "afinn")[1])
    assert 5 >= afinn.score(GOOD) > 0 > afinn.score(BAD) >= -5
    assert afinn.score("not good") < 0


def test_liwc(source):
    categories, _ = liwc.load_token_parser(convert(source, "liwc")[1])
    assert [[c for word in text.split() for c in categories(word)] for text in (GOOD, BAD)] == [
        ["posemo"],
        ["negemo"],
    ]


def test_quanteda(source):
    sides = yaml.safe_load(Path(convert(source, "quanteda")[1]).read_text("utf-8"))
    assert {"zorblat", "not bad", "अच्छा"} <= set(sides["positive"])
    assert {"quaxle", "never"} <= set(sides["negative"])


@pytest.mark.parametrize("target", get_args(Target))
def test_all_that_is_written_is_read_again(source, target):
    written = lexicon.convert(source, f"out.{target}", to=target).scores
    assert {t: e.score for t, e in lexicon.Dictionary.load(f"out.{target}").items()} == written


def test_formats_without_sizes_leave_out_faint_terms():
    path = write("d.csv", "term,score,documents\ngreat,2,9\nawful,-2,9\nvery,0.2,90\n")
    assert set(lexicon.convert(path, to="liwc").scores) == {"great", "awful"}


@pytest.mark.parametrize("target", ["vader", "afinn", "liwc", "tidytext", "quanteda"])
def test_an_export_says_how_to_load_it_and_has_both_apostrophes(target):
    found = lexicon.convert({"ma'am": 2, "dull": -1}, to=target)
    assert {"ma'am", "ma’am"} <= found.scores.keys()
    assert found.usage.startswith("Load it")
    assert ("nested_scope" in found.usage) == (target == "quanteda")


def test_tidytext(source):
    frame = pd.read_csv(convert(source, "tidytext")[1])
    assert list(frame) == ["word", "sentiment"]
    assert frame.set_index("word").sentiment[["zorblat", "quaxle", "अच्छा"]].tolist() == [
        "positive",
        "negative",
        "positive",
    ]


@pytest.mark.parametrize(
    ("target", "read"),
    [
        ("json", pd.read_json),
        ("parquet", pd.read_parquet),
        ("xlsx", partial(pd.read_excel, engine="openpyxl")),
    ],
)
def test_tables_hold_everything(source, target, read):
    frame = read(convert(source, target)[1])
    pd.testing.assert_frame_equal(
        frame.drop(columns="scoring"), lexicon.Dictionary.load(source).to_frame(), check_dtype=False
    )
    scores = frame.set_index("term").score
    assert scores.reindex(GOOD.split()).sum() > 0 > scores.reindex(BAD.split()).sum()


def test_parquet_carries_the_record_and_xlsx_has_no_formulas(source):
    assert (
        json.loads(parquet.read_schema(convert(source, "parquet")[1]).metadata[b"lexicon"])[
            "corpus"
        ]["documents"]
        == 600
    )
    path = convert(source, "xlsx")[1]
    assert {cell.data_type for cell in openpyxl.load_workbook(path).active["B"]} == {"s"}
    assert lexicon.Dictionary.load(path) == lexicon.Dictionary.load(source)


def test_compare_lists_each_kind_of_change():
    header = "term,score,ci_low,ci_high\n"
    a = write(
        "a.csv",
        header
        + "thin,-1,-1.5,-0.5\nhot,1,0.5,1.5\nsame,1,0.5,1.5\nunsure,0.1,-1,1\n<b>,1,0.5,1.5\n",
    )
    b = write(
        "b.csv",
        header + "thin,1,0.5,1.5\nhot,3,2,4\nsame,1.2,0.7,1.7\nunsure,-0.1,-1,1\n'=),1,0.5,1.5\n",
    )
    found = [
        (row["term"], row["change"], row["difference"]) for row in rows("compare", a, b, "--all")
    ]
    assert [row["term"] for row in rows("compare", a, b)] == ["thin", "hot"]
    assert found == [
        ("thin", "sign", "2.0000"),
        ("hot", "strength", "2.0000"),
        ("<b>", "only_a", ""),
        ("'=)", "only_b", ""),
    ]
    run("compare", a, b, "-o", "c.html", "--all")
    page = Path("c.html").read_text("utf-8")
    assert all(part in page for part in ("<svg", "Change sign: 1", "&lt;b&gt;"))


def test_compare_with_a_general_list_goes_by_sign():
    ours, general = (
        write("a.csv", "term,score,ci_low,ci_high\nwell made,1,0.5,1.5\nsharp,1,0.5,1.5\n"),
        write("g.txt", "Well-made\t4\nsharp\t-1\n"),
    )
    assert [(row["term"], row["change"]) for row in rows("compare", ours, general)] == [
        ("sharp", "sign")
    ]
