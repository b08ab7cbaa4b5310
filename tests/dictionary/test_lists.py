"""Word lists as users have them. Their words are model-written; only the layouts are borrowed."""

import json

import openpyxl
import pytest
from support import EXAMPLE, INPUTS, refusal, rows, run, write

import lexicon
from lexicon._base import limits

LISTS = INPUTS / "lists"
SIX = {"sturdy": 2, "flimsy": -2, "tidy": 1, "leaky": -3, "roomy": 1.5, "wobbly": -1}


def scored(words, *flags):
    found = rows("score", write("words.txt", "\n".join(words)), *flags)
    return {
        word: float(row["score"]) if row["label"] else None
        for word, row in zip(words, found, strict=True)
    }


def sides(positive, negative, neither=""):
    groups = (positive, 1), (negative, -1), (neither, None)
    return {word: score for words, score in groups for word in words.split()}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("two_files", sides("crisp dependable tidy", "naïve wobbly", "sample negative")),
        ("finance_master.csv", sides("buoyant thriving", "arrears slump", "ledger closing handy")),
        ("german_inflections.txt", {"Pfusch": -0.63, "gemütliche": 0.36, "leider": -0.27}),
        (
            "wildcards.dic",
            sides("delightful sturdier", "annoy annoyed leaks", "kettles crispy leash"),
        ),
        ("converted.dic", sides("crisp roomy sturdy tidy", "flimsy grimy leaky wobbly")),
        ("emotions_long.tsv", sides("dependable roomy", "annoying grimy", "kettle sudden")),
        ("comment_first.csv", SIX),
        ("sep_line.csv", SIX),
        ("latin1.csv", {"naïve": -1, "soigné": 2}),
        ("edited_polarity.csv", {"cheap": -0.9127, "heavy": None, "tidy": 1.3365}),
    ],
)
def test_each_layout(name, expected):
    flags = ["--dictionary", LISTS / name]
    if name in ("two_files", "latin1.csv"):
        assert "--list-encoding" in refusal("score", EXAMPLE, *flags)
        flags += ["--list-encoding", "latin-1"]
    assert scored(expected, *flags) == expected


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "clues.tff",
            "type=strongsubj len=1 word1=wobble pos1=verb stemmed1=y priorpolarity=negative\n"
            "type=weaksubj len=1 word1=tidy pos1=adj stemmed1=n priorpolarity=positive\n"
            "type=weaksubj len=1 word1=kettle pos1=noun stemmed1=n priorpolarity=neutral\n",
            {"wobbling": -1, "tidy": 0.5, "kettle": None},
        ),
        (
            "nrc.txt",
            "\ntidy\tanger\t0\ntidy\tpositive\t1\ngrimy\tnegative\t1\n",
            sides("tidy", "grimy"),
        ),
        (
            "vader.txt",
            ";)\t0.9\t1.0\t[1, 2]\n#fail\t-2\t0.5\t[1]\ntidy\t1\t0.3\t[1]",
            {";)": 0.9, "tidy": 1},
        ),
        ("afinn.txt", "no fun\t-4\ntidy\t2\n", {"no fun": -2, "tidy": 2}),
        ("wide.dicx", "DicTerm,emo_pos,emo_neg\ntid*,X,\ngrimy,,X\n", sides("tidier", "grimy")),
        (
            "a.dic",
            "%\n1 posemo\n2 negemo\n%\nlike\t(02 134)1/2\nno fun*\t2\ntidy 1\n",
            {"like": None, "no funnier": -0.5, "tidy": 1},
        ),
        (
            "a.yml",
            "tone:\n  positive: [tidy, 'crisp*']\n  negative:\n    - grimy\n",
            sides("tidy crisper", "grimy"),
        ),
        ("title.csv", "My words\ntidy,1\ngrimy,-1\n", sides("tidy", "grimy")),
        ("turned.tsv", "1\ttidy\n-1\tgrimy\n", sides("tidy", "grimy")),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_more_layouts(name, content, expected):
    assert scored(expected, "--dictionary", write(name, content)) == expected


def test_a_workbook_without_a_header_keeps_its_first_row():
    book = openpyxl.Workbook()
    for row in SIX.items():
        book.active.append(row)
    book.save("a.xlsx")
    assert scored(SIX, "--dictionary", "a.xlsx") == SIX


def test_lists_read_alike_wherever_they_are_taken():
    files = [LISTS / "two_files" / f"{side}-words.txt" for side in ("positive", "negative")]
    flags = ["--list-encoding", "latin-1"]
    both = [word for file in files for word in ("--dictionary", file)]
    assert scored(["tidy", "naïve"], *both, *flags) == {"tidy": 1, "naïve": -1}
    for golds, count in ((files, 12), ([LISTS / "emotions_long.tsv"], 10)):
        found = run("evaluate", *(w for gold in golds for w in ("--gold", gold)), *flags, "--json")
        assert [gold["terms"] for gold in json.loads(found.stdout)["gold"].values()] == [count]
    assert (
        "share 6 terms"
        in run("compare", LISTS / "sep_line.csv", LISTS / "comment_first.csv").stderr
    )
    assert [c.term for c in lexicon.compare({"leaks": 1}, {"leak*": -1}).changes] == ["leaks"]
    assert lexicon.build(EXAMPLE, overrides=LISTS / "comment_first.csv")["sturdy"].score == 2
    assert "leaks" not in lexicon.build(EXAMPLE, overrides={"leak*": None})


def test_comments_are_no_stop_words():
    record = lexicon.build(EXAMPLE, stop_words=LISTS / "stop_bars.txt").record
    assert record["settings"]["stop_words"] == ["the", "a", "and", "it", "is"]


def test_what_disagrees_is_named():
    assert "'Heavy' and 'heavy'" in refusal(
        "build", EXAMPLE, "--overrides", LISTS / "overrides_repeated.csv"
    )
    assert "'cheap'" in run("score", EXAMPLE, "--dictionary", LISTS / "edited_polarity.csv").stderr
    seeds = ["--seed-words", LISTS / "seeds_repeated.csv"]
    assert "'cheap'" in run("adapt", EXAMPLE, *seeds, "-o", "m.onnx", "-q").stderr


def test_too_long_a_list_is_refused_before_it_is_read(monkeypatch):
    monkeypatch.setattr(limits, "DICTIONARY_TERMS", 10)
    assert "over 10 terms" in refusal("compare", write("a.csv", "a,1\nb,oops\n" * 50), "a.csv")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('Meine Liste\n\n"Pfusch|NN";"-0,63";"Pfusches,Pfusche"\nfein|ADJX;0,5\n', -0.63),
        ('Pfusch|NN , -0.63,"Pfusches,Pfusche"\n', -0.63),
        ("id\tword\temotion\tvalue\t\n7\tPfusche\tnegative\t1\t\n8\tPfusche\tpositive\t0\t\n", -1),
    ],
)
def test_a_layout_as_a_spreadsheet_saves_it(content, expected):
    assert scored(["Pfusche"], "--dictionary", write("list.csv", content)) == {"Pfusche": expected}


@pytest.mark.parametrize("score", ["n/a", "#DIV/0!", "about 3"])
def test_a_first_row_with_a_broken_score_is_no_header(score):
    listed = write("list.tsv", f"great\t{score}\nleaks\t-2\n")
    assert "line 1 gives 'great'" in refusal("score", EXAMPLE, "--dictionary", listed)
