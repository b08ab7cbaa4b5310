"""What `train` gains over the packaged models."""

import random
import time
from pathlib import Path
from statistics import mean

from harness.common import WORK, print_table, read_rows, run_parts, splits, write_tsv
from harness.judging import judge
from languages import CODES

import lexicon

_FEW_LABELS = 300


def _auc(test: Path, model: Path | None) -> float:
    return lexicon.evaluate(lexicon.Corpus(test, quoting="none"), model=model).auc or 0


def _trained(corpus: Path, from_the_start: bool = False) -> Path:
    path = WORK / "tuned.onnx"
    variant = "non-static" if from_the_start else None
    lexicon.train(lexicon.Corpus(corpus, quoting="none"), path, variant=variant, threads=1)
    return path


def _dictionary(data: Path, domain: str, model: Path | None) -> list[float]:
    train, test = splits(data / "domains" / domain)
    lexicon.build(lexicon.Corpus(train, quoting="none"), model=model, output=WORK / "judged.csv")
    figures = judge(WORK / "judged.csv", train, test, [data / "gold/huliu.tsv"])
    return [figures["doc_auc"], figures["huliu"]["auc"]]


def domains(data: Path) -> None:
    def row(domain: str, count: int | None) -> list[object]:
        train, test = splits(data / "domains" / domain)
        if count:
            train = write_tsv(WORK / "few.tsv", random.Random(0).sample(read_rows(train), count))
        start, model = time.perf_counter(), _trained(train)
        seconds = round(time.perf_counter() - start)
        figures = _auc(test, None), _auc(test, model), *_dictionary(data, domain, model)
        return [domain, count or "all", *figures, seconds]

    header = ["", "labels", "packaged AUC", "AUC", "doc AUC", "Hu & Liu", "seconds"]
    tried = ("kitchen", None), ("finance", None), ("finance", _FEW_LABELS)
    print_table("train, and its dictionary with no labels", header, (row(*each) for each in tried))


def languages(data: Path) -> None:
    rows = {}
    for code in CODES:
        train, test = splits(data / "languages" / code)
        rows[code] = [
            _auc(test, None),
            *(_auc(test, _trained(train, new)) for new in (True, False)),
        ]
    rows["mean"] = [*map(mean, zip(*rows.values(), strict=True))]
    header = ["", "packaged", "from the start", "fine-tuned"]
    print_table("AUC", header, ([name, *row] for name, row in rows.items()))


if __name__ == "__main__":
    run_parts(__doc__, domains, languages)
