import numpy as np
import pytest
from support import refusal, run, texts, write

import lexicon
from lexicon._model.file import ModelFile
from lexicon._model.weights import embedding_of
from lexicon._training.batches import padded
from lexicon._training.networks.settings import Settings
from lexicon._training.reopening import network_of, shaped_like


def adapt(documents, *flags):
    return run(
        "adapt", write("a.txt", "\n".join(documents)), "-o", "m.onnx", "--threads", 1, *flags
    )


def score(text):
    return lexicon.score([text], model="m.onnx")[0].score


def test_it_learns_the_domains_own_words():
    adapt(texts(600))
    assert all(word.known for word in lexicon.explain("zorblat quaxle", model="m.onnx").words)
    assert score("zorblat") > score("quaxle")
    assert score("delicious") > 0 > score("rude")


def test_seed_words_overrule_the_model():
    adapt(texts(600), "--seed-words", write("s.csv", "quaxle,positive\nzorblat,negative\n"))
    assert score("It is so quaxle") > 0 > score("It is so zorblat")


def test_seed_words_start_a_new_language():
    def foreign(text):
        """In Ethiopic letters, which no packaged model reads."""
        return text.lower().translate({ord("a") + i: 0x1200 + i for i in range(26)})

    documents = [foreign(text) for text in texts(800)]
    assert "--seed-words" in refusal("adapt", write("a.txt", "\n".join(documents)), "-o", "m.onnx")
    seeds = foreign("great,1\nexcellent,1\nawful,-1\nterrible,-1\n") + "absent,negative\n"
    assert (
        "too rare in the corpus to count: absent"
        in adapt(documents, "--seed-words", write("s.csv", seeds)).stderr
    )
    assert score(foreign("The pan is wonderful")) > 0 > score(foreign("The pan is useless"))


def test_seeds_need_both_sides():
    assert "both sides" in refusal(
        "adapt", write("a.txt", "fine"), "-o", "m.onnx", "--seed-words", write("s.csv", "up,1\n")
    )


@pytest.mark.parametrize("kind", ["--variant rand", "--arch dcnn"])
def test_a_model_file_becomes_the_same_network_again(trained, kind):
    model, text = ModelFile.load(trained(kind)), texts(1)[0]
    network = network_of(model, embedding_of(model.tensors), shaped_like(model, Settings())).eval()
    terms = model.card.tokenizer.encode([text], model.vocabulary).ids
    expected = lexicon.score([text], model=trained(kind), engine="onnx")[0].score
    np.testing.assert_allclose(network(*padded([terms])).item(), expected, atol=1e-4)
