"""Files of which the product could say what is not so. All are model-written."""

import re
import shutil
import sys
from collections import Counter
from pathlib import Path

import pyarrow as pa
import pytest
from pyarrow import parquet
from stays import stays
from support import EXAMPLE, INPUTS, parse, process, refusal, rows, run, write, write_csv

import lexicon
from lexicon._output.files import atomic_write, written_together

CLAIMS = INPUTS / "claims"
MONTHLY = "--by", "date", "--period", "month"
PERSONAL = re.compile(rb"(?i)de8937040044|jane\.doe|4111 ?1111|ac48213377")


def test_a_question_that_asks_for_anything_gives_no_side():
    path = CLAIMS / "question.csv"
    found = rows("opinions", path, "--text-column", "Would you like to add anything?")
    assert [row["polarity"] for row in found] == ["negative"] * 8
    assert found == rows("opinions", path)


@pytest.mark.parametrize("heading", ["Compliments or complaints", "cons", "What did you dislike?"])
def test_clear_praise_stays_praise_under_any_heading(heading):
    text = (CLAIMS / "compliments.csv").read_text().replace("Compliments or complaints", heading)
    found = rows("findings", write("a.csv", text), "--text-column", heading)
    assert {row["polarity"] for row in found} == {"positive"}


def test_an_answer_says_nothing_only_if_that_is_all_that_it_says():
    found = rows(
        "opinions", CLAIMS / "pros_cons.csv", "--text-column", "pros", "--text-column", "cons"
    )
    complaints = [row for row in found if row["polarity"] == "negative"]
    assert {row["id"] for row in complaints} - {"2"} == {*"1345678"}
    assert all("breakfast" in row["target"] for row in complaints if row["id"] == "8")
    assert not [row for row in found if row["id"] == "7" and row["polarity"] == "positive"]


def test_a_trends_figures_agree_with_its_direction():
    said = run("findings", CLAIMS / "trend_words.csv.gz", *MONTHLY).stderr
    for way, first, last in re.findall(r"(rising|falling), from ([\d.]+)% to ([\d.]+)%", said):
        assert (float(last) > float(first)) == (way == "rising")
    assert "falling, from 0%" not in said


def test_one_bad_month_is_a_spike():
    result = run("findings", CLAIMS / "trend_spike.csv.gz", *MONTHLY)
    found = [row for row in parse(result.stdout) if "leak" in row["finding"]]
    assert {row["trend"] for row in found} == {""}
    assert [row["group"] for row in found if row["differs"] == "higher"] == ["2024-10"]
    run("build", CLAIMS / "trend_spike.csv.gz", *MONTHLY, "--report", "r.html")
    assert all("spike in 2024-10" in text for text in (result.stderr, Path("r.html").read_text()))


def test_two_stray_dates_erase_no_rise():
    result = run("findings", CLAIMS / "trend_stray_dates.csv.gz", *MONTHLY)
    assert {r["trend"] for r in parse(result.stdout) if "leak" in r["finding"]} == {"rising"}
    assert "2 documents lie far from the other dates (1970-01)" in result.stderr


def test_groups_that_differ_are_named_with_what_differs():
    cells = [["2024-01-05", f"{text} The lid leaks."] for text in stays(60)]
    cells += [["2024-02-05", text] for text in stays(120)[60:]]
    said = run("findings", write_csv("a.csv", ["date", "text"], cells), *MONTHLY).stderr
    assert re.search(r"differ beyond chance:\n2024-01 .*\n +more say \"[^\"]*leak", said)


def test_opinions_mask_personal_data():
    def listed(*flags):
        return run("opinions", CLAIMS / "personal.csv", *flags).stdout.encode()

    texts = ["The jane.doe@example.com desk was very rude", "Terrible AC48213377 account"]
    assert not PERSONAL.search(listed() + repr(lexicon.opinions(texts)).encode())
    assert PERSONAL.search(
        listed("--show-personal-data")
        + repr(lexicon.opinions(texts, show_personal_data=True)).encode()
    )


@pytest.mark.parametrize(
    "flags", [pytest.param([], marks=pytest.mark.slow), ["--variant", "rand", "--min-count", 1]]
)
def test_a_model_holds_no_personal_data(flags):
    run("train", CLAIMS / "personal.csv", "-o", "m.onnx", "--epochs", 1, "--threads", 1, *flags)
    run("export", "m.onnx", "--bundle", "bundle")
    files = [path for path in Path().rglob("*") if path.is_file()]
    assert {"m.checkpoint", "tokenizer.json", "NOTICE"} <= {path.name for path in files}
    assert not [path for path in files if PERSONAL.search(path.read_bytes())]
    assert "NoReC" in Path("bundle/NOTICE").read_text("utf-8")


