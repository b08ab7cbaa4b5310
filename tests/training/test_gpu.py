"""On a real GPU: make test RUNTIME=gpu"""

import numpy as np
import onnxruntime
import pytest
import torch
from stays import stays

import lexicon
from lexicon._model.file import ModelFile

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="torch finds no GPU")
with_runtime = pytest.mark.skipif(
    "CUDAExecutionProvider" not in onnxruntime.get_available_providers(),
    reason="needs onnxruntime-gpu",
)
KINDS = ["--variant rand", "--arch dcnn", "--scoped --variant rand --epochs 8"]
TEXTS = [*stays(200), "Das Zimmer war schmutzig, aber das Personal sehr freundlich.", ""]


def scores(device, **how):
    return [each.score or 0 for each in lexicon.score(TEXTS, engine="onnx", device=device, **how)]


@pytest.mark.parametrize("kind", KINDS)
def test_training(trained, kind):
    record = ModelFile.load(trained(f"{kind} --device cuda")).card.training
    assert record["device"] == "cuda"
    assert record["validation_accuracy"] > 0.85


def test_fine_tuning(labelled):
    lexicon.train(labelled, "m.onnx", device="cuda")
    assert lexicon.score(["It is so quaxle"], model="m.onnx")[0].label == "negative"


@with_runtime
@pytest.mark.parametrize("kind", [None, *KINDS])
def test_scores_are_the_cpus(trained, kind):
    model = kind and trained(kind)
    np.testing.assert_allclose(scores("cuda", model=model), scores("cpu", model=model), atol=1e-3)


@with_runtime
def test_opinions_are_the_native_engines():
    ours, theirs = (
        {(o.id, o.opinion_start, o.opinion_end, o.target, o.polarity) for o in found}
        for found in (lexicon.opinions(TEXTS, device=device) for device in ("cpu", "cuda"))
    )
    assert len(ours & theirs) >= 0.99 * len(ours | theirs) > 0


@with_runtime
def test_emotions_are_the_cpus():
    ours, theirs = (
        lexicon.score(TEXTS, categories="emotions", engine="onnx", device=device).to_frame()
        for device in ("cpu", "cuda")
    )
    np.testing.assert_allclose(*(x.select_dtypes(float) for x in (ours, theirs)), atol=0.01)
