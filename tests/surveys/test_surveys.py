"""Surveys and conversations as their tools export them. All inputs are model-written."""

import csv
import io
import re
from pathlib import Path

import pytest
from support import INPUTS, parse, refusal, rows, run, write, write_csv

import lexicon

SURVEYS = INPUTS / "surveys"
LIKES = {"sauna": 20, "yoga": 20, "hours": 20}
WISHES = dict.fromkeys(["changing rooms", "reception", "ventilation", "towels"], -15)
CALLS = dict.fromkeys(["shower", "locker", "music"], -12)
# Each finding by a word of its name, with its documents: below zero for complaints and requests.
EXPECTED = {
    "two_questions": LIKES | WISHES,
    "qualtrics_questions": LIKES | dict.fromkeys(CALLS, -15),
    "surveymonkey": {"shower": -45, "locker": -30, "music": -15},
    "surveymonkey_comments": CALLS | {"music": -60, "trainer": 12, "pool": 12},
    "long_survey": {
        "sauna": 14,
        "yoga": 13,
        "hours": 13,
        "shower": -20,
        "locker": -20,
        "trainer": 30,
        "music": -10,
    },
    "transcripts": CALLS,
    "turns": CALLS,
    "translated": {"shower": -20, "locker": -20, "trainer": 20},
}


def counts(found, words):
    named = (next((w for w in words if w in row["finding"]), row["finding"]) for row in found)
    signed = (int(row["documents"]) * (1 if row["polarity"] == "positive" else -1) for row in found)
    return sorted(zip(named, signed, strict=True))


def saved(name, delimiter, ending, encoding):
    content = io.StringIO()
    with (SURVEYS / f"{name}.csv").open(newline="", encoding="utf-8") as file:
        csv.writer(content, delimiter=delimiter, lineterminator=ending).writerows(csv.reader(file))
    return write("a.csv", content.getvalue().encode(encoding))


@pytest.mark.parametrize(
    "way", [(",", "\n", "utf-8"), (";", "\r\n", "utf-8-sig"), ("\t", "\r\n", "utf-16")]
)
@pytest.mark.parametrize("name", EXPECTED)
def test_an_export_needs_no_flag(name, way):
    assert counts(rows("findings", saved(name, *way)), EXPECTED[name]) == sorted(
        EXPECTED[name].items()
    )


@pytest.mark.parametrize("column", range(2, 10))
def test_what_is_asked_for_is_no_praise(column):
    name = (
        (SURVEYS / "improve_headers.csv").read_text("utf-8").splitlines()[0].split(",")[column - 1]
    )
    found = rows("findings", SURVEYS / "improve_headers.csv", "--text-column", name)
    assert counts(found, WISHES) == sorted((word, -10) for word in WISHES)


@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16")])
def test_a_cue_is_a_document_without_its_tag_and_times(ending, encoding):
    text = (SURVEYS / "interviews.vtt").read_text().replace("\n", ending)
    found = rows("findings", write("a.vtt", text.encode(encoding)), "--evidence", "e.csv")
    assert [row["documents"] for row in found] == ["12"] * 5
    assert not re.search("Example|-->|<v|00:0", Path("e.csv").read_text())
    assert len(rows("score", "a.vtt")) == 60


def test_srt_and_a_transcript_count_the_respondent_once():
    said = [
        "Interviewer: Is the sauna wonderful?",
        "Ana: The showers are cold.",
        "Ana: Really cold showers.",
    ]
    for number in range(3):
        cues = (
            f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n<i>{text}</i>\n"
            for n, text in enumerate(said, 1)
        )
        write(f"srt/{number}.srt", "\n".join(cues))
        write(f"txt/{number}.txt", "\n".join(f"[00:0{n}] {text}" for n, text in enumerate(said)))
    for folder in ("srt", "txt"):
        assert counts(rows("findings", folder), ["shower"]) == [("shower", -3)]


def test_a_speaker_can_be_chosen():
    path = SURVEYS / "turns.csv"
    assert "Only the words of 'customer' count" in run("findings", path).stderr
    assert not any(
        "shower" in row["wordings"] for row in rows("findings", path, "--speaker", "agent")
    )
    assert "180 read" in run("findings", path, "--speaker", "all").stderr
    assert len(rows("score", path)) == 180
    assert "names no speakers" in refusal("findings", SURVEYS / "weights.csv", "--speaker", "agent")
    assert "--speaker" in refusal("findings", path, "--speaker", "nobody")


