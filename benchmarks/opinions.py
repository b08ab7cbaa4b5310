"""The tagger, the dictionary and the findings' evidence, against what people marked."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import mean

from harness.common import WORK, print_table, read_rows, run_parts, splits
from harness.judging import Reader, read_csv
from harness.marks import (
    Mark,
    Marked,
    complaint_figures,
    dictionary_figures,
    opinion_figures,
    target_f1,
)
from sklearn.metrics import roc_auc_score
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import lexicon
from lexicon._base.choices import EngineName

_TESTS = ("grocery", "toy", "hotels")
# What tools/tagger/texts.py keeps from training: one domain, and every tenth text of the others.
HELD_OUT = {
    "dmaste-office": 1,
    "memd-hotel": 10,
    "memd-clothing": 10,
    "opener-hotel": 10,
}


def marked(data: Path, name: str, step: int = 1) -> list[Marked]:
    return [*map(Marked.of, read_rows(data / f"opinions/{name}.tsv.gz")[::step])]


def tagged(texts: Sequence[Marked], engine: EngineName = "native") -> list[list[Mark]]:
    found: list[list[Mark]] = [[] for _ in texts]
    for o in lexicon.opinions([each.text for each in texts], engine=engine, device="cpu"):
        target = (o.target_start or 0, o.target_end) if o.target_end else None
        found[int(o.id) - 1].append(Mark(target, (o.opinion_start, o.opinion_end), o.polarity[:3]))
    return found


def _evidence(texts: Sequence[Marked]) -> list[list[Mark]]:
    found: list[list[Mark]] = [[] for _ in texts]
    lexicon.findings([each.text for each in texts], evidence=WORK / "evidence.csv", force=True)
    for row in read_csv(WORK / "evidence.csv"):
        found[int(row["id"]) - 1].append(
            Mark(None, (int(row["start"]), int(row["end"])), row["polarity"][:3])
        )
    return found


def polar_terms(texts: Sequence[str]) -> dict[str, float]:
    return {e.term: e.score for e in lexicon.build(texts).values() if e.polarity != "neutral"}


def _print(title: str, rows: Mapping[str, Mapping[str, float]], with_mean: bool = True) -> None:
    table = {name: [*row.values()] for name, row in rows.items()}
    if with_mean:
        table["mean"] = [*map(mean, zip(*table.values(), strict=True))]
    print_table(title, ["", *next(iter(rows.values()))], ([n, *row] for n, row in table.items()))


def choosing(data: Path) -> None:
    """The figures that settings are chosen by."""
    rows = {}
    for name, step in HELD_OUT.items():
        ours = tagged(texts := marked(data, f"train/{name}", step))
        terms = polar_terms([each.text for each in marked(data, f"train/{name}")])
        rows[name] = (
            opinion_figures(texts, ours)
            | complaint_figures(texts, ours)
            | dictionary_figures(texts, terms)
        )
    _print("Held out", rows)


def english(data: Path) -> None:
    files = {name: marked(data, f"test/{name}") for name in _TESTS}
    rows = {
        n: opinion_figures(t, tagged(t)) | complaint_figures(t, _evidence(t))
        for n, t in files.items()
    }
    _print("Opinions, and the evidence of findings", rows)


def dictionaries(data: Path) -> None:
    huliu = {row["term"]: float(row["score"]) for row in read_rows(data / "gold/huliu.tsv")}
    makers: dict[str, Callable[[Sequence[str]], Mapping[str, float]]] = {
        "VADER's list": lambda _: SentimentIntensityAnalyzer().lexicon,
        "Hu & Liu's list": lambda _: huliu,
        "lexicon": polar_terms,
    }
    files, rows = [marked(data, f"test/{name}") for name in _TESTS], {}
    for name, make in makers.items():
        found = [dictionary_figures(texts, make([each.text for each in texts])) for texts in files]
        rows[name] = {figure: mean(each[figure] for each in found) for figure in found[0]}
    _print("Polar terms, as means", rows, with_mean=False)


def polar_alone(data: Path) -> None:
    def doc_auc(domain: str) -> dict[str, float]:
        (train, test), reader = map(read_rows, splits(data / "domains" / domain)), Reader()
        terms = polar_terms([row["text"] for row in train])
        scores = reader.scores([{"term": term, "score": str(s)} for term, s in terms.items()])
        said = [reader.mean_score(reader.units(row["text"]), scores) for row in test]
        return {"doc AUC": float(roc_auc_score([row["label"] == "pos" for row in test], said))}

    _print("Polar terms alone", {d: doc_auc(d) for d in ("kitchen", "airline", "hotel", "yelp")})
    _print("Polar terms alone", {"finance": doc_auc("finance")}, with_mean=False)


def languages(data: Path) -> None:
    spanish = marked(data, "test/es")
    _print("Spanish", {"es": opinion_figures(spanish, tagged(spanish))}, with_mean=False)
    files = {
        c: marked(data, f"test/targets-{c}") for c in ("ar", "de", "hi", "ja", "ru", "tr", "zh")
    }
    _print(
        "Targets", {c: {"targets": target_f1(texts, tagged(texts))} for c, texts in files.items()}
    )


def engines(data: Path) -> None:
    def agreement(name: str) -> dict[str, float]:
        texts = marked(data, f"test/{name}")
        native, onnx = (
            {(row, mark) for row, marks in enumerate(found) for mark in marks}
            for found in (tagged(texts), tagged(texts, "onnx"))
        )
        return {"the same": len(native & onnx) / len(native | onnx)}

    _print("The two engines' opinions", {name: agreement(name) for name in (*_TESTS, "es")})


if __name__ == "__main__":
    run_parts(__doc__, choosing, english, dictionaries, polar_alone, languages, engines)