def test_masks_leave_the_words_of_other_scripts():
    run("findings", CLAIMS / "personal_scripts.csv", "--evidence", "e.csv", "-o", "f.csv")
    said = "".join(row["sentence"] for row in parse(Path("e.csv").read_text("utf-8")))
    assert not re.search(r"\d|abc|example", said)
    assert all(words in said for words in ("so call me on", "対応が最悪です", "服务太差了请联系我"))


@pytest.mark.parametrize("name", ["notes", "example", "renamed"])
def test_an_edited_codebook_is_safe_from_every_output(name):
    before = Path(shutil.copy(CLAIMS / f"codebook_{name}.csv", "c.csv")).read_bytes()
    terms = write("terms.csv", "great,2\nawful,-2\n")
    for words in (
        *((command, EXAMPLE, "-o") for command in ("findings", "themes", "score", "opinions")),
        *(("build", EXAMPLE, flag) for flag in ("-o", "--pairs")),
        *((command, EXAMPLE, "-o") for command in ("train", "adapt")),
        ("findings", EXAMPLE, "--evidence"),
        ("themes", EXAMPLE, "--assignments"),
        ("themes", EXAMPLE, "--by", "stars", "--groups"),
        ("score", EXAMPLE, "--by", "stars", "--summary"),
        ("report", terms, EXAMPLE, "--coding-sheet"),
        ("compare", terms, terms, "-o"),
        ("convert", terms, "--to", "afinn", "-o"),
        ("explain", "Good", "--html"),
        ("export", terms, "-o"),
    ):
        assert "--force" in refusal(*words, "c.csv"), words
    assert Path("c.csv").read_bytes() == before
    run("score", EXAMPLE, "-o", "c.csv", "--force")
    assert Path("c.csv").read_bytes() != before


def test_standard_input_is_not_replaced():
    before = Path(shutil.copy(EXAMPLE, "r.csv")).read_bytes()
    with Path("r.csv").open() as file:
        assert "also an input" in process("opinions", "-", "-o", "r.csv", stdin=file).stderr
    assert Path("r.csv").read_bytes() == before


@pytest.mark.parametrize("renamed", [0, 1])
def test_an_interrupt_leaves_all_outputs_old_or_all_new(monkeypatch, renamed):
    paths, replace, calls = [write(name, "old") for name in "ab"], Path.replace, []

    def interrupted(draft, target):
        calls.append(draft)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt), written_together():
        for path in paths:
            with atomic_write(path) as file:
                file.write(b"new")
            if not renamed:
                raise KeyboardInterrupt
    assert [path.read_text() for path in Path().iterdir()] == [["old", "new"][renamed]] * 2


def test_a_codebook_is_read_in_the_encoding_of_lists():
    words = "findings", EXAMPLE, "--codebook", CLAIMS / "codebook_cp1252.csv"
    assert "--list-encoding" in refusal(*words)
    assert "qualité médiocre" in {r["finding"] for r in rows(*words, "--list-encoding", "cp1252")}


@pytest.mark.parametrize(
    "words",
    [
        {},
        {" - Satisfied": "", " - Dissatisfied": ""},
        {
            "Very satisfied": "sehr gut",
            "Satisfied": "gut",
            "Very dissatisfied": "sehr schlecht",
            "Dissatisfied": "schlecht",
        },
    ],
    ids=["all named", "ends named", "German"],
)
def test_the_words_of_a_scale_decide(words):
    text = (CLAIMS / "likert_numbered.csv").read_text()
    for before, after in words.items():
        text = text.replace(before, after)
    given = write("a.csv", text), "--label-column", "satisfaction"
    assert re.search("24 positive.* 36 negative", run("build", *given).stderr)
    ratings = [(r["polarity"], float(r["rating"]) > 3) for r in rows("findings", *given)]
    assert {*ratings} == {("negative", False), ("positive", True)}


@pytest.mark.parametrize("command", ["findings", "build", "evaluate", "train -o m.onnx"])
def test_bare_numbers_that_run_against_the_text_stop_the_run(command):
    text = re.sub(r" - [A-Za-z ]+,", ",", (CLAIMS / "likert_numbered.csv").read_text())
    words = *command.split(), write("a.csv", text), "--label-column", "satisfaction"
    assert "--best-rating lowest" in refusal(*words)
    if command == "evaluate":
        corpus = lexicon.Corpus("a.csv", label_column="satisfaction")
        assert lexicon.evaluate(corpus, best_rating="lowest").auc > 0.95
        assert lexicon.evaluate(corpus, best_rating="highest").auc < 0.05
        assert lexicon.evaluate(corpus, negative_max=2, positive_min=4).auc < 0.05


