"""Large corpora of distinct documents, made by drawing real sentences afresh."""

import csv
import math
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import pandas

from harness.common import WORK, read_rows
from lexicon._model.tokenizer import PACKAGED

SOURCES = {
    "reviews": ["imdb/train", "imdb/test"],
    "tweets": [
        f"domains/{domain}/{split}"
        for domain in ("airline", "finance")
        for split in ("train", "test")
    ],
    "kitchen": ["domains/kitchen/train", "domains/kitchen/test"],
    "portuguese": ["languages/pt/train", "languages/pt/test"],
    "russian": ["languages/ru/train", "languages/ru/test"],
    "chinese": ["languages/zh/train", "languages/zh/test"],
}
_SENTENCE_END, _WORD = (
    re.compile(r"(?<=[.!?])\s+|(?<=[。！？])"),
    re.compile(r"(?<![@/\w])[^\W\d_]{4,}"),
)
_GROUPS = 50


def _documents(data: Path, kind: str, words: int) -> Iterator[tuple[str, str]]:
    """A label and a text. Rare words are respelled, so that the vocabulary grows by Heaps' law."""
    rows = [row for name in SOURCES[kind] for row in read_rows(data / f"{name}.tsv.gz")]
    rng = random.Random(0)
    rng.shuffle(rows)
    spelled = [_WORD.findall(row["text"].lower()) for row in rows]
    uses = Counter(word for found in spelled for word in found)
    growth = math.log2(len(uses) / len({word for found in spelled[::2] for word in found}))
    size = len(PACKAGED.encode([row["text"] for row in rows]).ids)

    pools: dict[str, list[tuple[str, str]]] = {}
    shapes = []
    for row in rows:
        sentences = _SENTENCE_END.split(row["text"])
        rare = (next((w for w in _WORD.findall(s) if uses[w.lower()] == 1), "") for s in sentences)
        pools.setdefault(row["label"], []).extend(zip(sentences, rare, strict=True))
        shapes.append((row["label"], len(sentences)))
    with_rare = sum(bool(word) for pool in pools.values() for _, word in pool)

    for number in range(math.ceil(1.01 * len(rows) * words / size)):
        label, count = rng.choice(shapes)
        times = number / len(rows)
        chance = times > 1 and growth * len(uses) * times ** (growth - 1) / with_rare
        sentences = [
            text.replace(
                rare,
                rare[:-1]
                + "".join(rng.choices(rare.lower() + ascii_lowercase * rare.isascii(), k=3)),
                1,
            )
            if rare and rng.random() < chance
            else text
            for text, rare in rng.choices(pools[label], k=count)
        ]
        # A document of one sentence would be a copy of that sentence's other uses.
        yield label, " ".join(sentences) + f" {number}"


class Corpus(NamedTuple):
    text: Path  # A document on each line.
    table: Path  # The same as CSV, with a label and a group.
    words: int

    @classmethod
    def made(cls, data: Path, kind: str, millions: int) -> "Corpus":
        text = WORK / f"{kind}-{millions}.txt"
        table, counted = text.with_suffix(".csv"), text.with_suffix(".words")
        if not counted.exists():
            with (
                text.open("w", encoding="utf-8") as lines,
                table.open("w", encoding="utf-8", newline="") as cells,
            ):
                writer = csv.writer(cells)
                writer.writerow(["label", "group", "text"])
                for number, (label, document) in enumerate(
                    _documents(data, kind, millions * 10**6)
                ):
                    lines.write(document + "\n")
                    writer.writerow([label, f"g{number % _GROUPS}", document])
            with text.open(encoding="utf-8") as lines:
                parts = iter(lambda: lines.readlines(1 << 24), [])
                counted.write_text(str(sum(len(PACKAGED.encode(part).ids) for part in parts)))
        return cls(text, table, int(counted.read_text()))

    def parquet(self) -> Path:
        if not (path := self.table.with_suffix(".parquet")).exists():
            pandas.read_csv(self.table).to_parquet(path, row_group_size=100_000)
        return path

    def lines(self) -> list[str]:
        return self.text.read_text("utf-8").split("\n")[:-1]
