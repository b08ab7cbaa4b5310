import random
from collections import Counter

import numpy as np
import pytest
from support import EXAMPLE, refusal, reviews, rows, run, texts, write, write_csv

import lexicon
from lexicon._model.tokenizer import Tokenizer

TEXTS = texts(600)


@pytest.fixture(scope="module")
def dictionary():
    return lexicon.build(TEXTS)


def test_the_file_has_the_promised_columns_and_order():
    found = rows("build", EXAMPLE)
    assert ",".join(found[0]).startswith(
        "rank,term,score,polarity,ci_low,ci_high,documents,occurrences"
    )
    assert [int(row["rank"]) for row in found] == list(range(1, len(found) + 1))
    scores = [float(row["score"]) for row in found]
    assert scores == sorted(scores, reverse=True)


def test_polarity_follows_from_the_interval(dictionary):
    for entry in dictionary.values():
        assert entry.ci_low <= entry.score <= entry.ci_high
        assert entry.polarity == (
            "positive" if entry.ci_low > 0 else "negative" if entry.ci_high < 0 else "neutral"
        )
    sides = [
        dictionary[word].polarity for word in ("sturdy", "flimsy", "the", "it", "of", "kettle")
    ]
    assert sides == ["positive", "negative"] + ["neutral"] * 4


def test_every_common_word_has_its_true_counts():
    words = [Tokenizer().words(text) for text in TEXTS]
    documents, uses = (
        Counter(w for d in words for w in set(d)),
        Counter(w for d in words for w in d),
    )
    found = {
        t: (e.documents, e.occurrences)
        for t, e in lexicon.build(TEXTS, min_docs=100, keep_duplicates=True).items()
        if " " not in t
    }
    assert found == {word: (count, uses[word]) for word, count in documents.items() if count >= 100}


def test_words_that_the_model_never_saw_take_their_side_and_are_specific(dictionary):
    assert (dictionary["zorblat"].polarity, dictionary["quaxle"].polarity) == (
        "positive",
        "negative",
    )
    assert dictionary["zorblat"].specificity > dictionary["great"].specificity
    ranked = [entry.specificity for entry in lexicon.build(TEXTS, sort="specificity").values()]
    assert ranked == sorted(ranked, reverse=True)


@pytest.mark.parametrize("method", ["combined", "cam"])
def test_zero_is_neutral_among_complaints(method):
    complaints = [text for label, text in reviews(600) if label == "neg"] + [
        "The box was great.",
        "The pan broke.",
    ] * 9
    found = lexicon.build(complaints, method=method)
    assert (
        found["great"].score > 0 > max(found[word].score for word in ("flimsy", "broke", "awful"))
    )


@pytest.mark.parametrize("method", ["combined", "cam", "association"])
def test_no_phrase_robs_a_word_of_its_side(method):
    found = lexicon.build(TEXTS, method=method)
    assert [found[word].polarity for word in ("great", "good", "bad")] == [
        "positive",
        "positive",
        "negative",
    ]


def test_a_phrase_may_be_commoner_than_the_sketch_can_count():
    found = lexicon.build(["not bad", "not good", "good", "bad"] * 400, min_docs=300)
    assert found["not bad"].documents == 400


def test_negations_are_terms_and_do_not_blur_their_words(dictionary):
    assert dictionary["not bad"].score > 0 > dictionary["not good"].score
    assert (dictionary["good"].polarity, dictionary["bad"].polarity) == ("positive", "negative")
    assert dictionary["good"].score > lexicon.build(TEXTS, phrase_words=1)["good"].score + 0.5
    assert not {"is great", "the pan", "is awful"} & set(dictionary)


def test_phrases_do_not_cross_sentence_ends():
    assert "not good" not in lexicon.build(
        [text.replace("not good", "not. Good") for text in TEXTS]
    )


def test_the_default_model_has_learned_negation():
    bad, not_bad, not_good = (
        score.score for score in lexicon.score(["bad", "not bad", "not good"])
    )
    assert not_bad > bad
    assert not_good < 0


