import json
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from stays import stays
from support import parse, refusal, run, write_csv

import lexicon
from lexicon._evaluation.coders import agreement_and_alpha


@pytest.fixture
def corpus():
    texts = stays(200) + ["=1+1 rude staff =)"] * 6
    return write_csv(
        "a.csv", ["date", "text"], ([f"2024-{i % 6 + 1}-1", t] for i, t in enumerate(texts))
    )


@pytest.fixture
def book(corpus):
    flags = ["--by", "date", "--period", "month", "--keep-duplicates"]
    lexicon.build(corpus, overrides={"monday": None, "waiter": 1}, output="d.csv")
    run("report", "d.csv", corpus, *flags, "-o", "r.xlsx")
    return openpyxl.load_workbook("r.xlsx")


def test_it_has_the_findings_ready_to_work_in(book):
    assert book.sheetnames == [
        "Findings",
        "Evidence",
        "Themes",
        "Terms",
        "Targets",
        "Findings by period",
        "Periods",
        "Distinctive terms",
        "About",
    ]
    assert all(sheet.freeze_panes == "A2" and sheet.auto_filter.ref for sheet in book)
    assert (len(book["Themes"]._charts), len(book["Periods"]._charts)) == (1, 1)
    assert book["Themes"]["C2"].number_format == "0.0%"
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}
    terms = {row[0]: row for row in book["Terms"].values}
    assert "filthy" in terms["filthy"][-1].lower()
    assert (terms["monday"][3], terms["waiter"][3:5]) == ("remove", (1, None))


def test_its_findings_are_the_files_and_have_their_evidence(book, corpus):
    found = lexicon.findings(corpus, keep_duplicates=True)
    _, *listed = book["Findings"].values
    assert [(r[0], r[1], r[3], r[4]) for r in listed] == [
        (f.finding, f.polarity, f.documents, f.share) for f in found
    ]
    _, *evidence = book["Evidence"].values
    assert Counter(row[:2] for row in evidence) == {
        (f.finding, f.polarity): f.documents for f in found
    }


def test_its_corrections_come_back_in(book, corpus):
    for row in book["Terms"]:
        row[3].value = {"rude": "remove", "stale": "1,5"}.get(row[0].value, row[3].value)
    book.save("r.xlsx")
    found = lexicon.build(corpus, overrides="r.xlsx").record["settings"]["overrides"]
    assert found == {"monday": None, "waiter": 1, "rude": None, "stale": 1.5}


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_reads_all_of_it_and_text_stays_text(book):
    profile = f"-env:UserInstallation={Path('profile').absolute().as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "again", "r.xlsx"],
        check=True,
    )
    again = openpyxl.load_workbook("again/r.xlsx")
    assert [list(sheet.values) for sheet in again] == [list(sheet.values) for sheet in book]
    assert len(again["Themes"]._charts) == 1
    assert "=)" in [cell.value for cell in again["Terms"]["A"] if cell.data_type == "s"]


def test_a_coding_sheet_hides_the_scores_and_measures_agreement(corpus):
    dictionary = lexicon.build(corpus, output="d.csv")

    def sheet(name, *flags):
        run("report", "d.csv", corpus, "--coding-sheet", name, "--sample", 12, *flags)
        return Path(name).read_bytes()

    assert sheet("a.xlsx") == sheet("b.xlsx") != sheet("c.xlsx", "--seed", 1)
    assert "nobody has filled in" in refusal("evaluate", "--gold", "a.xlsx")
    blank = parse(sheet("s.csv").decode())
    assert ",".join(blank[0]) == "term,coder 1,coder 2,passage 1,passage 2,passage 3"
    assert all(f"[{row['term']}]" in row["passage 1"].lower() for row in blank)
    sides = [dictionary[row["term"]].polarity for row in blank]
    assert [sides.count(side) for side in ("positive", "neutral", "negative")] == [4, 4, 4]

    book = openpyxl.load_workbook("a.xlsx")
    for row, side in zip(book.active.iter_rows(min_row=2), sides, strict=True):
        row[1].value = side
    book.save("a.xlsx")
    write_csv("s.csv", blank[0], ({**row, "coder 2": "neutral"}.values() for row in blank))
    flags = ["--dictionary", "d.csv", "--gold", "a.xlsx", "--gold", "s.csv"]
    found = json.loads(run("evaluate", *flags, "--json").stdout)["coders"]
    assert (found["people"], found["terms"]) == (2, 12)
    assert (found["same_polarity"], found["agreement"]) == pytest.approx((2 / 3, 1 / 3))
    assert "Krippendorff" in run("evaluate", *flags).stdout


def test_alpha_is_zero_by_chance_and_one_in_full_agreement():
    counts = np.random.default_rng(0).multinomial(3, [0.7, 0.2, 0.1], 20_000)
    assert agreement_and_alpha(counts)[1] == pytest.approx(0, abs=0.01)
    assert agreement_and_alpha(np.array([[2, 0, 0], [0, 0, 3], [0, 1, 0]])) == (1, 1)
