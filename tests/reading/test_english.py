"""The default model on text as people write it. All sentences here are model-written."""

import pytest
from support import rows, write

import lexicon
from lexicon._model.tokenizer import PACKAGED, Tokenizer

MODEL = lexicon.Model()


def scored(*texts):
    return lexicon.score(texts, model=MODEL)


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
