"""Statements: their kinds, their bounds, and that each is made once."""

import random
from collections import Counter
from pathlib import Path

import pytest
from stays import stays
from support import INPUTS, parse, rows, run, write_csv

import lexicon
from lexicon._model.statement_vectors import word_vectors
from lexicon._native import WordTable, cosines
from lexicon._statements.tagging import Tagger
from lexicon._statements.vectors import directions_of

FOLDER = INPUTS / "statements"
ITEMS = ["cold showers", "helpful trainers", "broken lockers", "clean pool"]


def counted(name, *words):
    found = rows("findings", FOLDER / name)
    return sorted(
        (next(w for w in words if w in row["wordings"]), row["kind"], int(row["documents"]))
        for row in found
    )


def test_nothing_reaches_across_the_items_of_a_list():
    assert counted("lists.csv", "shower", "locker", "studio", "trainer", "pool") == [
        ("locker", "complaint", 40), ("pool", "praise", 40), ("shower", "complaint", 40),
        ("studio", "complaint", 40), ("trainer", "praise", 40),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "form",
    [
        "{item}\n",
        "- {item}\n",
        "• {item} ",
        "{n}) {item} ",
        "{n}. {item} ",
        "{item} | ",
        "{item}<br>",
    ],
)
def test_a_list_says_what_its_items_say_alone(form):
    rng, alone = (
        random.Random(0),
        {(o.target, o.opinion, o.polarity) for o in lexicon.opinions(ITEMS)},
    )
    for _ in range(5):
        text = "".join(form.format(n=n, item=i) for n, i in enumerate(rng.sample(ITEMS, 4), 1))
        assert {(o.target, o.opinion, o.polarity) for o in lexicon.opinions([text])} == alone
    assert len(alone) == 4


def test_requests_are_findings_and_never_praise():
    assert counted("requests.csv", "creche", "climbing", "shower", "trainer", "pool") == [
        ("climbing", "request", 20), ("creche", "request", 20), ("pool", "praise", 20),
        ("shower", "complaint", 20), ("trainer", "praise", 20),
    ]  # fmt: skip


def test_a_request_for_more_of_a_fault_is_another_finding():
    run("findings", FOLDER / "direction.csv", "--evidence", "e.csv")
    evidence = [row for row in parse(Path("e.csv").read_text("utf-8")) if row["finding"]]
    ways = {(row["finding"], int(row["id"]) <= 30) for row in evidence}
    assert len(ways) == len(dict(ways))
    assert len({row["id"] for row in evidence}) == 40


def test_one_complaint_is_listed_once_across_languages():
    found = rows("findings", FOLDER / "languages.csv")
    assert [(row["kind"], row["documents"]) for row in found] == [
        ("complaint", "40"),
        ("praise", "40"),
    ]


def test_a_report_tags_nothing_twice(monkeypatch):
    seen, tag = Counter(), Tagger.tag

    def counting(self, batch, model):
        # A finding's wordings are read too, but each is a single clause.
        if len(batch.sentences()) > len(batch.offsets):
            seen.update(word for word in batch.new_words.words() if word.startswith("zqx"))
        return tag(self, batch, model)

    monkeypatch.setattr(Tagger, "tag", counting)
    texts = [f"{text} It came on day zqx{n}." for n, text in enumerate(stays(200))]
    corpus = write_csv("a.csv", ["shop", "text"], zip("AB" * 100, texts, strict=True))
    run("build", corpus, "--report", "r.html", "--pairs", "p.csv", "--by", "shop")
    assert (len(seen), max(seen.values())) == (200, 1)


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("The chairs, desks and shelves were all wobbly.", ["chairs", "desks", "shelves"]),
        ("Dirty carpets, curtains and windows.", ["carpets", "curtains", "windows"]),
        ("Poor communication and planning.", ["communication", "planning"]),
        ("Thin walls and rude staff.", ["walls", "staff"]),
    ],
)
def test_each_item_of_a_list_is_a_target_once(text, targets):
    assert [each.target for each in lexicon.opinions([text])] == targets


def test_a_foreign_word_lies_nearest_to_its_translation():
    """None of these is in the glossary that the vectors are made with."""
    foreign = WordTable(["fenster", "cuchillo", "oublié", "scarpe", "дождь", "医生", "porta"])
    english = WordTable(["window", "knife", "forgot", "shoes", "rain", "doctor", "door"])
    ours, theirs = (
        directions_of(word_vectors().of(*each)) for each in ((foreign, True), (english, False))
    )
    near = cosines(ours, theirs)
    assert near.argmax(axis=1).tolist() == list(range(len(english)))
    assert near.diagonal().mean() > 0.75
