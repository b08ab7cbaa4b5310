"""Make the statements' word vectors: python tools/make_statement_vectors.py DATA CACHE

docs/model-card.md describes the data and the recipe. It prints how well the vectors agree with
their teachers, on texts that were held out.
"""

import argparse
import json
from collections.abc import Mapping, Sequence
from functools import reduce
from pathlib import Path

import numpy as np
import torch
from multilingual.subwords import Subwords
from multilingual.words import ENCODER as FOREIGN_ENCODER
from onnx import TensorProto
from scipy import sparse, stats
from statement_vectors import texts
from statement_vectors.foreign_words import TRANSLATION_ENCODER, translations
from statement_vectors.refining import refiner_tensors
from statement_vectors.students import Table, fitted
from word_encoding import encode
from wordfreq import zipf_frequency

from lexicon import _native
from lexicon._base.arrays import Floats, Integers, Numbers
from lexicon._model.file import DEFAULT_MODEL, METADATA_KEY, ModelFile
from lexicon._model.scoped import FIRST_WORD
from lexicon._model.statement_vectors import FORMAT, SIZE, WEIGHT_UNIT, WordVectors
from lexicon._model.tokenizer import PACKAGED
from lexicon.export._graph import Graph

ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
WORDS, PIECES, FOREIGN_WORDS = 56_000, 64_000, 520_000
_HELD_OUT, _PARALLEL_TEXTS, _WORDS_TAUGHT = 25, 30_000, 300_000
_COMMON = 0.002  # A word with this share of its language has half its weight.
_LEAST_COSINE = 0.5  # Of a word with its translation. Below it, the word is mostly a name.


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9))


def _counts(given: Sequence[str], words: _native.WordTable) -> tuple[sparse.csr_matrix, list[str]]:
    """[text, word], where the words that the table lacks come last; and those words."""
    batch = PACKAGED.encode(given, words)
    shape = len(given), len(words) + len(batch.new_words)
    cells = np.ones(len(batch.ids), np.float32), batch.ids.copy(), batch.offsets.copy()
    return sparse.csr_matrix(cells, shape), batch.new_words.words()


def _agreement(ours: Floats, theirs: Floats) -> str:
    """Spearman's ρ of cosines, over random pairs and over each text's 20 nearest; and how many of
    the teacher's ten nearest are among the student's."""
    a, b = (_unit(each) @ _unit(each).T - 2 * np.eye(len(ours)) for each in (ours, theirs))
    rows, near = np.arange(len(a))[:, None], np.argsort(-b)[:, :10]
    shared = np.mean([len({*x} & {*y}) for x, y in zip(np.argsort(-a)[:, :10], near, strict=True)])
    pairs = np.triu_indices(len(a), 1)
    every, close = (
        stats.spearmanr(a[at].ravel(), b[at].ravel())[0] for at in (pairs, (rows, near))
    )
    return f"{len(a)} texts, all pairs {every:.2f}, near pairs {close:.2f}, of ten {shared:.1f}"


