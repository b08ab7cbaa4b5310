import random
import re
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from complaints import COMPLAINTS, complaining
from support import STORED, parse, refusal, rows, run, write, write_csv

import lexicon
from lexicon._corpus.input import chunk

DOCUMENTS = list(complaining(400))
TEXTS = [text for text, _ in DOCUMENTS]


def read(name):
    return parse(Path(name).read_text("utf-8"))


def documents_of(evidence):
    found = defaultdict(set)
    for row in evidence:
        found[row["finding"], row["polarity"]].add(int(row["id"]))
    return found


def holders(*kinds):
    return {i for i, (_, own) in enumerate(DOCUMENTS, 1) if {*own} & {*kinds}}


@pytest.fixture
def corpus():
    return write_csv("a.csv", ["shop", "text"], ([f"=s{i % 3}", t] for i, t in enumerate(TEXTS)))


@pytest.fixture
def found(corpus):
    run("findings", corpus, "-o", "f.csv", "--evidence", "e.csv", "--keep-column", "shop")
    return read("f.csv")


def test_paraphrases_are_one_finding_and_opposites_two(found):
    assert ",".join(found[0]).startswith(
        "finding,polarity,theme,documents,share,ci_low,ci_high,wordings,example"
    )
    documents, negative = (
        documents_of(read("e.csv")),
        [r for r in found if r["polarity"] == "negative"],
    )
    assert sorted(sorted(documents[r["finding"], "negative"]) for r in negative) == sorted(
        sorted(holders(kind)) for kind in COMPLAINTS
    )
    assert found[: len(negative)] == sorted(negative, key=lambda row: -int(row["documents"]))
    assert {"rude staff", "staff were rude"} & {row["finding"] for row in found}


def test_counts_equal_the_evidence_which_quotes_the_text(found):
    evidence = read("e.csv")
    assert ",".join(evidence[0]) == "id,finding,polarity,start,end,sentence,shop,kind"
    documents = documents_of(evidence)
    assert [int(r["documents"]) for r in found] == [
        len(documents[r["finding"], r["polarity"]]) for r in found
    ]
    for row in evidence:
        text = TEXTS[int(row["id"]) - 1]
        assert text[int(row["start"]) : int(row["end"])] in row["sentence"] in text
        assert row["shop"] == f"'=s{(int(row['id']) - 1) % 3}"
    assert {row["finding"] for row in evidence if "disappointed" in row["sentence"]} == {""}
    unjoined = Counter(row["polarity"] for row in evidence if not row["finding"])
    assert +Counter(lexicon.findings("a.csv").unjoined) == unjoined


def test_the_order_of_rows_and_the_split_of_the_work_change_nothing(monkeypatch):
    near = [
        f"{'We stayed a week and the staff at the desk were rude to us every day' * 3} {x}"
        for x in ("again", "too")
    ]
    texts, commands = TEXTS + near, ("findings", "themes", "build")
    expected = [run(command, write("a.txt", "\n".join(texts))).stdout for command in commands]
    monkeypatch.setattr(chunk, "CHUNK_CHARACTERS", 3000)
    for order in (texts[::-1], random.Random(0).sample(texts, len(texts))):
        corpus = write("a.txt", "\n".join(order))
        assert [run(command, corpus, "--threads", 3).stdout for command in commands] == expected


def test_a_findings_file_passed_back_counts_alike(found, corpus):
    assert rows("findings", corpus, "--codebook", "f.csv") == found


def test_the_order_of_a_codebooks_rows_changes_no_count(corpus):
    book = [["Manners", "negative", "rude staff"], ["Tone", "negative", "staff rude"]]
    counts = []
    for order in (book, book[::-1]):
        write_csv("c.csv", ["finding", "polarity", "wordings"], order)
        found = rows("findings", corpus, "--codebook", "c.csv")
        counts.append({row["finding"]: row["documents"] for row in found})
    assert counts[0] == counts[1]
    assert int(counts[0]["Manners"]) + int(counts[0]["Tone"]) > 0


