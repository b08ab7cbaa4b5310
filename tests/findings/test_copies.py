import random

import pytest
from stays import stays
from support import rows, run, write

import lexicon
from lexicon._build import copies
from lexicon._corpus import chunk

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


@pytest.mark.parametrize("copy", ["{}", "RT @user{n}: {}", "{}!! https://t.co/{n}", "{} n{n}"])
def test_copies_count_once(copy):
    texts = TEXTS + [copy.format(REVIEW, n=n) for n in range(12)]
    assert counts(texts, min_docs=1)["daughter"] == 1
    assert counts(texts, keep_duplicates=True)["daughter"] == 12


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


def test_the_run_says_so_and_score_and_assignments_keep_every_row():
    path = write("a.txt", "\n".join(TEXTS + TEXTS[:3]))
    told = run("themes", path, "--assignments", "a.csv").stderr
    assert "3 copies of earlier documents, such as" in told
    assert "--keep-duplicates" in told
    assert "\n503," in path.with_name("a.csv").read_text("utf-8")
    assert len(rows("score", path)) == 503
