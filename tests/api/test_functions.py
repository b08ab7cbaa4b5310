import json
from itertools import islice, repeat
from pathlib import Path

import nbformat
import pandas as pd
import polars as pl
import pytest
from nbclient import NotebookClient
from support import EXAMPLE, ROOT, reviews, run, texts

import lexicon


def test_the_api_and_the_command_write_the_same_files():
    lexicon.build(lexicon.Corpus(EXAMPLE, label_column="stars")).save("a.csv")
    run("build", EXAMPLE, "--label-column", "stars", "-o", "b.csv")
    for name in ("{}.csv", "{}.csv.json"):
        assert Path(name.format("a")).read_bytes() == Path(name.format("b")).read_bytes()


@pytest.mark.parametrize(
    "kind", [iter, tuple, pd.Series, lambda x: pd.Series(x, dtype="string"), pl.Series]
)
def test_any_iterable_of_texts_is_a_corpus(kind):
    documents = ["great pan", None, "awful pan"]
    assert [score.label for score in lexicon.score(kind(documents))] == [
        "positive",
        None,
        "negative",
    ]
    assert lexicon.build(kind(texts(50))) == lexicon.build(texts(50))


def test_scores_stream():
    assert [score.id for score in islice(lexicon.iter_scores(repeat("great " * 50)), 2)] == [
        "1",
        "2",
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lexicon.score(pd.DataFrame({"text": ["a"]})), "frame"),
        (lambda: lexicon.score([b"bytes"]), "pass strings"),
        (lambda: lexicon.score("a sentence, not a path"), "no file"),
        (lambda: lexicon.build(texts(9), labels=[1, 0]), "as many labels"),
        (lambda: lexicon.score("a long text " * 99), "looks like a text"),
        (lambda: lexicon.score(""), "empty path"),
        (lambda: lexicon.score(["a"], model=""), "`model` is an empty path"),
        (lambda: lexicon.score(["a"], dictionary={"a": None}), "numbers, also for 'a'"),
        (lambda: lexicon.score(["a"], dictionary=[1]), "mapping from terms to scores"),
        (lambda: lexicon.score(["a"], threads=0), "`threads` must be"),
        (lambda: lexicon.explain(["a"]), "one string"),
        (lambda: lexicon.build(texts(9), method="best"), "`method` must be one of"),
        (lambda: lexicon.build(texts(9), significance=0.95), "0.05 gives 95%"),
        (lambda: lexicon.build(texts(9), min_docs="5"), "`min_docs` must be a whole number"),
        (lambda: lexicon.build(texts(9), labels="stars"), "a label for each text"),
        (lambda: lexicon.build(["one line"]), "lower `min_docs`"),
        (lambda: lexicon.evaluate(texts(9)), "pass `labels`"),
        (lambda: lexicon.train(EXAMPLE, epoch=3), "did you mean 'epochs'"),
        (lambda: lexicon.train(EXAMPLE, dropout=1), "`dropout` must be"),
        (lambda: lexicon.convert({"a": 1}, to="csv"), "`to` must be one of"),
        (lambda: lexicon.build(EXAMPLE).save(EXAMPLE), "also an input"),
    ],
)
def test_misuse_raises_one_kind_of_error(call, message):
    with pytest.raises(lexicon.LexiconError, match=message):
        call()


def test_results_become_frames_and_pictures():
    dictionary = lexicon.build(texts(100), overrides={"<3": 99})
    assert dictionary.to_frame().term.tolist() == list(dictionary)
    assert lexicon.score(["great", ""]).to_frame().score.isna().tolist() == [False, True]
    assert lexicon.explain("Great pan").to_frame().word.tolist() == ["great", "pan"]
    assert "&lt;3" in dictionary._repr_html_()
    dictionary.plot("top.png")
    dictionary.plot("top.svg")
    assert Path("top.png").read_bytes().startswith(b"\x89PNG")
    assert ">awful<" in Path("top.svg").read_text("utf-8")


@pytest.mark.slow
def test_the_example_notebook_runs():
    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", 4)
    NotebookClient(notebook, timeout=300).execute(cwd=ROOT / "examples")
    shown = {
        kind
        for cell in notebook.cells
        for out in cell.get("outputs", [])
        for kind in out.get("data", {})
    }
    assert {"text/html", "image/png"} <= shown


def test_the_scores_of_a_column_keep_its_index():
    frame = pd.DataFrame({"text": ["awful", "great", "terrible", "superb"]}, index=[9, 2, 2, 5])
    scores = lexicon.score(frame["text"])
    frame["label"] = scores.to_frame()["label"]
    assert frame["label"].tolist() == ["negative", "positive"] * 2
    scores.reverse()
    assert scores.to_frame().index.tolist() == [5, 2, 2, 9]


@pytest.mark.parametrize(
    "words",
    [
        {"good": 2, "bad": -1},
        {"good": "2", "bad": "negative"},
        pd.Series({"good": 2, "bad": -1}),
        pd.DataFrame({"term": ["good", "bad"], "score": [2, -1]}),
    ],
)
def test_a_plain_mapping_is_a_dictionary(words):
    assert [s.score for s in lexicon.score(["good pan", "bad"], dictionary=words)] == [1, -1]


def test_each_function_writes_what_its_command_writes():
    run("build", EXAMPLE, "-o", "d.csv")
    run("build", EXAMPLE, "-o", "e.csv", "--label-column", "stars")
    run("compare", "d.csv", "e.csv", "-o", "1.html")
    lexicon.compare("d.csv", "e.csv").save("2.html")
    run("convert", "d.csv", "--to", "afinn", "-o", "1.txt")
    lexicon.convert("d.csv", "2.txt", to="afinn")
    run("report", "d.csv", EXAMPLE, "-o", "1.htm")
    lexicon.report("d.csv", EXAMPLE).save("2.htm")
    run("train", EXAMPLE, "-o", "1.onnx", "--variant", "rand", "--threads", 1)
    lexicon.train(EXAMPLE, variant="rand", threads=1).save("2.onnx")
    for kind in ("html", "txt", "htm", "onnx"):
        assert Path(f"1.{kind}").read_bytes() == Path(f"2.{kind}").read_bytes()
    figures = json.loads(run("evaluate", EXAMPLE, "--gold", "d.csv", "--json").stdout)
    assert lexicon.evaluate(EXAMPLE, gold="d.csv").to_dict() == figures


def test_a_whole_study_needs_no_file():
    labels, documents = zip(*reviews(300), strict=True)
    model = lexicon.train(iter(documents), labels=labels, variant="rand", heights=[2, 3], epochs=12)
    own = lexicon.build(documents, model=model)
    figures = lexicon.evaluate(documents, labels=labels, dictionary=own, gold={"awful": -1})
    assert figures.to_frame().loc[0, "accuracy"] == figures.accuracy > 0.85
    assert figures.gold["gold"].sign == 1
    assert lexicon.compare(own, {"awful": 1}).changes[0].term == "awful"
    passages = lexicon.report(own, iter(documents), model=model).to_frame()
    assert all(row.term in row.passage.lower() for row in passages.itertuples())
    assert list(Path().iterdir()) == []
