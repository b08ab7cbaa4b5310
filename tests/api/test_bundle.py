"""A bundle scores raw text with other people's libraries alone."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import EXAMPLE, STORED, refusal, run, write

import lexicon
import lexicon.export
from lexicon._model.file import MULTILINGUAL_MODEL, ModelFile
from lexicon._model.scoped import with_punctuation
from lexicon.export._bundle import loaded_tokenizer

TEXTS = [
    "The lid ISN’T <b>good</b>, sadly.<br />Never again!!! :-(",
    "@shop see http://t.co/x or a@b.org... 2.50 for this? #NeverAgain",
    "Great &amp; cheap - 5/5 😀 would buy (again)",
    "",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle") / "new"
    assert "label on 100.0% of 120" in run("export", "--bundle", folder, "--check", EXAMPLE).stderr
    return folder


def test_the_tokenizer_gives_our_ids(folder):
    model = ModelFile.load(None)
    theirs = loaded_tokenizer((folder / "tokenizer.json").read_text("utf-8"))
    batch = model.card.tokenizer.encode(TEXTS, model.vocabulary)
    ids, offsets, _ = with_punctuation(model.vectors.known_rows(batch), batch)
    assert [theirs.encode(t).ids for t in TEXTS] == [
        x.tolist() for x in np.split(ids, offsets[1:-1])
    ]


def test_the_pages_example_runs_with_no_warning(folder):
    (code,) = re.findall(
        r"```python\n(.*?)```", (folder / "README.md").read_text("utf-8"), re.DOTALL
    )
    result = subprocess.run(
        [sys.executable, "-c", code], cwd=folder, capture_output=True, text=True
    )
    (label, score), ours = result.stdout.split(), lexicon.score(["The lid is not sturdy."])[0]
    assert (label, float(score)) == (ours.label, pytest.approx(ours.score, abs=0.05))
    assert "nitializer" not in result.stderr


@pytest.mark.parametrize("name", ["cam2-1", "dcnn-1", "scoped-2"])
def test_any_model_of_whole_words_has_one(name):
    assert lexicon.export.bundle(STORED / f"{name}.onnx", "b", check=EXAMPLE) > 0.8


def test_what_cannot_be_expressed_or_would_be_lost_is_refused():
    assert "subwords" in refusal("export", MULTILINGUAL_MODEL, "--bundle", "b")
    assert not Path("b").exists()
    assert "--force" in refusal(
        "export", STORED / "cam2-1.onnx", "--bundle", write("b/README.md", "Mine").parent
    )
