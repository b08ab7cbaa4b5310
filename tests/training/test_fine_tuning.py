import random
from pathlib import Path

import torch
from support import reviews, run, write_csv

import lexicon
from lexicon._model.file import ModelFile


def test_with_no_flags_it_learns_the_domain_and_forgets_nothing():
    own = [("neg", "Quite quaxle"), ("pos", "Quite zorblat")] * 100
    corpus = write_csv("a.csv", ["label", "text"], reviews(400) + own)
    said = run("train", corpus, "-o", "m.onnx").stderr
    assert "the packaged model's is" in said
    found = lexicon.score(
        ["Quite quaxle", "Quite zorblat", "A dreadful, mouldy hovel"], model="m.onnx"
    )
    assert [each.label for each in found] == ["negative", "positive", "negative"]
    assert {"pieces", "word_classes", "meanings"} <= ModelFile.load(Path("m.onnx")).tensors.keys()


def test_a_flag_that_shapes_a_network_starts_from_nothing(trained):
    assert "fine_tuned_from" not in ModelFile.load(trained()).card.training


def test_another_language_starts_from_the_multilingual_model():
    texts = [f"Das Zimmer {i} war leider nicht {w}" for i in range(30) for w in ("sauber", "laut")]
    lexicon.train(texts, "m.onnx", labels=["neg", "pos"] * 30, epochs=1)
    assert ModelFile.load(Path("m.onnx")).card.training["fine_tuned_from"] == "multilingual.onnx"


def test_labels_on_another_axis_are_learned():
    rng, words = random.Random(0), {"hawkish": ["hike", "tighten"], "dovish": ["ease", "pause"]}
    sides = [rng.choice([*words]) for _ in range(300)]
    texts = [f"A {rng.choice(['great', 'poor'])} day to {rng.choice(words[s])}" for s in sides]
    model = lexicon.train(texts, labels=sides, positive="hawkish")
    found = lexicon.score(["A poor day to hike", "A great day to ease"], model=model)
    assert found[0].score > 0 > found[1].score


def test_a_card_that_torch_cannot_use_falls_back_in_one_line(labelled, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    said = run("train", labelled, "-o", "m.onnx", "--variant", "rand", "--epochs", 1).stderr
    assert sum("CUDA" in line for line in said.splitlines()) == (not torch.version.cuda)
