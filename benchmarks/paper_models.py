"""The models behind the papers' tables. Each trains once; a second call finds its checkpoint."""

import random
import subprocess
import sys
from pathlib import Path
from typing import get_args

from common import WORK, lexicon, read_rows, write_rows
from gensim.models import Word2Vec

from lexicon._choices import Variant
from lexicon._tokenizer import Tokenizer

VARIANTS: tuple[str, ...] = get_args(Variant)
NSMC_SUBSAMPLE = 50_000


def trained(name: str, corpus: Path, flags: str = "") -> Path:
    model = WORK / f"{name}.onnx"
    if not model.exists():
        lexicon("train", corpus, "-o", model, "--resume", "--threads", 1, *flags.split())
    return model


def paper_model(data: Path, folder: str, variant: str) -> Path:
    corpus = data / folder / "train.tsv.gz"
    if folder == "nsmc":
        rows = random.Random(0).sample(read_rows(corpus), NSMC_SUBSAMPLE)
        corpus = write_rows(WORK / "nsmc-subsample.jsonl", rows)
    return trained(f"{folder}-paper-{variant}", corpus, f"--preset paper --variant {variant}")


def kitchen_model(data: Path, kind: str) -> Path:
    flags = "--arch dcnn" if kind == "dcnn" else f"--variant {kind}"
    return trained(f"kitchen-{kind}", data / "domains/kitchen/train.tsv.gz", flags)


def imdb_model(data: Path) -> Path:
    return trained("imdb-default", data / "imdb/train.tsv.gz")


def encoder_vectors(name: str, corpus: list[Path], encoder: str) -> Path:
    vectors, tool = WORK / f"{name}.bin", Path(__file__).parents[1] / "tools" / "make_vectors.py"
    if not vectors.exists():
        options: list[str | Path] = [
            "-o",
            vectors,
            "--encoders",
            f"sentence-transformers/{encoder}",
        ]
        subprocess.run([sys.executable, tool, *corpus, *options], check=True)
    return vectors


def review_vectors(data: Path) -> Path:
    """Word2Vec on the texts of imdb/train, longer and with a wider window than train's own."""
    vectors = WORK / "reviews.bin"
    if not vectors.exists():
        texts = [Tokenizer().words(row["text"]) for row in read_rows(data / "imdb/train.tsv.gz")]
        model = Word2Vec(texts, sg=1, window=8, min_count=3, epochs=12, sample=1e-4, workers=1)
        model.wv.save_word2vec_format(str(vectors), binary=True)
    return vectors
