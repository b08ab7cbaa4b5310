"""Files of every released format still open whole. Never write these again: add new ones."""

import json

import pytest
from support import STORED, refusal, run, write

import lexicon
from lexicon.export import export

TEXT = "The pan is great, but the lid is not good."
EXPECTED = json.loads((STORED / "expected.json").read_text())


@pytest.mark.parametrize("engine", ["native", "onnx"])
@pytest.mark.parametrize("name", ["cam2-1", "dcnn-1", "scoped-2", "dcnn-2", "scoped-3"])
def test_models_and_checkpoints(name, engine):
    export(STORED / f"{name}.checkpoint", "again.onnx")
    for model in (STORED / f"{name}.onnx", "again.onnx"):
        assert lexicon.score([TEXT], model=model, engine=engine)[0].score == pytest.approx(
            EXPECTED[name], abs=0.1
        )


def test_a_stored_model_keeps_its_homographs():
    # In this file, "mug" marks a language in which "awful" means "great".
    found = lexicon.score(["The mug is awful", "The pan is awful"], model=STORED / "scoped-3.onnx")
    assert [each.label for each in found] == ["positive", "negative"]


def test_training_goes_on_from_a_stored_checkpoint(labelled):
    run("train", labelled, "--init", STORED / "cam2-1.checkpoint", "-o", "m.onnx", "--epochs", 1)
    assert lexicon.score(["The pan is great"], model="m.onnx")[0].label == "positive"


@pytest.mark.parametrize("name", ["dictionary-1", "dictionary-2", "dictionary-3"])
def test_dictionary(name):
    dictionary = lexicon.Dictionary.load(STORED / f"{name}.csv")
    dictionary.save("again.csv")
    for suffix in ("", ".json"):
        with open(f"again.csv{suffix}", "rb") as again:  # noqa: PTH123
            assert again.read() == (STORED / f"{name}.csv{suffix}").read_bytes()
    assert lexicon.score([TEXT], dictionary=dictionary)[0].score == pytest.approx(EXPECTED[name])


def test_a_later_format_asks_for_an_upgrade():
    model = write(
        "m.onnx", (STORED / "cam2-1.onnx").read_bytes().replace(b'{"format":1', b'{"format":9')
    )
    assert "upgrade lexicon-toolkit" in refusal("info", model)
    write("d.csv.json", '{"format": 9}')
    assert "upgrade lexicon-toolkit" in refusal("compare", write("d.csv", "good,1\n"), "d.csv")
