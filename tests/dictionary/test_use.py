"""Loading dictionaries, scoring with them, and judging them."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import kendalltau
from sklearn.metrics import f1_score, roc_auc_score
from support import parse, refusal, rows, run, texts, write, write_csv

import lexicon
from lexicon._base.significance import share_interval
from lexicon._dictionary import term_lists
from lexicon._evaluation.metrics import classification, kendall_tau


@pytest.fixture
def saved():
    dictionary = lexicon.build(
        [f"{text} true =) -_- ❤️" for text in texts(100)], keep_duplicates=True
    )
    dictionary.save("d.csv")
    return dictionary


def test_it_loads_as_it_was_saved(saved):
    loaded = lexicon.Dictionary.load("d.csv")
    assert list(loaded.values()) == list(saved.values())
    binding = {name: loaded.record[name] for name in ("table", "file_sha256")}
    assert loaded.record == {"format": 3, **saved.record, **binding}
    loaded.save("again.csv")
    assert Path("again.csv.json").read_bytes() == Path("d.csv.json").read_bytes()
    assert {"'=)", "'-_-"} <= {row["term"] for row in parse(Path("d.csv").read_text("utf-8"))}


def test_only_a_table_whose_bytes_changed_is_read_before_it_is_replaced(saved, monkeypatch):
    read, read_entries = [], term_lists.read_entries
    monkeypatch.setattr(term_lists, "read_entries", lambda *a: read.append(a) or read_entries(*a))
    path, other = Path("d.csv"), lexicon.build(texts(50), keep_duplicates=True)
    other.save(path)
    assert not read
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    saved.save(path)
    assert len(read) == 1
    path.write_bytes(path.read_bytes().replace(b",positive,", b",negative,", 1))
    with pytest.raises(lexicon.LexiconError, match="somebody's edits"):
        other.save(path)


def test_it_loads_after_editing_in_a_spreadsheet(saved):
    lines = sorted(parse(Path("d.csv").read_text("utf-8")), key=lambda row: row["term"])
    for row in lines:
        row["term"] = "TRUE" if row["term"] == "true" else row["term"]
        row["score"] = "-3" if row["term"] == "great" else row["score"].replace(".", ",")
    table = [[*row.values(), "a note"] for row in lines] + [
        ["", "Bought it", "0,5"] + [""] * (len(lines[0]) - 2),
        [""] * (len(lines[0]) + 1),
    ]
    path = write_csv("e.csv", [*lines[0], "notes"], table, delimiter=";")
    loaded = lexicon.Dictionary.load(write("e.csv", b"\xef\xbb\xbf" + path.read_bytes()))
    assert {t: e.score for t, e in loaded.items()} == {t: e.score for t, e in saved.items()} | {
        "great": -3,
        "Bought it": 0.5,
    }
    assert (loaded["great"].polarity, loaded["great"].ci_low) == ("negative", None)
    assert lexicon.score(["bought it"], dictionary=loaded)[0].score == 0.25


@pytest.mark.parametrize(
    "content",
    [
        "word\t2\nbad\t-1.5\n",
        "word,2\r\nbad,-1.5",
        "word;2,0\nbad;-1,5\n",
        "word 2\nbad -1.5\n",
        "word\t2\t0.4\t[2, 2]\nbad\t-1.5\t0.5\t[-1, -2]",
        "Begriff,Wert\nword,2\nbad,-1.5\n",
        "score,term\n2,word\n-1.5,bad\n",
    ],
)
def test_any_two_column_list_loads(content):
    assert {t: e.score for t, e in lexicon.Dictionary.load(write("list.txt", content)).items()} == {
        "word": 2,
        "bad": -1.5,
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("term,score\ngood,1\nbad,nan\n", "line 3 gives 'bad' the score 'nan'"),
        ("term,score\n", "has no terms"),
        ("a,b,c\nx,y,z\n", "needs 'term' and 'score'"),
        ("term,score\ncafé,1\n".encode("cp1252"), "save it as UTF-8"),
    ],
)
def test_a_bad_list_is_refused(content, message):
    assert message in refusal(
        "score", write("a.txt", "good"), "--dictionary", write("d.csv", content)
    )


def test_the_longest_match_wins_and_length_does_not_matter():
    words = write("d.csv", "good,2\nnot,-1\nnot good,-3\nnot good at all,-8\n")
    corpus = write(
        "a.txt",
        "Not good, but good\nnot good at all\nnot. good\nnothing here\n"
        + "good pan " * 5000
        + "\ngood pan",
    )
    found = rows("score", corpus, "--dictionary", words, "--list-terms")
    assert [row["score"] and float(row["score"]) for row in found] == [-0.25, -2, 0.5, "", 1, 1]
    assert found[0] == {
        "id": "1",
        "label": "negative",
        "probability": "",
        "score": "-0.250000",
        "matches": "2",
        "terms": "not good, good",
        "polarity": "negative",
    }
    assert (found[3]["label"], found[3]["matches"]) == ("", "0")


def test_a_term_that_is_no_words_does_not_come_to_mean_another():
    result = run("score", write("a.txt", "a pan"), "--dictionary", write("d.csv", "a+,2\ngood,1\n"))
    assert parse(result.stdout)[0]["matches"] == "0"
    assert "'a+'" in result.stderr


def test_evaluate_a_dictionary_on_documents_and_a_gold_list():
    words = write("d.csv", "good,2\nfine,1\nbad,-1\nodd,0.5\n")
    corpus = write("a.csv", "label,text\npos,good\npos,hmm\nneg,bad\nneg,odd\n")
    gold = write("g.tsv", "term\tscore\ngood\t3\nfine\t1\nodd\t-1\nbad\t-2\nabsent\t1\n")
    figures = json.loads(
        run("evaluate", corpus, "--dictionary", words, "--gold", gold, "--json").stdout
    )
    assert (figures["accuracy"], figures["auc"], figures["coverage"]) == (0.5, 0.75, 0.75)
    assert figures["gold"]["g.tsv"] == {"terms": 5, "shared": 4, "auc": 1, "sign": 0.75, "tau": 1}
    assert (
        "Majority baseline  50.0%"
        in run("evaluate", corpus, "--dictionary", words, "--gold", gold).stdout
    )


@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-2, 2))))
def test_the_figures_agree_with_scikit_learn(pairs):
    scores, grades = np.array([*pairs, (1, 1), (-1, -1)], float).T
    figures = classification(scores, grades > 0)
    assert figures["auc"] == pytest.approx(roc_auc_score(grades > 0, scores))
    assert figures["macro_f1"] == pytest.approx(f1_score(grades > 0, scores > 0, average="macro"))
    assert kendall_tau(scores, grades) == pytest.approx(kendalltau(scores, grades).statistic)


def test_the_interval_of_accuracy():
    assert share_interval(80, 100) == pytest.approx([0.7112, 0.8666], abs=1e-4)
