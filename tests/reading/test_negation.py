"""Dictionaries that negate, and their neutral."""

import pytest
from support import ASIDES, STORED, reviews, texts

import lexicon


@pytest.fixture(scope="module")
def dictionary():
    rude = ["The staff were rude.", "Rude waiter, awful soup.", "The staff were polite."] * 8
    varied = [f"{text} {other}" for text, other in zip(rude, texts(24, 3), strict=True)]
    return lexicon.build(texts(300) + varied, overrides={"rude": -2, "polite": 2})


def side(text, dictionary, **options):
    return lexicon.score([text], dictionary=dictionary, **options)[0].label


def test_negators_are_learned_and_turn_the_next_term_within_the_clause(dictionary):
    negators = set(dictionary.record["negators"]["before"])
    assert negators >= {"not", "never", "wasn't"}
    assert negators.isdisjoint({"the", "very", "bad", "and", "but"})
    assert side("not rude", dictionary) == side("never very rude", dictionary) == "positive"
    assert side("Why not? Rude!", dictionary) == "negative"
    assert side("not rude", dictionary, negate=False) == "negative"


def test_other_lists_negate_only_on_request():
    assert side("not rude", {"rude": -1}) == "negative"
    assert side("not rude", {"rude": -1}, negate=True) == "positive"
    stored = STORED / "dictionary-1.csv"
    assert (side("never great", stored), side("never great", stored, negate=True)) == (
        "positive",
        "negative",
    )


def test_listed_terms_are_polar_and_name_their_negator(dictionary):
    (score,) = lexicon.score(["The staff were not rude"], dictionary=dictionary, list_terms=True)
    assert score.terms == ("not rude",)


def test_text_without_an_opinion_is_neutral_by_a_dictionary(dictionary):
    found = lexicon.score(["We use it at home", "The pan is awful"], dictionary=dictionary)
    assert [score.polarity for score in found] == ["neutral", "negative"]


def test_middle_ratings_draw_a_term_to_zero_and_are_judged_apart():
    rows = [(5 if label == "pos" else 1, text) for label, text in reviews(300)]
    middle = [
        (3, f"{aside}. It is so zorblat. {text}") for aside in ASIDES for text in texts(40, 5)
    ]

    def zorblat(rows):
        stars, documents = zip(*rows, strict=True)
        return lexicon.build(documents, labels=stars, method="association")["zorblat"].association

    assert zorblat(rows) > 2 * zorblat(rows + middle) > 0
    stars, documents = zip(*rows, *((3, aside) for aside in ASIDES), strict=True)
    found = lexicon.evaluate(documents, labels=stars)
    assert (found.documents, found.three_way.documents) == (300, 304)
    assert found.three_way.confusion["neutral"]["neutral"] >= 3
