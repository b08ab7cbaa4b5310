"""Every kind of model trains, exports, and gives the same answers on both engines."""

import json
from pathlib import Path

import numpy as np
import onnxruntime
import pytest
import torch
from support import ASIDES, refusal, reviews, run, texts, write_csv

import lexicon
from lexicon._api.model import loaded
from lexicon._model.file import ModelFile
from lexicon._model.scoped import with_punctuation
from lexicon._training.batches import padded
from lexicon._training.checkpoint import Checkpoint
from lexicon._training.networks.dcnn import k_max, positions_by_sorting
from lexicon.export import export
from lexicon.export._convert import deployed_network

DCNN, SCOPED = "--arch dcnn", "--scoped --variant rand --epochs 8"
KINDS = [f"--variant {name}" for name in ("rand", "static", "non-static", "2ch", "4ch")]
KINDS += [DCNN, SCOPED]
SAMPLE = [*texts(30, seed=1), "", "great", "never seen words", " ".join(texts(200, seed=2))]


def infer(path, engine, documents=SAMPLE, device="cpu"):
    model = loaded(path, engine, device)
    batch = model.tokenizer.encode(documents, model.file.vocabulary)
    return model.engine.infer(batch)


@pytest.mark.parametrize("kind", [*KINDS, "--preset paper --variant rand --learning-rate 0.01"])
def test_it_learns_explains_and_builds(trained, kind):
    model, unseen = trained(kind), write_csv("test.csv", ["label", "text"], reviews(200, seed=9))
    assert json.loads(run("evaluate", unseen, "--model", model, "--json").stdout)["accuracy"] > 0.85
    dictionary = lexicon.build(unseen, model=model)
    assert (dictionary["excellent"].polarity, dictionary["awful"].polarity) == (
        "positive",
        "negative",
    )
    words = {
        w.word: w.score
        for w in lexicon.explain(
            "The pan is excellent. We use it at home. The lid is awful.", model=model
        ).words
    }
    assert words["excellent"] > words["awful"]


@pytest.mark.parametrize("kind", KINDS)
def test_torch_and_both_engines_agree(trained, kind):
    model = trained(kind)
    native, onnx = infer(model, "native"), infer(model, "onnx")
    assert np.linalg.norm(native.scores - onnx.scores) < 0.01 * np.linalg.norm(onnx.scores)
    np.testing.assert_allclose(native.logits, onnx.logits, atol=0.05, rtol=0.03 * (kind == SCOPED))

    network, _ = deployed_network(Checkpoint.load(model.with_suffix(".checkpoint")), quantize=False)
    file = ModelFile.load(model)
    batch = file.card.tokenizer.encode(SAMPLE, file.vocabulary)
    rows, offsets = file.vectors.known_rows(batch), batch.offsets
    if file.is_scoped:
        rows, offsets, _ = with_punctuation(rows, batch)
    logits = network(*padded(np.split(rows, offsets[1:-1]))).numpy()
    # Torch has no vectors from subwords.
    np.testing.assert_allclose(np.delete(logits, -2), np.delete(onnx.logits, -2), atol=1e-3)


@pytest.mark.parametrize("engine", ["native", "onnx"])
@pytest.mark.parametrize("kind", ["--variant rand", DCNN, SCOPED])
def test_a_document_scores_the_same_in_any_batch(trained, kind, engine):
    together = infer(trained(kind), engine).logits
    alone = [infer(trained(kind), engine, [text]).logits[0] for text in SAMPLE[-6:]]
    np.testing.assert_allclose(together[-6:], alone, atol=0 if engine == "native" else 1e-5)


@pytest.mark.parametrize("kind", ["--variant rand", DCNN, SCOPED])
def test_any_runtime_loads_the_graph_and_padding_changes_nothing(trained, kind):
    session = onnxruntime.InferenceSession(trained(kind))
    logits = [
        session.run(["logits"], {"ids": np.array([[8, 6, 7, *tail]]), "lengths": np.array([3])})[0]
        for tail in ([], [5] * 9)
    ]
    np.testing.assert_allclose(*logits, atol=1e-6)


@pytest.mark.parametrize(("precision", "tolerance"), [("int8", 0.1), ("float16", 0.05)])
def test_narrower_exports_stay_close(trained, precision, tolerance):
    export(trained().with_suffix(".checkpoint"), "narrow.onnx", precision=precision)
    assert len(ModelFile.load(Path("narrow.onnx")).content) < trained().stat().st_size
    for engine in ("native", "onnx"):
        np.testing.assert_allclose(
            infer("narrow.onnx", engine).logits, infer(trained(), "onnx").logits, atol=tolerance
        )


def test_k_max_has_the_right_gradient_and_its_torch_twin_agrees():
    values = torch.randn(
        3, 4, 9, dtype=torch.float64, generator=torch.Generator().manual_seed(0)
    ).requires_grad_()
    lengths, ks = torch.tensor([9, 5, 2]), torch.tensor([4, 3, 2])
    assert torch.autograd.gradcheck(lambda x: k_max(x, lengths, ks), values)
    twin = values.gather(2, positions_by_sorting(values.detach(), lengths, ks))
    for ours, theirs, k in zip(k_max(values, lengths, ks), twin, ks, strict=True):
        assert torch.equal(ours[:, :k], theirs[:, :k])


def test_batches_halve_when_memory_runs_out(trained):
    model = loaded(trained(), "onnx", "cpu")
    session, batch = (
        model.engine.session,
        model.tokenizer.encode(SAMPLE[:30], model.file.vocabulary),
    )
    expected, run_batch = model.engine.infer(batch), session._run_batch

    def small_device(outputs, ids, *rest):
        if ids.size > 100:
            raise RuntimeError("Failed to allocate memory for requested buffer")
        return run_batch(outputs, ids, *rest)

    session._run_batch = small_device
    np.testing.assert_allclose(model.engine.infer(batch).scores, expected.scores, atol=1e-5)
    assert session.batch_tokens < 200


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_cuda_is_never_quietly_the_cpu(labelled):
    assert "cannot train on CUDA" in refusal("train", labelled, "-o", "m.onnx", "--device", "cuda")


@pytest.mark.parametrize("engine", ["native", "onnx"])
@pytest.mark.parametrize("kind", ["--variant rand --pieces", f"{DCNN} --pieces", SCOPED])
def test_subwords_give_a_misspelt_word_its_meaning(trained, kind, engine):
    good, bad = infer(trained(kind), engine, ["excellant wonderfull", "terrable uselesss"]).logits
    assert good > bad + 1


def test_neutral_labels_teach_a_model_its_neutral():
    rows = [*reviews(400), *(("neutral", f"{a}. {b}.") for a in ASIDES for b in ASIDES * 12)]
    labels, documents = zip(*rows, strict=True)
    model = lexicon.train(documents, labels=labels, variant="rand", scoped=True, epochs=8)
    found = lexicon.score(["The pan is great", "It came on a Monday", "It is awful"], model=model)
    assert [score.polarity for score in found] == ["positive", "neutral", "negative"]