def test_a_reviews_headings_are_no_speakers():
    cells = [[n, f"Pros: a sturdy pan, number {n}\nCons: the lid leaks"] for n in range(9)]
    assert "9 read" in run("findings", write_csv("a.csv", ["id", "text"], cells)).stderr


def test_the_rows_of_one_respondent_need_not_be_neighbours():
    header, *cells = csv.reader((SURVEYS / "long_survey.csv").read_text().splitlines())
    shuffled = write_csv("a.csv", header, sorted(cells, key=lambda row: row[1]))
    assert counts(rows("findings", shuffled), ()) == counts(
        rows("findings", SURVEYS / "long_survey.csv"), ()
    )


def test_names_times_and_tick_boxes_are_no_open_answers():
    header = [
        "Timestamp",
        "What is your name?",
        "Which facilities do you use?",
        "How satisfied are you?",
        "What frustrates you?",
    ]
    ticks = ["Pool, Sauna", "Pool", "Gym, Pool, Sauna", "Gym, Sauna"]
    cells = [
        [
            f"2025/03/{n % 28 + 1:02} 10:00",
            f"Ana Number{chr(97 + n % 26)}",
            ticks[n % 4],
            "Very satisfied",
            "The lockers",
        ]
        for n in range(40)
    ]
    result = run("findings", write_csv("a.csv", header, cells))
    assert "Text column: 'What frustrates you?'\n" in result.stderr
    assert counts(parse(result.stdout), ["locker"]) == [("locker", -40)]


def test_results_keep_their_question():
    path, like = SURVEYS / "qualtrics_questions.csv", "What did you like?"
    result = run("findings", path, "--by", "question", "--evidence", "e.csv")
    assert f"Asks for likes: {like!r}" in result.stderr
    assert {
        (r["group"] == like)
        for r in parse(result.stdout)
        if r["polarity"] == "positive" and r["documents"] != "0"
    } == {True}
    evidence = parse(Path("e.csv").read_text())
    assert {(row["question"] == like, row["kind"]) for row in evidence} == {
        (True, "praise"),
        (False, "complaint"),
    }
    assert {row["id"] for row in evidence} == {*map(str, range(1, 61))}


def test_a_flag_says_what_a_question_asks_for():
    path = SURVEYS / "qualtrics_questions.csv"
    found = rows("findings", path, "--question", "What did you like?=wishes")
    assert {row["kind"] for row in found if "sauna" in row["finding"]} == {"request"}
    assert "did you mean" in refusal("findings", path, "--question", "What did you lik?=wishes")
    assert "one of likes" in refusal("findings", path, "--question", "What did you like?=joy")


def test_score_asks_under_names_that_it_accepts():
    path = SURVEYS / "surveymonkey_comments.csv"
    names = re.findall("'(How[^']*)'", refusal("score", path))
    assert len({*names}) == 2
    scored = [rows("score", path, "--text-column", name) for name in (*names, 4)]
    assert len(scored[0]) == 60
    assert scored[0] != scored[1] == scored[2]


@pytest.mark.parametrize("command", ["themes", "opinions", "build"])
def test_the_other_commands_read_all_questions(command):
    said = run(command, SURVEYS / "two_questions.csv").stdout
    assert "sauna" in said
    assert "ventilation" in said or "rooms" in said


def test_an_original_above_its_translation_counts_once():
    cells = [
        [n, "Die Duschen sind kalt.\n\n(Translated by Google)\nThe showers are cold."]
        for n in range(9)
    ]
    found = lexicon.opinions(write_csv("a.csv", ["id", "text"], cells))
    assert [cells[0][1][each.target_start : each.target_end] for each in found] == ["showers"] * 9


def test_a_separator_at_the_end_of_each_line_changes_nothing():
    path = SURVEYS / "qualtrics_questions.csv"
    padded = write("a.csv", path.read_text("utf-8").replace("\n", ",\n"))
    assert rows("opinions", padded) == rows("opinions", path)
