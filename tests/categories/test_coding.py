"""Coding documents by a frame, by coded texts, and into emotions."""

import random
from pathlib import Path

import numpy as np
import pytest
from support import parse, process, refusal, rows, run, write, write_csv

import lexicon
from lexicon._grouping.categories.shares import corrected

SAID = {
    "waiting": [
        "We waited for three hours",
        "The queue took ages",
        "A long delay again",
        "Seen without any wait",
    ],
    "parking": [
        "Nowhere to park the car",
        "The car park is full",
        "Parking is too expensive",
        "Easy to park",
    ],
    "food": ["The meals were cold", "A delicious lunch", "Breakfast was stale", "Lovely soup"],
}
ASIDES = ["I came on Monday", "It was my second visit", "My sister was with me"]
FRAME = "category,description\nwaiting,How long people wait\nparking,\nfood,Meals and drinks\n"


def answers(count, seed=0):
    rng = random.Random(seed)
    for _ in range(count):
        names = sorted(rng.sample([*SAID], rng.choice([1, 1, 2])), key=[*SAID].index)
        yield (
            ". ".join([*(rng.choice(SAID[name]) for name in names), rng.choice(ASIDES)]) + ".",
            "|".join(names),
        )


@pytest.fixture
def corpus():
    write("frame.csv", FRAME)
    cells = [[n, "AB"[n % 2], *each] for n, each in enumerate(answers(300), 1)]
    return write_csv("a.csv", ["key", "ward", "text", "truth"], cells)


def coded_rows(*flags):
    return rows("score", "a.csv", "--categories", "frame.csv", "--keep-column", "truth", *flags)


def test_a_frame_alone_codes_documents(corpus):
    found = coded_rows()
    assert [*found[0]] == ["id", "categories", *SAID, "truth"]
    assert np.mean([row["categories"] == row["truth"] for row in found]) > 0.8
    assert all(
        row["categories"] == "|".join(n for n in SAID if float(row[n]) >= 0.5) for row in found
    )


def test_the_order_of_rows_the_threads_and_a_pipe_change_nothing(corpus):
    texts = [text for text, _ in answers(300)]
    found = lexicon.score(texts, categories="frame.csv")
    assert [d.scores for d in lexicon.score(reversed(texts), categories="frame.csv", threads=1)][
        ::-1
    ] == [d.scores for d in found]
    piped = process(
        "score", "-", "--format", "csv", "--categories", "frame.csv", input=corpus.read_text()
    )
    assert piped.stdout == run("score", corpus, "--categories", "frame.csv").stdout


def test_a_frame_may_be_in_another_language():
    frame = {
        "Attente": "Attendre longtemps",
        "Repas": "Nourriture et boissons",
        "Garer": "Places de parking",
    }
    found = lexicon.score(
        ["La comida estaba fría", "Hôpital sans parking", "We waited for hours"], categories=frame
    )
    assert [each.categories for each in found] == [("Repas",), ("Garer",), ("Attente",)]


def test_a_text_about_something_else_or_nothing_has_no_category():
    found = lexicon.score(
        ["The violin concerto was in D minor", "", "We waited"], categories=[*SAID]
    )
    assert [each.categories for each in found] == [(), (), ("waiting",)]
    assert found[1].scores is None


def test_coded_texts_teach_names_that_say_nothing(corpus):
    names = dict(zip(SAID, ["Q1", "Q2", "Q3"], strict=True))
    coded = [[text, *(int(name in own) for name in SAID)] for text, own in answers(60, 1)]
    write_csv("coded.csv", ["text", *names.values()], coded)
    write("frame.csv", "category\nQ1\nQ2\nQ3\n")
    assert "no word in any language" in refusal("score", corpus, "--categories", "frame.csv")
    found = coded_rows("--coded", "coded.csv")
    assert (
        np.mean([r["categories"] == "|".join(map(names.get, r["truth"].split("|"))) for r in found])
        > 0.9
    )
    # Another corpus is coded in the same way.
    few = lexicon.score([text for text, _ in answers(3)], categories="frame.csv", coded="coded.csv")
    assert [[*each.scores.values()] for each in few] == [
        [float(r[n]) for n in names.values()] for r in found[:3]
    ]


@pytest.mark.parametrize(
    ("frame", "coded", "cause"),
    [
        ("category\nfood\nFood\n", None, "line 3 has the category 'Food' a second time"),
        ("category,description\nfood,\n,meals\n", None, "line 3 has a category with no name"),
        ("category\nfood\nxqzkvw\n", None, "'xqzkvw', which is no word"),
        ("category\nfood\n###\n", None, "no word"),
        ("topic of it,size\nfood,2\n", None, "no column 'category'"),
        (
            FRAME,
            "text,categories\nCold soup,fod\n",
            "line 2 has the code 'fod', which frame.csv lacks; did you mean 'food'?",
        ),
        (FRAME, "text,food\nCold soup,1\n", "nor one named 'waiting'"),
        (FRAME, "text,categories\nCold soup,\n", "no text in coded.csv has a category"),
    ],
)
def test_bad_input_gets_its_cause(corpus, frame, coded, cause):
    more = ["--coded", write("coded.csv", coded)] if coded else []
    assert cause in refusal(
        "score", corpus, "--categories", write("frame.csv", frame), *more, "-o", "s.csv"
    )
    assert not Path("s.csv").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_frame_as_a_spreadsheet_saves_it(corpus, encoding):
    before = coded_rows()
    write(
        "frame.csv",
        FRAME.replace(",", ";")
        .replace("\n", "\r\n")
        .replace("category", "Category ")
        .encode(encoding),
    )
    assert coded_rows() == before


