import inspect
from itertools import islice, repeat
from pathlib import Path

import nbformat
import pandas as pd
import polars as pl
import pytest
from nbclient import NotebookClient
from support import EXAMPLE, ROOT, STORED, run, texts

import lexicon
import lexicon.export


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
        (lambda: lexicon.build(texts(9), method="best"), "method must be one of"),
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


def public_names():
    from lexicon._cli import cli

    for name, value in [
        *((n, getattr(lexicon, n)) for n in lexicon.__all__),
        ("export.export", lexicon.export.export),
    ]:
        members = [(name, value)] + [
            (f"{name}.{n}", getattr(value, n)) for n in vars(value) if not n.startswith("_")
        ]
        for path, member in members:
            yield f"lexicon.{path}"
            if inspect.isfunction(member) or hasattr(member, "__dataclass_fields__"):
                yield from (
                    f"lexicon.{path}({p})"
                    for p in inspect.signature(member).parameters
                    if p != "self"
                )
    for name, command in cli.commands.items():
        yield from (
            f"lexicon {name} {flag}"
            for p in command.params
            for flag in p.opts + p.secondary_opts
            if flag[0] == "-"
        )


def test_no_released_name_argument_or_flag_is_lost():
    assert set((STORED / "interface.txt").read_text().splitlines()) - set(public_names()) == set()
