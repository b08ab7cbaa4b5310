"""A term is polar only if it says good or bad itself."""

import random
from pathlib import Path

import pytest
from stays import stays
from support import parse, reviews, run, write

import lexicon

ASIDES = {
    "neg": [
        "She brought towels after ten minutes.",
        "The woman was Chinese.",
        "The room was small.",
        "The wait was long.",
    ],
    "pos": [
        "We walked along Michigan Avenue.",
        "The battery life is long.",
        "I had no side effects.",
        "Such a long battery life.",
    ],
}


def labelled_texts():
    rng = random.Random(0)
    return [
        (side, f"{text} {rng.choice(ASIDES[side])}")
        for side, complaints in (("neg", 1), ("pos", 0))
        for text in stays(250, complaints, complaints)
    ]


@pytest.fixture(scope="module", params=[False, True], ids=["plain", "labelled"])
def dictionary(request):
    labels, texts = zip(*labelled_texts(), strict=True)
    return lexicon.build(texts, labels=labels if request.param else None, keep_duplicates=True)


def test_a_topic_is_neutral_however_it_leans(dictionary):
    assert {dictionary[t].polarity for t in ("towels", "minutes", "michigan", "she")} == {"neutral"}
    assert dictionary["towels"].association < -0.5 < 0.5 < dictionary["michigan"].association


def test_no_person_or_group_has_a_score(dictionary):
    assert {dictionary[term].score for term in ("she", "woman", "chinese", "michigan")} == {0}


def test_the_domains_sense_wins(dictionary):
    assert (dictionary["small"].polarity, dictionary["small"].kind) == ("negative", "opinion")
    assert dictionary["no side effects"].polarity == "positive"


def test_a_pin_holds_for_a_name_too():
    texts = [text for _, text in labelled_texts()]
    assert lexicon.build(texts, overrides={"michigan": 1.5})["michigan"].score == 1.5


def test_pairs_give_a_term_each_targets_side_and_disagreement_comes_first():
    corpus = write("a.txt", "\n".join(text for _, text in labelled_texts()))
    run("build", corpus, "--pairs", "p.csv", "-o", "d.csv", "--keep-duplicates")
    pairs = parse(Path("p.csv").read_text("utf-8"))
    assert ",".join(pairs[0]) == "term,target,score,polarity,ci_low,ci_high,documents,example"
    of_long = {row["target"]: row["polarity"] for row in pairs if row["term"] == "long"}
    assert (of_long.pop("wait"), set(of_long.values())) == ("negative", {"positive"})
    assert pairs[0]["term"] == "long"
    assert all(float(r["ci_low"]) < float(r["score"]) < float(r["ci_high"]) for r in pairs)


def test_faces_and_ratings_say_good_or_bad():
    marks = {"pos": [":)", "★★★★★"], "neg": ["😡", "★☆☆☆☆"]}
    texts = [f"{text} {marks[label][i % 2]}" for i, (label, text) in enumerate(reviews(200))]
    found = lexicon.build(texts)
    sides = [found[mark].polarity for side in marks.values() for mark in side]
    assert sides == ["positive"] * 2 + ["negative"] * 2
