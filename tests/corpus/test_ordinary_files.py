"""The model-written files of tests/inputs, each of a kind that trips up such tools."""

import pytest
from support import INPUTS, refusal, rows, run


@pytest.mark.parametrize(
    ("command", "has_label"),
    [
        ("blank_lines.txt", "10001"),
        ("inner_breaks.txt", "11"),
        ("multiline.csv", "1101"),
        ("raw_quotes.tsv", "1111"),
        ("excel_quotes.tsv", "111"),
        ("semicolon_title.csv", "11"),
        ("bare_cr.csv", "111"),
        ("one_column.csv", "11"),
        ("windows_1252.csv --encoding cp1252", "11"),
        ("korean_cp949.csv --encoding cp949", "11"),
        ("mixed.jsonl", "101"),
        ("scripts.txt", "1111"),
    ],
)
def test_rows_of_ordinary_files(command, has_label):
    name, *flags = command.split()
    found = rows("score", INPUTS / name, *flags)
    assert "".join("1" if row["label"] else "0" for row in found) == has_label


def test_cells_of_ordinary_files():
    def column(name, heading):
        return [row["id"] for row in rows("score", INPUTS / name, "--id-column", heading)]

    assert column("multiline.csv", "id") == ["007", "008", "009", "010"]
    assert column("formula_ids.csv", "id") == ["'=1+1", "'@home"]
    assert column("raw_quotes.tsv", "text")[2] == '"Never again'
    assert column("excel_quotes.tsv", "text")[0] == '"Best pan" says it all'
    assert len({row["probability"] for row in rows("score", INPUTS / "spellings.txt")}) == 1
    for name in ("windows_1252.csv", "korean_cp949.csv"):
        assert "line 2" in (message := refusal("score", INPUTS / name))
        assert "--encoding" in message


def test_terms_and_labels_of_ordinary_files():
    files = [INPUTS / name for name in ("scripts.txt", "mixed.jsonl", "formula_ids.csv")]
    terms = {row["term"] for row in rows("build", *files, "--min-docs", 1)}
    assert {"है", ":(", "quality", "❤️", "🤬", "'=)", "'-_-"} <= terms
    labelled = ["--min-docs", 1, "--label-column", "rating"]
    assert "1 positive" in run("build", INPUTS / "semicolon_title.csv", *labelled).stderr
    assert "'Like'" in run("build", INPUTS / "bare_cr.csv", *labelled).stderr
