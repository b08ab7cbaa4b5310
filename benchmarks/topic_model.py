"""Findings beside BERTopic's topics, for time and against people's codes. It downloads
all-MiniLM-L6-v2."""

import re
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

import torch
from bertopic import BERTopic
from harness.codes import Holders, coded_texts, holders, largest, match, purity
from harness.common import WORK, print_table, run_parts
from harness.judging import read_csv
from harness.timing import hardware, job_command, time_process
from sentence_transformers import SentenceTransformer
from umap import UMAP

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


def _topics(texts: Sequence[str], encoder: SentenceTransformer) -> Holders:
    """Of sentences, as a text may say several things. Its defaults, but for a seed."""
    cut = [(n, s) for n, text in enumerate(texts, 1) for s in _SENTENCE_END.split(text) if s]
    reducer = UMAP(n_neighbors=15, n_components=5, min_dist=0, metric="cosine", random_state=0)
    model = BERTopic(embedding_model=encoder, umap_model=reducer)
    topics, _ = model.fit_transform([sentence for _, sentence in cut])
    return holders((str(t), n) for (n, _), t in zip(cut, topics, strict=True) if t >= 0)


def _findings(texts: Sequence[str]) -> tuple[Holders, float]:
    corpus = WORK / "coded.txt"
    corpus.write_text("".join(f"{text}\n" for text in texts), encoding="utf-8")
    flags = f"--evidence {WORK / 'evidence.csv'} --force"
    command = [w for w in job_command("findings", corpus, flags) if w != "--keep-duplicates"]
    seconds = time_process(command, OPENBLAS_NUM_THREADS="1").seconds
    said = (row for row in read_csv(WORK / "evidence.csv") if row["polarity"] == "negative")
    return holders((row["finding"], int(row["id"])) for row in said), seconds


def bertopic(data: Path) -> None:
    torch.set_num_threads(1)
    paths, rows = sorted(data.glob("codes/findings/*.gz")), {}
    encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    _topics(coded_texts(paths[0])[0][:300], encoder)  # Numba compiles, which is not counted.
    for path in paths:
        (texts, given), start = coded_texts(path), time.perf_counter()
        theirs = _topics(texts, encoder), time.perf_counter() - start
        rows[path.name.partition(".")[0]] = [
            figure
            for found, seconds in (_findings(texts), theirs)
            for figure in (
                seconds,
                match(given, largest(found), len(texts)),
                purity(given, largest(found)),
            )
        ]
    rows["mean"] = [*map(mean, zip(*rows.values(), strict=True))]
    header = [f"{of}{x}" for of in ("", "BERTopic's ") for x in ("seconds", "match", "purity")]
    print_table(f"One thread. {hardware()}", ["", *header], ([n, *own] for n, own in rows.items()))


if __name__ == "__main__":
    run_parts(__doc__, bertopic)
