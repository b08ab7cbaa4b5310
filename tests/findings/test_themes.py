from pathlib import Path

import pytest
from stays import THEMES, stays
from support import parse, refusal, rows, run, write, write_csv

import lexicon
from lexicon._corpus.input import chunk
from lexicon._engines.native import NativeScoped

TEXTS = stays(500)
CODEBOOK = "term,score,theme\nstaff,0,People\nroom,0,Rooms\nbed*,0,rooms\nfilthy,-2,\nlovely,2,\n"


@pytest.fixture
def corpus():
    return write("a.txt", "\n".join(TEXTS))


def test_the_themes_are_found_and_named(corpus):
    found = lexicon.build(corpus, themes=3)
    # A waiter may go with the staff or with the food.
    of_things = [
        {found[thing].theme for thing in things if thing != "waiter"}
        for things, _, _ in THEMES.values()
    ]
    assert [len(themes) for themes in of_things] == [1, 1, 1]
    assert len(set.union(*of_things)) == 3
    assert set(found["bed"].theme.split(", ")) <= set(THEMES["room"][0])
    assert 3 <= len(lexicon.themes(corpus)) <= 9


def test_the_file_counts_what_the_assignments_list(corpus):
    found = rows("themes", corpus, "--themes", 3, "--assignments", "a.csv", "--keep-duplicates")
    assert ",".join(found[0]) == "theme,documents,share,positive,negative,terms,example,requests"
    assigned = parse(Path("a.csv").read_text("utf-8"))
    for row in found:
        own = [each for each in assigned if each["theme"] == row["theme"]]
        counts = [
            len(own),
            *(sum(int(each[kind]) for each in own) for kind in ("praise", "complaint")),
        ]
        assert [int(row[name]) for name in ("documents", "positive", "negative")] == counts
        assert any(row["example"] in text for text in TEXTS)
    complaints = [int(row["negative"]) for row in found]
    assert complaints == sorted(complaints, reverse=True)


@pytest.mark.parametrize(
    "text", ["Lovely staff, filthy room", "The staff were lovely but the bedding was filthy"]
)
def test_each_theme_takes_the_side_of_its_clause_by_the_users_codebook(text):
    corpus = write_csv("a.csv", ["key", "text"], [["x7", text], ["x8", "It came on Monday"]])
    flags = ["--dictionary", write("d.csv", CODEBOOK), "--id-column", "key"]
    run("themes", corpus, *flags, "--assignments", "out.csv")
    found = {tuple(row.values())[:3] for row in parse(Path("out.csv").read_text("utf-8"))}
    assert {(key, theme.lower(), side) for key, theme, side in found} == {
        ("x7", "people", "positive"),
        ("x7", "rooms", "negative"),
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The staff took us to the room.", {"people": "neutral", "rooms": "neutral"}),
        ("The staff gave us a filthy room.", {"people": "neutral", "rooms": "negative"}),
        ("The staff and the room were lovely.", {"people": "positive", "rooms": "positive"}),
    ],
)
def test_a_theme_has_only_the_side_of_opinions_about_it(text, expected):
    lexicon.themes([text], dictionary=write("d.csv", CODEBOOK), assignments="out.csv")
    found = parse(Path("out.csv").read_text("utf-8"))
    assert {row["theme"].lower(): row["polarity"] for row in found} == expected


def test_a_dictionary_passed_back_counts_alike_however_the_work_is_split(corpus, monkeypatch):
    run("build", corpus, "-o", "d.csv")
    expected, by_terms = (run("themes", corpus, *f).stdout for f in ([], ["--dictionary", "d.csv"]))
    monkeypatch.setattr(chunk, "CHUNK_CHARACTERS", 3000)
    assert run("themes", corpus, "--dictionary", "d.csv", "--threads", 3).stdout == by_terms
    assert run("themes", "-", stdin=corpus.read_bytes()).stdout == expected
    assert "leave out --themes" in refusal("themes", corpus, "--dictionary", "d.csv", "--themes", 4)


def test_a_list_without_themes_gets_those_of_the_corpus(corpus):
    assert len(lexicon.themes(corpus, dictionary={"rude": -1}, themes=3)) == 3


def test_a_report_by_groups_reads_each_document_at_most_twice(monkeypatch):
    marker, seen, infer = "zqxj", [], NativeScoped.infer

    def counting(self, batch, threads=1):
        words = batch.new_words.words()
        # A finding's wordings are read too, but each is a single clause.
        if marker in words and len(batch.sentences()) > len(batch.offsets):
            seen.append((batch.ids == batch.vocabulary_size + words.index(marker)).sum())
        return infer(self, batch, threads)

    monkeypatch.setattr(NativeScoped, "infer", counting)
    texts = [*TEXTS, f"The {marker} was rude."]
    lexicon.build(texts, by=["A", "B"] * 250 + ["A"], report="r.html")
    assert 1 <= sum(seen) <= 2