def test_evaluate_names_the_weak_categories(corpus):
    write_csv("coded.csv", ["text", "categories"], answers(80, 2))
    said = run(
        "evaluate", "coded.csv", "--categories", write("frame.csv", FRAME + "noise,Loud wards\n")
    ).stdout
    assert said.strip().endswith("coded texts: noise.")
    found = lexicon.evaluate("coded.csv", categories="frame.csv", coded="coded.csv").categories[
        "food"
    ]
    assert 0.5 < found.recall_interval[0] < found.recall <= found.recall_interval[1]


def filled_sheet(corpus, rows_kept=slice(None), coded=slice(None)):
    truth = {row["key"]: row["truth"] for row in parse(corpus.read_text())}
    run(
        "score",
        corpus,
        "--categories",
        "frame.csv",
        "--coding-sheet",
        "sheet.csv",
        "--sample",
        100,
        "--force",
    )
    sheet = parse(Path("sheet.csv").read_text())
    for row in sheet[coded]:
        row["categories"] = truth[row["id"]]
    return write_csv("sheet.csv", [*sheet[0]], [[*row.values()] for row in sheet[rows_kept]])


def test_only_a_whole_sample_of_this_corpus_corrects_its_shares(corpus):
    def summary(path, sheet):
        run(
            "score",
            path,
            "--categories",
            "frame.csv",
            "--coded",
            sheet,
            "--by",
            "ward",
            "--summary",
            "s.csv",
        )
        return parse(Path("s.csv").read_text())

    truth = parse(corpus.read_text())
    for row in summary(corpus, filled_sheet(corpus)):
        share = np.mean([row["category"] in r["truth"] for r in truth if r["ward"] == row["group"]])
        assert float(row["corrected_low"]) < share < float(row["corrected_high"])
    assert "--force" in refusal(
        "score", corpus, "--categories", "frame.csv", "--coding-sheet", "sheet.csv"
    )
    other = write("b.csv", corpus.read_text().replace("Monday", "Friday"))
    assert "corrected_share" not in summary(other, "sheet.csv")[0]
    assert "corrected_share" not in summary(corpus, filled_sheet(corpus, slice(70)))[0]
    assert "the last 40 texts" in refusal(
        "score",
        corpus,
        "--categories",
        "frame.csv",
        "--coded",
        filled_sheet(corpus, coded=slice(60)),
    )


@pytest.mark.parametrize(
    ("share", "recall", "false_rate"), [(0.3, 0.6, 0.05), (0.03, 0.5, 0.04), (0.1, 0.95, 0.3)]
)
def test_corrected_intervals_cover_the_truth(share, recall, false_rate):
    rng = np.random.default_rng(0)
    truth = rng.random((5000, 400)) < share  # Each column is one trial.
    said = rng.random(truth.shape) < np.where(truth, recall, false_rate)
    _, low, high = corrected(said[200:].sum(axis=0), 5000, said[:200], truth[:200], np.ones(200))
    assert np.mean((low <= share) & (share <= high)) >= 0.9
    assert np.mean(high - low) < 0.17


def test_themes_count_what_score_codes(corpus):
    themes = rows("themes", corpus, "--categories", "frame.csv", "--keep-duplicates")
    found = coded_rows()
    assert {t["theme"]: int(t["documents"]) for t in themes} == {
        n: sum(n in r["categories"] for r in found) for n in SAID
    }
    assert all(
        0 < int(t["positive"]) < int(t["documents"]) > int(t["negative"]) > 0 for t in themes
    )
    findings = rows("findings", corpus, "--categories", "frame.csv")
    assert {row["theme"] for row in findings if "stale" in row["wordings"]} == {"food"}


@pytest.mark.parametrize(
    ("text", "emotions"),
    [
        ("I was so frightened in the dark", ("fear",)),
        ("We are really happy with it!", ("joy",)),
        ("Das macht mich so wütend", ("anger",)),
        ("Tengo mucho miedo", ("fear",)),
        ("Estoy muy triste", ("sadness",)),
        ("Not afraid.", ()),
        ("The box holds twelve screws.", ()),
        ("They are Muslims.", ()),
    ],
)
def test_emotions(text, emotions):
    assert lexicon.score([text], categories="emotions")[0].categories == emotions


def test_a_denied_emotion_is_absent_also_in_a_list():
    found = lexicon.score(["Not happy.", "- not happy\n- not glad"], categories="emotions")
    assert max(each.scores["joy"] for each in found) < 0.2