class Recipe:
    def __init__(self, data: Path, cache: Path) -> None:
        self.cache, self.data = cache, data
        listed = ModelFile.load(DEFAULT_MODEL).card.vocabulary[FIRST_WORD:]
        sources = texts.english(data)
        self.texts = [t for part in sources.values() for i, t in enumerate(part) if i % _HELD_OUT]
        real = (part for name, part in sources.items() if "/" in name)
        self.held_out = [text for part in real for text in part[::_HELD_OUT]][::4]
        uses = _counts(self.texts, _native.WordTable(listed))[0].sum(axis=0).A1[: len(listed)]
        self.zipf = np.array([zipf_frequency(word, "en") for word in listed], np.float32)
        kept = np.sort(np.argsort(-self.zipf - 2 * np.log1p(uses), kind="stable")[:WORDS])
        self.words, self.zipf, self.uses = [listed[i] for i in kept], self.zipf[kept], uses[kept]
        self.table = _native.WordTable(self.words)
        encoded = self.encoded(self.texts)
        self.centre = encoded.mean(axis=0)
        centred = encoded - self.centre
        self.axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1][:, :SIZE]
        self.targets = centred @ self.axes

    def encoded(self, given: Sequence[str], encoder: str = ENCODER) -> Floats:
        return encode(given, [encoder], self.cache)

    def english(self) -> Floats:
        alone = self.encoded(self.words) - self.centre
        features = np.column_stack([alone, (self.zipf - 3) / 8, np.log1p(self.uses) / 30])
        shares = _counts(self.texts, self.table)[0][:, :WORDS]
        is_read = np.diff(shares.indptr) > 0
        rare = np.flatnonzero(self.uses < 10)  # Each is also a text of its own.
        shares = sparse.vstack([shares[is_read], sparse.eye(WORDS, dtype="f4").tocsr()[rare]])
        targets = np.vstack([self.targets[is_read], alone[rare] @ self.axes])
        table = Table(features.astype(np.float32), SIZE)
        vectors = fitted(table, shares.tocsr(), targets, [False] * len(targets), 12)
        vectors /= np.median(np.linalg.norm(vectors, axis=1))
        ours = _counts(self.held_out, self.table)[0][:, :WORDS] @ vectors
        print("English:", _agreement(ours, self.encoded(self.held_out) - self.centre))
        return vectors

    def _into_english(self, given: Sequence[str], english: Floats) -> Floats:
        """The multilingual encoder's vectors, through the linear map that best gives the English
        words' sums on English text."""
        some = self.texts[:: len(self.texts) // _PARALLEL_TEXTS]
        parallel, sums = (
            self.encoded(some, FOREIGN_ENCODER),
            _counts(some, self.table)[0][:, :WORDS] @ english,
        )
        centre = parallel.mean(axis=0)
        mapping = np.linalg.lstsq(parallel - centre, _unit(sums), rcond=1e-3)[0]
        return np.asarray((self.encoded(given, FOREIGN_ENCODER) - centre) @ mapping)

    def _pieces(
        self, words: list[str], wanted: Floats, shares: Numbers, english: Floats
    ) -> tuple[Subwords, Floats]:
        """Their sums give these words' vectors, and the encoder's of foreign sentences."""
        subwords, needs = Subwords(), shares**0.5
        sentences = [
            t for part in texts.foreign(self.data).values() for i, t in enumerate(part) if i % 10
        ]
        counts, unlisted = _counts(sentences, _native.WordTable(words))
        every, uses = [*words, *unlisted], counts.sum(axis=0).A1
        demand = np.append(needs, np.zeros(len(unlisted))) + 1e-3 * uses**0.5
        subwords.keep(subwords.shares(every).sign().T @ demand, PIECES)
        spelled = subwords.shares(every).astype(np.float32)
        taught = np.random.default_rng(0).permutation(len(words))[:_WORDS_TAUGHT]
        parts = sparse.vstack([spelled[taught], counts @ spelled]).tocsr()
        targets = np.vstack([wanted[taught], self._into_english(sentences, english)])
        is_read, is_word = np.diff(parts.indptr) > 0, np.arange(len(targets)) < len(taught)
        table = Table(subwords.features(), SIZE)
        return subwords, fitted(
            table, parts[is_read], targets[is_read], is_word[is_read].tolist(), 5
        )

    def foreign(self, english: Floats) -> dict[str, np.ndarray]:
        """The tensors of the translated words, and of the subwords that spell all others."""
        found = translations(self.words, self.uses, self.cache)
        # A word that English spells alike, as "chef" or "essen", goes by who uses it more.
        alike = self.table.numbers_of(_native.WordTable(found.words))
        is_foreign = (alike < 0) | (np.log10(found.shares) + 9 > self.zipf[alike] + 0.5)
        kept = np.flatnonzero(is_foreign & (found.cosines > _LEAST_COSINE))
        kept = kept[np.argsort(-found.shares[kept] * found.cosines[kept] ** 12)[:FOREIGN_WORDS]]
        words, rows, weights = [found.words[i] for i in kept], found.rows[kept], found.weights[kept]
        parts = zip(weights.T[..., None].astype(np.float32), rows.T, strict=True)
        sums = reduce(np.add, (weight * english[row] for weight, row in parts))
        # A vector's length is its word's weight. Unlike translations add up to a short one, which
        # is half made good; and a language's commonest words say little.
        usual = (weights * np.linalg.norm(english, axis=1)[rows]).sum(axis=1)
        lengths = np.sqrt(usual * np.linalg.norm(sums, axis=1)) / (1 + found.shares[kept] / _COMMON)
        weights = weights * (lengths / np.linalg.norm(sums, axis=1))[:, None]
        own = np.flatnonzero(_native.WordTable(words).numbers_of(self.table) < 0)
        subwords, pieces = self._pieces(
            [*words, *(self.words[i] for i in own)],
            np.vstack([_unit(sums) * lengths[:, None], english[own]]).astype(np.float32),
            np.append(found.shares[kept], 10 ** (self.zipf[own] - 9)),
            english,
        )
        return {
            **_in_eight_bits("pieces", pieces),
            **{name: tensor.numpy() for name, tensor in subwords.carried().items()},
            **by_hashes(words, rows, weights),
        }

    def print_foreign_agreement(self, made: WordVectors) -> None:
        for name, part in texts.foreign(self.data).items():
            counts, spellings = _counts(part[::10], _native.WordTable([]))
            ours = counts @ made.of(_native.WordTable(spellings), True).astype(np.float32)
            theirs = self.encoded(part[::10], FOREIGN_ENCODER)
            print(f"{name}:", _agreement(ours, theirs - theirs.mean(axis=0)))


def by_hashes(words: list[str], rows: Integers, weights: Numbers) -> dict[str, np.ndarray]:
    """Of two words with one hash, the earlier stays."""
    hashes = _native.stored_hashes(_native.WordTable(words)).view(np.int32)
    hashes, order = np.unique(hashes, return_index=True)
    return {
        "foreign.hashes": hashes,
        "foreign.rows": rows[order].astype("<u2").view(np.int8),
        "foreign.weights": np.rint(weights[order] * WEIGHT_UNIT).clip(0, 127).astype(np.int8),
    }


def _in_eight_bits(name: str, vectors: Floats) -> dict[str, np.ndarray]:
    scales = np.abs(vectors).max(axis=1, keepdims=True).clip(1e-9) / 127
    return {name: np.rint(vectors / scales).astype(np.int8), f"{name}.scales": scales}


def serialised(tensors: Mapping[str, np.ndarray]) -> bytes:
    """As a graph, it sums the English words' vectors."""
    node = Graph(dict(tensors), takes_ids=False)
    node.input("ids", TensorProto.INT64, ["tokens"])
    rows = node.as_float(node("Gather", "words", "ids"))
    weighted = node("Mul", rows, node("Gather", "words.scales", "ids"))
    node.output("vector", node("ReduceSum", weighted, [0], keepdims=0), [SIZE])
    card = {"format": FORMAT, "teachers": [ENCODER, FOREIGN_ENCODER, TRANSLATION_ENCODER]}
    return node.model("vectors", {METADATA_KEY: json.dumps(card)}).SerializeToString()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("cache", type=Path, help="a folder that keeps the encoders' vectors")
    parser.add_argument("--output", type=Path, default=DEFAULT_MODEL.with_name("statements.onnx"))
    given = parser.parse_args()
    torch.manual_seed(0)
    recipe = Recipe(given.data, given.cache)
    of_words = recipe.english()
    tensors = _in_eight_bits("words", of_words) | recipe.foreign(of_words)
    tensors |= refiner_tensors(of_words, recipe.table, recipe.texts[::8])
    tensors["words.lines"] = np.frombuffer(recipe.table.to_lines(), np.int8)
    given.output.write_bytes(content := serialised(tensors))
    recipe.print_foreign_agreement(WordVectors(content))
    print(f"Wrote {given.output}")
