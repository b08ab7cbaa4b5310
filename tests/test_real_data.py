"""On public data, where LEXICON_DATA names its folder. docs/benchmarks.md describes the data."""

import gzip
from pathlib import Path
from statistics import mean

import pytest
from support import ROOT

import lexicon

DOMAINS = ("kitchen", "airline", "hotel", "yelp")


@pytest.fixture(scope="module")
def dictionaries(data):
    return {name: lexicon.build(data / "domains" / name / "train.tsv.gz") for name in DOMAINS}


@pytest.mark.slow
def test_dictionaries_without_labels_are_good(data, dictionaries, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    from harness.judging import judge

    found = []
    for name, dictionary in dictionaries.items():
        dictionary.save("d.csv")
        folder = data / "domains" / name
        files = folder / "train.tsv.gz", folder / "test.tsv.gz"
        found.append(judge(Path("d.csv"), *files, [data / "gold/huliu.tsv"]))
    assert mean(figures["doc_auc"] for figures in found) >= 0.96
    assert mean(figures["huliu"]["auc"] for figures in found) >= 0.97
    assert mean(figures["huliu"]["sign"] for figures in found) >= 0.88


@pytest.mark.slow
def test_function_words_are_neutral_and_negations_are_read(dictionaries):
    fillers = {d[w].polarity for d in dictionaries.values() for w in ("the", "and", "it", "of")}
    assert fillers == {"neutral"}
    assert dictionaries["kitchen"]["no problems"].polarity == "positive"


@pytest.mark.slow
def test_zero_is_neutral_among_complaints(data):
    path = data / "domains/kitchen/train.tsv.gz"
    lines = gzip.decompress(path.read_bytes()).decode().split("\n")
    found = lexicon.build(line[4:] for line in lines if line.startswith("neg\t"))
    sides = [found[word].polarity for word in ("broke", "junk", "leaks", "great")]
    assert sides == ["negative"] * 3 + ["positive"]


@pytest.mark.slow
def test_only_what_says_good_or_bad_is_polar(dictionaries):
    hotel = dictionaries["hotel"]
    assert {hotel[word].polarity for word in ("she", "when", "towels", "michigan")} == {"neutral"}
    assert (hotel["small"].polarity, hotel["she"].score) == ("negative", 0)


@pytest.mark.slow
def test_an_airlines_complaints_are_told_apart(data):
    names = [each.finding for each in lexicon.findings(data / "domains/airline/train.tsv.gz")[:10]]
    places = [
        [word in name for name in names].index(True) for word in ("delay", "cancel", "lost", "hold")
    ]
    assert len({*places}) == 4


@pytest.mark.slow
def test_computers_and_internet_access_lose_weight_in_lounges(data):
    found = lexicon.findings(data / "dated/lounges.tsv.gz", by="date", period="year")
    trends = {f.trend for f in found if "computer" in f.finding or "internet" in f.finding}
    assert trends - {None} == {"falling"}


@pytest.mark.slow
def test_a_theme_is_no_drawer_for_what_fits_nowhere(data):
    (wifi,) = (t for t in lexicon.themes(data / "dated/lounges.tsv.gz") if "wifi" in t.theme)
    assert 0.25 < wifi.share < 0.45
