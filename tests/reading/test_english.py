"""The default model on text as people write it. All sentences here are model-written."""

import csv
from collections import defaultdict
from statistics import mean

import pytest
from support import INPUTS, rows, write

import lexicon
from lexicon._model.tokenizer import PACKAGED, Tokenizer

MODEL = lexicon.Model()


def scored(*texts):
    return lexicon.score(texts, model=MODEL)


def shares_right(name):
    with (INPUTS / name).open(encoding="utf-8") as file:
        cases = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    right = defaultdict(list)
    for case, score in zip(cases, scored(*(case["text"] for case in cases)), strict=True):
        right[case["kind"]].append((score.polarity or "neutral")[:3] == case["label"])
    overall = mean(hit for hits in right.values() for hit in hits)
    return overall, {kind: mean(hits) for kind, hits in right.items()}


def test_each_kind_of_sentence_is_mostly_right():
    overall, kinds = shares_right("sentences.tsv")
    assert (overall >= 0.9, min(kinds.values()) >= 0.5) == (True, True)


def test_ordinary_text_is_not_read_backwards():
    overall, kinds = shares_right("more_sentences.tsv")
    plain = ("sign_off", "identity", "non_answer", "homograph", "markdown")
    assert (overall >= 0.8, [kind for kind in plain if kinds[kind] < 0.85]) == (True, [])


@pytest.mark.parametrize(
    ("text", "polarity"),
    [
        ("Not bad, but the lid leaks.", "negative"),
        ("No refund, no apology.", "negative"),
        ("No complaints.", "positive"),
        ("The parcel was sent on Tuesday", "neutral"),
        ("👍", "positive"),
        ("👍🏽👍🏽👍🏽", "positive"),
        ("0/10", "negative"),
        ("5 stars", "positive"),
        ("★☆☆☆☆", "negative"),
        ("#NeverAgain", "negative"),
        ("sooooo goooood", "positive"),
        ("didnt work", "negative"),
        ("absolutly terrable", "negative"),
    ],
)
def test_polarity(text, polarity):
    assert scored(text)[0].polarity == polarity


def test_intensity_orders_scores():
    found = [score.score for score in scored("very good", "good", "slightly bad", "bad")]
    assert found == sorted(found, reverse=True)


@pytest.mark.parametrize("engine", ["native", "onnx"])
def test_word_scores_are_their_own_and_add_up_to_the_logit(engine):
    found = lexicon.explain("Not bad, but the lid leaks and support never answered", engine=engine)
    scores = {word.word: word.score for word in found.words}
    assert sum(scores.values()) == pytest.approx(found.score, abs=1e-3)
    assert scores["leaks"] < 0
    assert max(abs(scores[word]) for word in ("and", "the")) < abs(scores["leaks"]) / 3


def test_ratings_and_tags_are_tokens_only_for_new_tokenizers():
    text = "4.5/5 on 1/5/2020, #SoGood"
    assert PACKAGED.words(text)[1:] == ["on", "so", "good"]
    assert PACKAGED.words(text)[0].startswith("★★★★")
    assert Tokenizer().words(text) == ["on", "sogood"]


def test_a_wrapped_line_goes_on_and_a_new_line_starts_a_clause():
    plain, *wrapped = scored(*(f"It is not{gap}very good" for gap in (" ", "\n", "\r\n", "<br>")))
    assert {score.score for score in wrapped} == {plain.score}
    assert scored("Why not\nGreat pan")[0].score == scored("Why not, great pan")[0].score


def test_polarity_is_the_last_column():
    corpus = write("c.csv", "text,shop\nIt came on Monday,a\n,b\n")
    first, blank = rows("score", corpus, "--keep-column", "shop")
    assert list(first)[-2:] == ["shop", "polarity"]
    assert (first["polarity"], blank["polarity"]) == ("neutral", "")
