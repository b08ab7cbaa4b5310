import json
from pathlib import Path

import numpy as np
import pytest
import torch
from gensim.models import FastText
from gensim.models.fasttext import save_facebook_model
from support import refusal, reviews, run, texts, write, write_csv

import lexicon
from lexicon._model.file import ModelFile
from lexicon._training.calibration import calibrate
from lexicon._training.checkpoint import Checkpoint
from lexicon._training.descent import Descent

QUICK = ["--variant", "rand", "--vector-size", "16", "--threads", "1", "--device", "cpu"]


def train(corpus, output, *flags):
    return run("train", corpus, "-o", output, *QUICK, *flags)


def test_the_seed_decides_the_bytes(labelled):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        train(labelled, name, "--seed", seed, "--epochs", 1)
    assert Path("a").read_bytes() == Path("b").read_bytes() != Path("c").read_bytes()


@pytest.mark.parametrize("architecture", ["cam2", "dcnn"])
def test_an_interrupted_run_resumes_to_the_same_bytes(labelled, monkeypatch, architecture):
    flags = ["--arch", architecture, "--epochs", 3, "--resume"]
    train(labelled, "whole.onnx", *flags)
    real = Descent.epoch

    def interrupted(self, epoch, progress):
        if epoch == 2:
            raise InterruptedError
        real(self, epoch, progress)

    with monkeypatch.context() as patch, pytest.raises(InterruptedError):
        patch.setattr(Descent, "epoch", interrupted)
        train(labelled, "broken.onnx", *flags)
    run("export", "broken.checkpoint", "-o", "early.onnx")
    messages = train(labelled, "broken.onnx", *flags).stderr
    assert "Resuming" in messages
    assert "Epoch 1:" not in messages
    assert Path("broken.onnx").read_bytes() == Path("whole.onnx").read_bytes()
    assert "starting afresh" in train(labelled, "broken.onnx", *flags, "--seed", 1).stderr


def test_sorted_and_lopsided_files_train_well():
    everything = sorted(reviews(1200), key=lambda row: row[0])
    train(
        write_csv("a.csv", ["label", "text"], everything[:50] + everything[-550:]),
        "m.onnx",
        "--epochs",
        8,
    )
    figures = json.loads(
        run(
            "evaluate",
            write_csv("b.csv", ["label", "text"], reviews(200, 5)),
            "--model",
            "m.onnx",
            "--json",
        ).stdout
    )
    assert figures["accuracy"] > 0.85


def test_training_stops_early_on_noise():
    noise = zip([label for label, _ in reviews(300, 1)], texts(300, 2), strict=True)
    messages = train(write_csv("a.csv", ["label", "text"], noise), "m.onnx", "--epochs", 50).stderr
    assert "Keeping epoch" in messages
    assert "Epoch 50" not in messages


def test_calibration_recovers_the_true_scale():
    rng = np.random.default_rng(0)
    true = rng.normal(0, 2, 20_000)
    found, _ = calibrate(
        (3 * true + 1.5).astype(np.float32), rng.logistic(size=len(true)) < true, 0
    )
    assert (found.scale, found.offset) == pytest.approx((1 / 3, -0.5), abs=0.04)


def test_init_goes_on_with_only_the_commonest_vectors_trained(labelled, trained):
    start = trained().with_suffix(".checkpoint")
    train(
        labelled,
        "m.onnx",
        "--init",
        start,
        "--trainable-words",
        3,
        "--max-words",
        8,
        "--excerpts",
        2,
        "--epochs",
        1,
    )
    before, after = (
        Checkpoint.load(path).weights["embedding.channels.0"]
        for path in (start, Path("m.checkpoint"))
    )
    assert (before != after).any(dim=1).nonzero().ravel().tolist() == [1, 2, 3]
    assert "--init fixes" in refusal(
        "train", labelled, "-o", "m.onnx", "--init", start, "--heights", "2"
    )


def test_2ch_trains_only_its_second_channel(trained):
    def channels(variant):
        weights = Checkpoint.load(
            trained(f"--variant {variant}").with_suffix(".checkpoint")
        ).weights
        return [weights[name] for name in sorted(weights) if name.startswith("embedding")]

    (static,), (frozen, moved) = channels("static"), channels("2ch")
    assert torch.equal(static, frozen)
    assert not torch.equal(static, moved)


@pytest.mark.parametrize("kind", ["word2vec text", "word2vec binary", "glove", "fasttext"])
def test_users_vector_files(labelled, kind):
    vectors = FastText(
        [text.replace(".", "").split() for text in texts(100)], vector_size=12, bucket=50, workers=1
    )
    if kind == "fasttext":
        save_facebook_model(vectors, "v")
    else:
        vectors.wv.save_word2vec_format("v", binary="binary" in kind, write_header=kind != "glove")
    train(labelled, "m.onnx", "--variant", "static", "--vectors", "v", "--epochs", 1)
    model = ModelFile.load(Path("m.onnx"))
    great, awful, may = (
        model.tensors["embedding"][model.card.vocabulary.index(w)]
        for w in ("great", "awful", "may")
    )
    assert np.corrcoef(great - awful, vectors.wv["great"] - vectors.wv["awful"])[0, 1] > 0.999
    assert may.any()


def test_folds_judge_every_document_once(labelled):
    figures = json.loads(run("train", labelled, "--folds", 3, "--json", *QUICK).stdout)
    assert figures["documents"] == 600
    assert figures["accuracy"] > 0.85


def test_bad_training_input(labelled):
    assert "both classes" in refusal(
        "train", write("a.csv", "label,text\npos,great\npos,fine\n"), "-o", "m.onnx"
    )
    assert "holds no word vectors" in refusal(
        "train", labelled, "-o", "m.onnx", "--vectors", labelled
    )
    assert "not a lexicon checkpoint" in refusal("export", labelled, "-o", "m.onnx")
    assert not Path("m.onnx").exists()


@pytest.mark.parametrize(
    ("segmenter", "good", "bad", "word"),
    [
        ("kiwi", "이 영화는 정말 재미있어요", "이 영화는 정말 지루해요", "영화"),
        ("icu", "这部电影非常好看", "这部电影非常无聊", "电影"),
        ("icu", "อาหารอร่อยมาก", "อาหารแย่มาก", "อาหาร"),
    ],
)
def test_the_model_remembers_its_segmenter(segmenter, good, bad, word):
    corpus = write_csv("a.csv", ["label", "text"], [("pos", good), ("neg", bad)] * 100)
    assert f"--tokenizer {segmenter}" in train(corpus, "plain.onnx", "--epochs", 1).stderr
    assert f"--tokenizer {segmenter}" in run("score", corpus, "--model", "plain.onnx").stderr
    train(corpus, "m.onnx", "--tokenizer", segmenter)
    built = run("build", corpus, "--model", "m.onnx", "-o", "d.csv", "--keep-duplicates")
    assert "Warning" not in built.stderr
    assert word in lexicon.Dictionary.load("d.csv")
    assert [s.label for s in lexicon.score([good, bad], dictionary="d.csv")] == [
        "positive",
        "negative",
    ]
    assert word in [good[w.start : w.end] for w in lexicon.explain(good, model="m.onnx").words]