def test_labels_teach_what_the_model_cannot_know_and_unlabelled_rows_still_count():
    lines = [[5, "The order was blue"], [1, "The order was green"]] * 40 + [
        ["", "A great zorblat"],
        ["", "An awful thing"],
    ] * 40
    path = write_csv("a.csv", ["stars", "text"], lines)
    found = {
        row["term"]: np.sign(float(row["score"]))
        for row in rows("build", path, "--label-column", "stars", "--phrase-words", 1)
    }
    assert [found[word] for word in ("blue", "green", "zorblat")] == [1, -1, 1]
    assert (
        run("build", path).stdout
        == run("build", write("b.txt", "\n".join(text for _, text in lines))).stdout
    )


def test_random_labels_make_few_terms_polar():
    rng = random.Random(0)
    documents = [
        " ".join(f"w{rng.randrange(400)}" for _ in range(rng.randint(5, 60))) for _ in range(2000)
    ]
    found = lexicon.build(
        documents, labels=[rng.random() < 0.7 for _ in documents], method="association"
    )
    assert np.mean([entry.polarity != "neutral" for entry in found.values()]) <= 0.05


def test_the_length_of_documents_makes_no_word_polar():
    rng = random.Random(0)
    lengths = [5, 80] * 1000
    documents = [" ".join(f"w{rng.randrange(300)}" for _ in range(length)) for length in lengths]
    found = lexicon.build(
        documents, labels=[length == 5 for length in lengths], method="association"
    )
    assert np.mean([entry.polarity != "neutral" for entry in found.values()]) <= 0.08


def test_repeats_within_a_document_do_not_narrow_an_interval():
    def width(documents):
        entry = lexicon.build(documents, phrase_words=1, keep_duplicates=True)["monday"]
        return entry.ci_high - entry.ci_low

    assert (
        width([text.replace("Monday", "Monday " * 5) for text in TEXTS])
        > 0.9 * width(TEXTS)
        > width(TEXTS * 9)
    )


def test_top_k_counts_the_five_highest_words_of_each_class():
    expected = {"positive": Counter(), "negative": Counter()}
    for text in TEXTS[:25]:
        why = lexicon.explain(text)
        unit = 128 * np.sqrt(len(why.words) + 1)
        ranked = sorted(why.words, key=lambda w: -round(w.score * unit) * np.sign(why.score))
        expected[why.label].update({word.word for word in ranked[:5]})
    found = lexicon.build(TEXTS[:25], method="top-k", min_docs=1, keep_duplicates=True)
    assert {t: e.top_positive for t, e in found.items() if e.top_positive} == expected["positive"]
    assert {t: e.top_negative for t, e in found.items() if e.top_negative} == expected["negative"]


def test_stop_words_limit_and_significance(dictionary):
    stopped = lexicon.build(TEXTS, stop_words=write("stop.txt", "The\r\nnot, GREAT\n"))
    assert set(dictionary) - set(stopped) == {"the", "not", "great"}
    strongest = sorted(dictionary, key=lambda term: -abs(dictionary[term].score))[:4]
    assert set(lexicon.build(TEXTS, max_terms=4)) == set(strongest)
    assert lexicon.build(TEXTS, significance=0.001)["great"].ci_low < dictionary["great"].ci_low


def test_overrides_pin_and_remove():
    path = write("o.csv", "term;score\nGreat;remove\nkettle;-2,5\nat home;positive\nnever met;-1\n")
    found = lexicon.build(TEXTS, overrides=path, max_terms=6, keep_duplicates=True)
    assert "great" not in found
    assert len(found) == 6
    pinned = [
        (found[t].score, found[t].polarity, found[t].documents)
        for t in ("kettle", "at home", "never met")
    ]
    counts = [sum(term in text for text in TEXTS) for term in ("kettle", "at home")]
    assert pinned == [
        (-2.5, "negative", counts[0]),
        (1, "positive", counts[1]),
        (-1, "negative", 0),
    ]


def test_a_rebuild_keeps_the_recorded_overrides():
    run("build", EXAMPLE, "-o", "d.csv", "--overrides", write("o.csv", "lid,remove\n"))
    assert "--force drops them" in run("build", EXAMPLE, "-o", "d.csv").stderr
    assert "lid" not in lexicon.Dictionary.load("d.csv")


def test_the_wrong_language_gets_a_warning():
    with pytest.warns(UserWarning, match="knows only"):
        lexicon.build(["Dieser Wasserkocher läuft leider ständig aus"] * 5, language="en")


def test_a_corpus_too_small_names_the_cure():
    assert "--min-docs" in refusal("build", write("a.txt", "one short line"))
    assert "no words" in refusal("build", write("a.txt", "123\n456\n"))