def test_a_codebook_can_rename_join_split_reject_and_add(corpus):
    book = [
        ["Fit", "negative", "Clothes", "too big", ""],
        ["fit", "Negative", "", "too small", ""],
        ["Rudeness", "negative", "", "staff: rude", ""],
        ["Coldness", "negative", "", "staff: unfriendly", ""],
        ["Price", "negative", "", "overpriced", "rejected"],
        ["Let down", "negative", "", "disappointed", ""],
        ["Noise", "negative", "", "", ""],
    ]
    write_csv("c.csv", ["Finding", "polarity", "theme", "wordings", "status"], book, delimiter=";")
    found = {
        row["finding"]: row
        for row in rows("findings", corpus, "--codebook", "c.csv", "--evidence", "e.csv")
    }
    documents = documents_of(read("e.csv"))
    assert (documents["Fit", "negative"], found["Fit"]["theme"]) == (
        holders("big", "small"),
        "Clothes",
    )
    assert documents["Coldness", "negative"] == {
        i for i, t in enumerate(TEXTS, 1) if "unfriendly" in t
    }
    assert documents["Rudeness", "negative"] | documents["Coldness", "negative"] == holders("rude")
    assert documents["Let down", "negative"] >= {
        i for i, t in enumerate(TEXTS, 1) if "disappointed" in t
    }
    assert (found["Price"]["documents"], found["Noise"]["documents"]) == ("0", "0")
    new = [
        name
        for name, row in found.items()
        if (row["status"], row["polarity"]) == ("new", "negative")
    ]
    assert [documents[name, "negative"] for name in new] == [holders("leak")]


def test_a_mere_mood_joins_no_finding_that_says_more():
    wording = "disappointed by what arrived"
    write_csv("c.csv", ["finding", "polarity", "wordings"], [["Arrival", "negative", wording]])
    write("a.txt", f"I was {wording}.\nI was so disappointed.\n")
    run("findings", "a.txt", "--codebook", "c.csv", "-o", "f.csv", "--evidence", "e.csv")
    assert documents_of(read("e.csv")) == {("Arrival", "negative"): {1}, ("", "negative"): {2}}


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_stored_codebook_still_counts_the_same(corpus, version):
    stored = STORED / f"findings-{version}.csv"
    counts = [
        [(r["finding"], r["documents"]) for r in table if r["polarity"] == "negative"]
        for table in (read(stored), rows("findings", corpus, "--codebook", stored))
    ]
    assert counts[0] == counts[1]
    write("later.csv", re.sub(r",v\d-", ",v9-", stored.read_text("utf-8")))
    assert "upgrade" in refusal("findings", corpus, "--codebook", "later.csv")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("term,score\ngood,1\n", "no column 'finding'"),
        ("finding,polarity,wordings\nx,bad,y\n", "negative or positive"),
        ("finding,polarity,wordings\nx,negative,y,z\n", "line 2"),
    ],
)
def test_a_broken_codebook_is_refused(corpus, content, said):
    assert said in refusal("findings", corpus, "--codebook", write("c.csv", content))


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("rude,negative", "rude at times,negative"),
        lambda text: text[: text.rindex("\n", 0, -1) + 1],
    ],
)
def test_an_edited_findings_file_is_not_overwritten(found, corpus, edit):
    run("findings", corpus, "-o", "f.csv")
    write("f.csv", edit(Path("f.csv").read_text("utf-8")))
    assert "--force" in refusal("findings", corpus, "-o", "f.csv")


def test_personal_data_is_masked_in_every_column():
    texts = [
        f"Order {i}: the staff on 020 7946 0{i}18 were rude, said a{i}@example.com."
        for i in range(10, 40)
    ]
    shown = run("findings", write("a.txt", "\n".join(texts)), "--evidence", "e.csv").output
    shown += Path("e.csv").read_text("utf-8")
    assert ("rude" in shown, "7946" in shown, "example.com" in shown) == (True, False, False)


def test_a_columns_name_gives_its_side_and_nothing_is_no_complaint():
    cells = [
        [f"Colleagues {i}", ["Parking", "Nothing", "None that I can think of"][i % 3]]
        for i in range(60)
    ]
    flags = ["--text-column", "liked", "--text-column", "disliked", "--keep-duplicates"]
    found = rows("findings", write_csv("a.csv", ["liked", "disliked"], cells), *flags)
    assert [(r["finding"], r["polarity"], r["documents"]) for r in found] == [
        ("parking", "negative", "20"),
        ("colleagues", "positive", "60"),
    ]


def test_other_languages_are_grouped_too():
    said = ["Das Zimmer war schmutzig.", "Ein dreckiges Zimmer.", "Das Personal war freundlich."]
    found = lexicon.findings(said * 10, keep_duplicates=True)
    assert [(each.polarity, each.documents) for each in found] == [
        ("negative", 20),
        ("positive", 10),
    ]


@pytest.mark.parametrize("texts", [["It came on a Monday."], ["", "We were there in May."] * 9])
def test_a_corpus_with_nothing_to_say_gives_a_header(texts):
    result = run("findings", write("a.txt", "\n".join(texts)), "--evidence", "e.csv")
    assert (result.stdout.count("\n"), "recurs" in result.stderr, read("e.csv")) == (1, True, [])
