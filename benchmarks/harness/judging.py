"""Judging a dictionary with no code of the product's, so that its tokenizer cannot flatter it."""

import csv
import html
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

import regex
from scipy.stats import kendalltau
from sklearn.metrics import roc_auc_score

from harness.common import read_rows

Units = tuple[str, ...]

_LEAST_DOCUMENTS = 5
_WITHOUT_WORD_GAPS = ("ja", "ko", "th", "zh")
_WORD = regex.compile(r"[\p{L}\p{M}]+(?:'+[\p{L}\p{M}]+)*")
_CHARACTER = regex.compile(r"[a-z]+|[\p{L}\p{M}]")
_OPTIONAL_MARKS = regex.compile("[\u0640\u064b-\u0652\u200c·״׳]|(?<=i)\u0307")
_ALIKE = str.maketrans("آأإکی'’-", "اااكي   ")


class Reader:
    """Words in English; elsewhere with spellings made alike, and some scripts by character."""

    def __init__(self, language: str = "") -> None:
        self._language = language
        self._unit, self.longest = (
            (_CHARACTER, 20) if language in _WITHOUT_WORD_GAPS else (_WORD, 4)
        )

    def _plain(self, text: str) -> str:
        if not self._language:
            return unicodedata.normalize("NFC", text).lower().replace("’", "'")
        text = text.replace("I", "ı") if self._language == "tr" else text
        folded = unicodedata.normalize("NFKC", text).casefold()
        return _OPTIONAL_MARKS.sub("", folded).translate(_ALIKE)

    def units(self, text: str) -> Units:
        return tuple(
            self._unit.findall(self._plain(html.unescape(regex.sub("<br ?/?>", " ", text))))
        )

    def scores(self, rows: Sequence[Mapping[str, str]]) -> dict[Units, float]:
        """Terms with emoji, digits or punctuation are left out."""
        found = ((self.units(row["term"]), row) for row in rows)
        return {
            units: float(row["score"])
            for units, row in found
            if units and "".join(units) == self._plain(row["term"]).replace(" ", "")
        }

    def mean_score(self, units: Units, scores: Mapping[Units, float]) -> float:
        """Of the longest matching terms, from left to right, over the text's length."""
        total, free = 0.0, 0
        for start in range(len(units)):
            for size in range(self.longest, 0, -1) if start >= free else ():
                if (term := units[start : start + size]) in scores:
                    total, free = total + scores[term], start + len(term)
                    break
        return total / (len(units) or 1)


def stretches(units: Units, longest: int) -> Iterator[Units]:
    return (units[i : i + size] for size in range(1, longest + 1) for i in range(len(units)))


def read_csv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def _agreement(ours: Sequence[float], theirs: Sequence[float]) -> dict[str, float]:
    return {
        "auc": float(roc_auc_score([score > 0 for score in theirs], ours)),
        "sign": mean(a * b > 0 for a, b in zip(ours, theirs, strict=True)),
        "tau": float(kendalltau(ours, theirs).statistic),
    }


def judge(
    dictionary: Path, train: Path, test: Path, golds: Sequence[Path], language: str = ""
) -> dict[str, Any]:
    """Doc AUC on `test`, and agreement with each gold list on its terms that `train` uses."""
    reader, rows = Reader(language), read_rows(test)
    scores = reader.scores(read_csv(dictionary))
    said = [reader.mean_score(reader.units(row["text"]), scores) for row in rows]
    figures: dict[str, Any] = {
        "doc_auc": float(roc_auc_score([row["label"] == "pos" for row in rows], said))
    }
    corpus = [reader.units(row["text"]) for row in read_rows(train)]
    for path in golds:
        gold = reader.scores(read_rows(path))
        longest = max(map(len, gold))
        used = Counter(t for units in corpus for t in gold.keys() & stretches(units, longest))
        terms = [term for term, count in used.items() if count >= _LEAST_DOCUMENTS and gold[term]]
        ours = [reader.mean_score(term, scores) for term in terms]
        figures[path.stem] = _agreement(ours, [gold[term] for term in terms])
    return figures
