import random

import pytest
from stays import stays
from support import rows, run, write, write_csv

import lexicon
from lexicon._corpus.input import chunk
from lexicon._spool import copies

TEXTS = stays(500)
REVIEW = (
    "My daughter hated the awful noisy lift, and we will never ever book this dreadful place again"
)


def counts(texts, **options):
    return {term: entry.documents for term, entry in lexicon.build(texts, **options).items()}


@pytest.fixture(scope="module")
def clean():
    return counts(TEXTS)


def test_different_documents_all_count(clean):
    assert clean == counts(TEXTS, keep_duplicates=True)


@pytest.mark.parametrize(
    ("copy", "documents"),
    [("{}", 1), ("RT @user{n}: {}", 1), ("{}!! https://t.co/{n}", 12), ("{} n{n}", 12)],
)
def test_a_score_hears_a_copy_once_and_only_repeats_are_not_counted(copy, documents):
    texts = TEXTS + [copy.format(REVIEW, n=n) for n in range(12)]
    found, once = (lexicon.build(each, min_docs=1) for each in (texts, texts[:-11]))
    assert found["daughter"].documents == documents
    assert found["awful"].score == pytest.approx(once["awful"].score, abs=0.02)
    assert counts(texts, keep_duplicates=True)["daughter"] == 12


def test_a_short_retweet_before_its_original_counts_once():
    assert counts(["RT @a: awful lift"] * 3 + TEXTS + ["awful lift"], min_docs=1)["lift"] == 1


@pytest.mark.parametrize(
    "said",
    [
        "The lift is broken and does not work on floor {n}.",
        "The lift is broken. {text}",
        "{text} The lift was a real delight to ride up and down in.",
    ],
)
def test_what_many_say_in_like_words_is_counted(said):
    texts = [said.format(n=n, text=t) if n % 3 == 0 else t for n, t in enumerate(TEXTS)]
    assert counts(texts)["lift"] == 167


def test_the_same_words_from_other_people_count():
    path = write_csv("a.csv", ["guest", "text"], enumerate(TEXTS + [REVIEW] * 40))
    assert counts(path)["daughter"] == 40


def test_texts_that_complain_of_other_things_are_no_copies():
    form = (
        "I am writing to say that the {} in our suite was broken all week and no one came to look "
        "at it"
    )
    things = ["mirror", "sink", "kettle", "lamp", "curtain", "fridge", "radio", "tap"]
    assert lexicon.build(TEXTS + [form.format(t) for t in things])["broken"].documents == 8


@pytest.mark.parametrize(
    "review",
    [
        "On day 2 I complained and the owner wrote: sorry. The sauna was awful.",
        "On 3 May 2024 the owner wrote: sorry. The sauna was awful.",
        "Nice lobby.\nCons:\n> awful sauna\n> thin walls",
    ],
)
def test_a_review_is_no_email(review):
    assert "sauna" in counts([*TEXTS, review], min_docs=1)


def test_stock_answers_count_unless_the_whole_corpus_is_repeated(monkeypatch):
    texts = TEXTS + ["Great value!"] * 30
    once = counts(texts)
    assert once["value"] == 30
    monkeypatch.setattr(chunk, "CHUNK_CHARACTERS", 9000)
    monkeypatch.setattr(copies, "_BYTES_OF_A_KEY", 1 << 11)
    assert counts(texts * 5, memory=1) == once


@pytest.mark.parametrize(
    "signature",
    [
        " Have a wonderful day, and thank you for choosing our lovely family hotel!",
        "\nSent from my iPhone",
        " Cheers!",
        "\n\nOn Mon, 3 March 2025, Support wrote:\n> We are delighted to help.\n> Great to hear.",
        "\n-----Original Message-----\nFrom: Support\nWe are delighted to help.",
    ],
)
def test_boilerplate_is_set_aside(signature, clean):
    assert counts([text + signature * (i % 2) for i, text in enumerate(TEXTS)]) == clean


def test_a_long_signature_does_not_make_short_documents_copies():
    signature = " ".join(f"word{i}" for i in range(150))
    assert counts([f"{text} {signature}" for text in TEXTS])["rude"] == counts(TEXTS)["rude"]


def test_a_complaint_that_many_make_is_no_boilerplate():
    rng, complaint = random.Random(0), " The lift was broken and nobody came to mend it."
    texts = [text + complaint * (rng.random() < 0.1) for text in TEXTS]
    assert counts(texts)["lift"] == sum("lift" in text for text in texts)


def test_the_run_says_so_and_score_keeps_every_row():
    path = write("a.txt", "\n".join(TEXTS + TEXTS[:3]))
    told = run("themes", path, "--assignments", "a.csv").stderr
    assert "3 repeated records or retweets, such as" in told
    assert "--keep-duplicates" in told
    assert "\n503," not in path.with_name("a.csv").read_text("utf-8")
    assert len(rows("score", path)) == 503
