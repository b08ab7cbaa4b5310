"""Opinions and their targets. The sentences are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stays import stays
from support import parse, reviews, rows, run, write_csv

import lexicon
from lexicon._corpus.input import chunk
from lexicon._model.file import DEFAULT_MODEL, MULTILINGUAL_MODEL, ModelFile
from lexicon._model.tagger import TaggerFile, tagger_path


def sides(text, **how):
    return {
        (o.target or "").lower().removeprefix("the "): o.polarity
        for o in lexicon.opinions([text], **how)
    }


@pytest.mark.parametrize(
    "text",
    [
        "my flight was cancelled",
        "they lost my bag",
        "on hold for two hours",
        "profit fell",
        "the app keeps crashing",
        "Das Zimmer war schmutzig.",
        "房间很脏",
    ],
)
def test_a_plain_fact_can_be_a_complaint(text):
    assert set(sides(text).values()) == {"negative"}


def test_opposite_opinions_keep_their_sides_and_a_fact_has_none():
    found = sides("The rude staff spoiled a beautiful room.")
    assert (found["staff"], found["room"]) == ("negative", "positive")
    assert sides("I am petite and I ordered a size small") == {}


@given(
    st.lists(
        st.sampled_from(
            [
                "The lid leaks",
                "İyi",
                "😀",
                "<b>",
                "isnâ€™t good",
                "ﬁne staff",
                "&amp;",
                "\n",
                ". ",
                " ",
            ]
        )
    )
)
def test_offsets_are_into_the_text_as_it_was_given(parts):
    text = " ".join([*parts, "The room was dirty."])
    found = lexicon.opinions([text])
    assert "dirty" in found[-1].opinion
    for each in found:
        assert text[each.opinion_start : each.opinion_end] == each.opinion
        assert each.target is None or text[each.target_start : each.target_end] == each.target


def test_the_file_is_the_same_however_the_work_is_split(monkeypatch):
    corpus = write_csv("a.csv", ["key", "text"], ([f"k{i}", t] for i, t in enumerate(stays(90))))
    expected = run("opinions", corpus, "--id-column", "key").stdout
    header = "id,target,opinion,polarity,score,target_start,target_end,opinion_start,opinion_end"
    assert expected.startswith(f"{header}\nk0,")
    monkeypatch.setattr(chunk, "CHUNK_CHARACTERS", 700)
    assert run("opinions", corpus, "--id-column", "key", "--threads", 3).stdout == expected
    spans = [
        {(r["id"], r["opinion"], r["target"], r["polarity"]) for r in found}
        for found in (
            parse(expected),
            rows("opinions", corpus, "--id-column", "key", "--engine", "onnx"),
        )
    ]
    assert len(spans[0] & spans[1]) >= 0.99 * len(spans[0] | spans[1])


def test_a_users_model_has_a_say_in_the_side():
    turned = [({"pos": "neg", "neg": "pos"}[label], text) for label, text in reviews(600)]
    labels, texts = zip(*turned, strict=True)
    model = lexicon.train(texts, labels=labels, variant="rand", vector_rate=1, threads=1)
    ours, theirs = (lexicon.opinions(["The pan is great"], model=m)[0] for m in (None, model))
    assert (theirs.opinion, theirs.score < ours.score - 2) == (ours.opinion, True)


def test_explain_shows_them():
    assert "negative" in run("explain", "The staff were rude.").stdout.split("staff")[-1]


@pytest.mark.parametrize("path", [DEFAULT_MODEL, MULTILINGUAL_MODEL], ids=lambda path: path.stem)
def test_each_tagger_is_small_and_was_made_for_its_model(path):
    content = tagger_path(path).read_bytes()
    assert TaggerFile.parse(content, "it").model_sha256 == ModelFile.load(path).sha256
    assert len(content) < 2_500_000
