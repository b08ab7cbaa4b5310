"""Dictionaries of categories: built, curated, and going in and out."""

import random
from pathlib import Path

import liwc
import pytest
import yaml
from support import parse, refusal, rows, run, write

import lexicon

WORDS = {
    "pet animals": ["dog", "cat", "puppy", "kitten", "rabbit"],
    "weather": ["rain", "snow", "storm", "wind", "thunderstorm"],
    "other": [
        "invoice",
        "ladder",
        "terrified",
        "scary",
        "furious",
        "idiot",
        "mother",
        "terrorists",
    ],
}
FRAME = "term,category\ndog,pet animals\ncat,pet animals\nrain,weather\nsnow,weather\n"


@pytest.fixture
def corpus():
    rng, words = random.Random(0), [word for own in WORDS.values() for word in own]
    return write(
        "a.txt",
        "".join(
            "We saw the {} and then the {} here.\n".format(*rng.sample(words, 2))
            for _ in range(300)
        ),
    )


def built(corpus, *flags):
    run(
        "build",
        corpus,
        "--categories",
        write("frame.csv", FRAME),
        "-o",
        "d.csv",
        "--keep-duplicates",
        *flags,
    )
    return parse(Path("d.csv").read_text())


def terms_of(found):
    return {
        name: {row["term"] for row in found if row["category"] == name}
        for name in {row["category"] for row in found}
    }


def test_each_category_gets_the_corpuss_own_words(corpus):
    found = built(corpus, "--report", "r.html")
    assert [*found[0]][:5] == ["category", "term", "score", "documents", "example"]
    assert terms_of(found) == {name: {*WORDS[name]} for name in ("pet animals", "weather")}
    lines = corpus.read_text().splitlines()
    for row in found:
        assert row["term"] in row["example"]
        assert int(row["documents"]) == sum(row["term"] in line.split() for line in lines)
    assert "The terms of each category" in Path("r.html").read_text()


def test_a_rejected_term_stays_out_and_an_edited_file_is_safe(corpus):
    built(corpus, "--overrides", write("o.csv", "term,score\nrabbit,remove\n"))
    assert "rabbit" not in terms_of(built(corpus))["pet animals"]
    write("d.csv", Path("d.csv").read_text().replace("weather,wind", "weather,gale"))
    assert "--force" in refusal("build", corpus, "--categories", "frame.csv", "-o", "d.csv")


def test_no_word_for_a_person_is_a_term_of_an_emotion(corpus):
    found = terms_of(rows("build", corpus, "--categories", "emotions", "--keep-duplicates"))
    assert {"terrified", "scary"} <= found["fear"]
    assert "furious" in found["anger"]
    assert set().union(*found.values()).isdisjoint(["idiot", "mother", "terrorists", "invoice"])


@pytest.mark.parametrize(
    ("to", "name"),
    [("liwc", "d.dic"), ("quanteda", "d.yml"), ("tidytext", "t.csv"), ("xlsx", "d.xlsx")],
)
def test_an_export_scores_as_its_source_does(corpus, to, name):
    built(corpus)
    run("convert", "d.csv", "--to", to, "-o", name)
    texts = write("b.txt", "A puppy in the rain and snow\nAn invoice\n")
    for path in ("d.csv", name):
        found = [
            [cell.replace("_", " ") for cell in row.values()]
            for row in rows("score", texts, "--dictionary", path)
        ]
        assert found == [
            ["1", "pet animals|weather", "14.2857", "28.5714"],
            ["2", "", "0.0000", "0.0000"],
        ]


def test_other_tools_read_the_exports(corpus):
    built(corpus)
    for to, name in (("liwc", "d.dic"), ("quanteda", "d.yml")):
        run("convert", "d.csv", "--to", to, "-o", name)
    assert [*liwc.load_token_parser("d.dic")[0]("kitten")] == ["pet_animals"]
    assert {*yaml.safe_load(Path("d.yml").read_text())["weather"]} == {*WORDS["weather"]}
    assert "holds no categories" in refusal("convert", "d.csv", "--to", "vader", "-o", "v.txt")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.dic", "%\n1\tposemo\n2\tnegemo\n3\tanger\n%\nglad\t1\nfuri*\t2\t3\n"),
        ("a.yml", "positive: [glad]\nnegative: [furi*]\nanger:\n  - furi*\n"),
        (
            "a.txt",
            "furious\tanger\t1\nfurious\tnegative\t1\nfurious\tpositive\t0\nglad\tanger\t0\nglad\tpositive\t1\n",
        ),
        ("a.csv", "word,Positive,Negative,anger\nGLAD,2009,0,0\nFURIOUS,0,2009,1\n"),
    ],
)
def test_a_list_with_sides_is_polarity_unless_categories_are_asked_for(name, content):
    texts, path = ["So furious", "Not furious", "So glad"], write(name, content)
    assert [each.label for each in lexicon.score(texts, dictionary=path)] == [
        "negative",
        "negative",
        "positive",
    ]
    for negate, anger in ((None, [50, 50, 0]), (True, [50, 0, 0])):
        found = lexicon.score(texts, dictionary=path, per_category=True, negate=negate)
        assert [each.scores["anger"] for each in found] == anger
