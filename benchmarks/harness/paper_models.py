"""The models behind the papers' tables. Each trains once; a second call finds its checkpoint."""

import random
import subprocess
import sys
from pathlib import Path
from typing import get_args

from gensim.models import KeyedVectors, Word2Vec

from harness.common import WORK, lexicon, read_rows, write_rows
from lexicon._base.choices import Variant
from lexicon._model.file import ModelFile
from lexicon._model.tokenizer import Tokenizer
from lexicon._model.weights import embedding_of

VARIANTS: tuple[str, ...] = get_args(Variant)
NSMC_SUBSAMPLE = 50_000


def trained(name: str, corpus: Path, flags: str = "") -> Path:
    model = WORK / f"{name}.onnx"
    if not model.exists():
        lexicon("train", corpus, "-o", model, "--resume", "--threads", 1, *flags.split())
    return model


def _variant(name: str, corpus: Path, variant: str, flags: str = "") -> Path:
    """Word2Vec is seeded, so the variants that start from it can share those of `static`."""
    if variant in ("non-static", "2ch"):
        static, path = ModelFile.load(_variant(name, corpus, "static", flags)), WORK / f"{name}.bin"
        rows = embedding_of(static.tensors)
        vectors = KeyedVectors(rows.shape[1])
        vectors.add_vectors(static.card.vocabulary[1:], rows[1:])
        vectors.save_word2vec_format(str(path), binary=True)
        flags += f" --vectors {path}"
    return trained(f"{name}-{variant}", corpus, f"--variant {variant} {flags}")


def paper_model(data: Path, folder: str, variant: str) -> Path:
    corpus = data / folder / "train.tsv.gz"
    if folder == "nsmc":
        rows = random.Random(0).sample(read_rows(corpus), NSMC_SUBSAMPLE)
        corpus = write_rows(WORK / "nsmc-subsample.jsonl", rows)
    return _variant(f"{folder}-paper", corpus, variant, "--preset paper")


def kitchen_model(data: Path, kind: str) -> Path:
    corpus = data / "domains/kitchen/train.tsv.gz"
    if kind == "dcnn":
        return trained("kitchen-dcnn", corpus, "--arch dcnn")
    return _variant("kitchen", corpus, kind)


def imdb_model(data: Path) -> Path:
    return trained("imdb-default", data / "imdb/train.tsv.gz", "--variant non-static")


def encoder_vectors(name: str, corpus: list[Path], encoder: str) -> Path:
    vectors, tool = WORK / f"{name}.bin", Path(__file__).parents[2] / "tools" / "make_vectors.py"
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
