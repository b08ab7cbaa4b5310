"""Terms as a person would write them down."""

import random

import pytest
from stays import stays
from support import run, write_csv

import lexicon

MORE = [
    "The tap leaks, awful",
    "A leak ruined the night",
    "It was leaking and horrible",
    "The curry was too spicy",
    "Spicy curry, and lovely",
    "It is one of the worst",
    "It's a great view of Florence",
]


@pytest.fixture(scope="module")
def dictionary():
    return lexicon.build(stays(600) + MORE * 15, keep_duplicates=True)


def test_kinds(dictionary):
    kinds = {"rude": "opinion", "breakfast": "topic", "florence": "name", "the": "other"}
    assert {term: dictionary[term].kind for term in kinds} == kinds
    assert {entry.kind for entry in dictionary.most_specific(10)} == {"opinion"}


def test_phrases_are_whole(dictionary):
    assert dictionary["too spicy"].polarity == "negative"
    assert not {"one of", "it's a", "the worst", "was rude", "of the worst"} & set(dictionary)


def test_an_opinion_with_its_object_does_not_rob_the_opinion():
    texts = stays(300) + [f"Rude staff. {text}" for text in stays(40, 1)]
    found, words = lexicon.build(texts), lexicon.build(texts, phrase_words=1)
    assert (found["rude staff"].kind, found["rude staff"].polarity) == ("opinion", "negative")
    assert found["rude"].score == pytest.approx(words["rude"].score, abs=0.1)


def test_inflections_are_one_family_with_one_row_in_the_views(dictionary):
    assert len({dictionary[form].family for form in ("leak", "leaks", "leaking")}) == 1
    assert dictionary["unhelpful"].family != dictionary["helpful"].family
    assert sum(e.term.startswith("leak") for e in dictionary._leading("negative", 99)) == 1


def test_labels_of_another_axis_rule_and_name_the_sides():
    rng = random.Random(0)
    sides = [rng.choice(["hawkish", "dovish"]) for _ in range(600)]
    words = {"hawkish": ["Hike", "Tighten"], "dovish": ["Ease", "Pause"]}
    texts = [
        f"{rng.choice(words[side])} {text}" for side, text in zip(sides, stays(600), strict=True)
    ]
    path = write_csv("a.csv", ["stance", "text"], zip(sides, texts, strict=True))
    flags = ["--label-column", "stance", "--positive", "hawkish", "--keep-duplicates"]
    assert "Most dovish" in run("build", path, *flags, "-o", "d.csv").stderr
    found = lexicon.Dictionary.load("d.csv")
    polarities = [found[term].polarity for term in ("hike", "ease", "delicious", "filthy")]
    assert polarities == ["positive", "negative", "neutral", "neutral"]


def test_the_record_has_the_release_and_a_hash_of_the_texts():
    texts = stays(50)
    record = lexicon.build(texts).record
    assert record["release"] in run("--version").stdout
    saved = lexicon.build(write_csv("a.csv", ["n", "text"], enumerate(texts))).record
    edited = lexicon.build([*texts[:-1], texts[-1] + " 7"]).record
    assert saved["corpus"]["sha256"] == record["corpus"]["sha256"] != edited["corpus"]["sha256"]