def test_a_code_for_dont_know_is_no_star():
    given = CLAIMS / "dont_know.csv", "--label-column", "stars"
    result = run("findings", *given)
    assert max(float(row["rating"] or 0) for row in parse(result.stdout)) <= 5
    assert "108 rows, on a scale from 1 to 5; 12 rows have none" in result.stderr
    assert "12 off the scale" in run("build", *given).stderr


def test_train_gives_no_auc_of_a_few_documents_and_else_its_interval(labelled):
    few = write("few.csv", "".join(labelled.read_text().splitlines(True)[:31]))
    flags = "-o", "m.onnx", "--variant", "rand", "--epochs", 1, "--threads", 1
    assert "too few for an AUC" in run("train", few, *flags).stderr
    assert re.search(r"AUC is [\d.]+ \(95% interval", run("train", labelled, *flags).stderr)


def test_only_a_blank_cell_is_no_group():
    result = run("findings", CLAIMS / "group_na.csv", "--by", "country")
    assert len({row["group"] for row in parse(result.stdout)}) == 5
    assert "120 counted" in result.stderr


def test_tuesday_is_not_march():
    run("score", CLAIMS / "tuesdays.csv", *MONTHLY, "--summary", "s.csv")
    months = [(row["group"], row["documents"]) for row in parse(Path("s.csv").read_text())]
    assert months == [("2024-06", "30"), ("2024-07", "31"), ("2024-08", "31")]


def test_a_rating_is_not_taken_for_the_header():
    cells = [[n, "x", 6 if n == 17 else 9, "y", "z", text] for n, text in enumerate(stays(40), 100)]
    cells[16][2] = 6
    path = write_csv("a.csv", ["id", "wave", "nps", "site", "team", "why"], cells)
    assert rows("score", path, "--text-column", 6) == rows("score", path, "--text-column", "why")
    assert "no column 'y'" in refusal("score", path, "--text-column", "y")


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_repeated_header_is_no_document(mark):
    path = write("a.csv", f"id,review\n1,Great pan\n{mark}id,review\n2,Awful pan\n3,review\n")
    result = run("score", path, "--id-column", "id")
    assert [row["id"] for row in parse(result.stdout)] == ["1", "2", "3"]
    assert len(rows("score", path)) == 3
    assert "header is repeated, as in line 3" in result.stderr


def test_the_evidence_agrees_with_the_counts_where_ids_repeat():
    texts = stays(120)
    files = [write_csv(f"{n}.csv", ["id", "text"], enumerate(texts[n::2])) for n in (0, 1)]
    found = rows("findings", *files, "--id-column", "id", "--evidence", "e.csv")
    pairs = {(row["finding"], row["id"]) for row in parse(Path("e.csv").read_text("utf-8"))}
    counted = Counter(name for name, _ in pairs if name)
    assert counted == {row["finding"]: int(row["documents"]) for row in found}


def test_a_spreadsheets_short_rows_are_whole_and_a_broken_line_is_not():
    assert len(rows("score", CLAIMS / "short_rows.csv")) == 39
    assert len(rows("score", write("a.csv", "text,note\nGood pan,\nBad pan\nFine,x\n"))) == 3
    assert "line 4" in refusal("score", write("a.csv", "id,text,note\n1,Good,\n2,Bad\npan,x\n"))


def test_sparks_backslashes():
    found = rows("score", CLAIMS / "backslashes.csv", "--keep-column", "text")
    assert [row["text"] for row in found][1:] == ['He said "awful", and left', "Good bed too"]


def test_parquet_times_need_no_pandas(monkeypatch):
    pa.array([])  # It looks for pandas once, and takes a blocked import for a module.
    monkeypatch.setitem(sys.modules, "pandas", None)
    assert (
        len(rows("score", CLAIMS / "nanoseconds.parquet"))
        == parquet.read_metadata(CLAIMS / "nanoseconds.parquet").num_rows
    )
    times = pa.array([1706761800_000000001], pa.timestamp("ns", "America/New_York"))
    columns = {"text": ["Good"], "date": times, "all": pa.ListArray.from_arrays([0, 1], times)}
    parquet.write_table(pa.table(columns), "t.parquet")
    run("score", "t.parquet", *MONTHLY, "--summary", "s.csv")
    assert "2024-02," in Path("s.csv").read_text()
