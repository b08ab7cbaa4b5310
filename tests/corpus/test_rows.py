"""Rows line up with the input, or the run stops at the place."""

import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import parse, refusal, rows, run, write, write_csv

import lexicon
from lexicon._base import limits
from lexicon._output.files import text_cell, unescape_formula


def column(name, *words):
    return [row[name] for row in rows("score", *words)]


def test_blank_lines_keep_their_rows():
    assert column("label", write("a.txt", "great\n\n  \n123 !\nawful")) == [
        "positive",
        "",
        "",
        "",
        "negative",
    ]


def test_only_real_line_ends_separate_documents():
    assert column("id", write("a.txt", "great\x85pan\u2028and\x0clid\r\nawful\rpan\n")) == [
        "1",
        "2",
        "3",
    ]


def test_ids_stay_as_written_and_null_is_a_word():
    path = write("a.csv", 'id,text\n007,"great\n\npan"\n008,null\n009,\n')
    assert [(r["id"], bool(r["label"])) for r in rows("score", path, "--id-column", "ID")] == [
        ("007", True),
        ("008", True),
        ("009", False),
    ]


def test_json_ids_keep_their_digits_and_a_missing_text_its_row():
    path = write(
        "a.jsonl",
        '{"id": 12345678901234567890, "text": "❤️"}\n\n{"id": 1.50}\n{"id": "x", "text": "\\ud83d '
        'awful"}\n',
    )
    assert column("id", path, "--id-column", "id") == ["12345678901234567890", "1.50", "x"]
    assert column("label", path) == ["positive", "", "negative"]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        (
            'n\ttext\n1\t"great, they said\n2\tit is 5" wide\n3\t"so" bad\n',
            ['"great, they said', 'it is 5" wide', '"so" bad'],
        ),
        ('n\ttext\n1\t"a ""great""\npan"\n2\tbad\n', ['a "great"\npan', "bad"]),
        ("text\ngreat, really; yes\nbad\n", ["great, really; yes", "bad"]),
    ],
)
def test_quotes_are_text_or_quoting_as_the_whole_file_tells(content, texts):
    assert column("text", write("a.tsv", content), "--keep-column", "text") == texts


def test_a_file_with_two_readings_names_the_flag():
    path = write("a.tsv", 'n\ttext\n1\t"great\n2\tbad"\n')
    assert "--quoting" in refusal("score", path)
    assert [len(rows("score", path, "--quoting", way)) for way in ("csv", "none")] == [1, 2]
    assert "--no-header" in refusal("score", write("b.csv", "1,great pan\n2,awful pan\n"))
    assert "--delimiter" in refusal("score", write("c.csv", "1;a,b\n2;c,d\n"), "--no-header")


def test_unclear_columns_are_listed_and_a_typo_gets_a_suggestion():
    path = write("a.csv", "review,comment\ngreat,awful\n")
    assert "'review', 'comment'); choose with --text-column" in refusal("score", path)
    assert "did you mean 'comment'?" in refusal("score", path, "--text-column", "coment")


def test_a_bad_byte_names_the_line_and_both_flags():
    path = write("a.txt", b"fine\n" * 70_000 + "café great\n".encode("cp1252"))
    message = refusal("score", path)
    assert all(
        part in message for part in ("a.txt, line 70001", "--encoding ", "--encoding-errors")
    )
    assert len(rows("score", path, "--encoding-errors", "replace")) == 70_001


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("a.csv", "n,text\n1,great\n2,too,many\n3,awful\n", 3),
        ("a.csv", 'n,text\n1,great\n2,"never closed\n3,awful\n', 3),
        ("a.jsonl", '{"text": "great"}\n{"text": \n{"text": "awful"}\n', 2),
        ("a.jsonl", '{"text": "great"}\n' + "[" * 100_000 + '\n{"text": "awful"}\n', 2),
    ],
    ids=["cells", "quote", "json", "nesting"],
)
def test_a_broken_row_stops_the_run_or_is_listed(name, content, line):
    path = write(name, content)
    assert f"{name}, line {line}" in refusal("score", path, "-o", "out.csv")
    assert list(path.parent.iterdir()) == [path]
    result = run("score", path, "--skip-bad-rows", "--quiet")
    assert [(r["id"], r["label"]) for r in parse(result.stdout)] == [
        ("1", "positive"),
        ("3", "negative"),
    ]
    assert f"line {line}" in result.stderr
    assert "skipped 1 of 3 rows" in result.stderr


def test_a_very_long_field_counts_to_its_last_word():
    path = write_csv("a.csv", ["n", "text"], [[1, "the " * 100_000 + "leaks"]])
    assert column("matches", path, "--dictionary", write("d.csv", "leaks,-1\n")) == ["1"]


def test_a_document_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 100)
    assert "line 2 is longer than 100" in refusal("score", write("a.txt", "fine\n" + "x " * 60))


def test_a_compression_bomb_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_CHECKED_FROM", 1 << 16)
    assert "unpacks to over" in refusal(
        "score", write("a.txt.gz", gzip.compress(b"a" * 30_000_000))
    )


def test_formulas_stay_text_and_numbers_stay_numbers():
    path = write_csv(
        "a.csv", ["id", "label", "text"], [["=1+1", "@x", "great"], ["-5", "+1", "awful"]]
    )
    found = rows("score", path, "--id-column", "id", "--keep-column", "label")
    assert [(r["id"], r["label"], r["input_label"]) for r in found] == [
        ("'=1+1", "positive", "'@x"),
        ("-5", "negative", "+1"),
    ]


@given(st.text("'=+-@ \t\r\n\",;a1.", min_size=1))
def test_any_cell_comes_back_as_it_was(text):
    cell = parse(f"a,b\n{text_cell(text)},\n")[0]["a"]
    assert unescape_formula(cell) == text


def test_spellings_of_one_sentence_score_alike():
    spellings = [
        "Don't buy this café",
        "DON’T BUY THIS CAFÉ",
        "don&#39;t buy<br>this cafe\u0301",
        "Ｄon't buy\xa0this café",
    ]
    assert len({score.probability for score in lexicon.score(spellings)}) == 1
