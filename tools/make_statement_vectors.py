"""Make the statements' word vectors: python tools/make_statement_vectors.py DATA CACHE

docs/model-card.md describes the data and the recipe. It prints how well the vectors agree with
their teachers, on texts that were held out.
"""

import argparse
import json
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from multilingual.subwords import Subwords
from multilingual.words import ENCODER as FOREIGN_ENCODER
from multilingual.words import form_of, word_lists
from onnx import TensorProto
from scipy import sparse, stats
from statement_vectors import texts
from statement_vectors.students import Table, fitted
from word_encoding import encode
from wordfreq import zipf_frequency

from lexicon import _native
from lexicon._base.arrays import Floats
from lexicon._model.file import DEFAULT_MODEL, METADATA_KEY, ModelFile
from lexicon._model.scoped import FIRST_WORD
from lexicon._model.tokenizer import PACKAGED
from lexicon.export._graph import Graph

ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
SIZE, WORDS, PIECES = 128, 56_000, 100_000
_HELD_OUT, _WORDS_OF_A_LANGUAGE, _PARALLEL_TEXTS = 25, 8000, 30_000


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

    def _foreign_words(self, english: Floats) -> tuple[list[str], Floats, Floats]:
        """Each with its share of its language, and the vector that an English word would have
        which the multilingual encoder places as it does."""
        shares: dict[str, tuple[float, str]] = {}
        for listed in word_lists().values():
            for word, share in [*listed.items()][:_WORDS_OF_A_LANGUAGE]:
                if form := form_of(word):
                    shares[form] = max(shares.get(form, (0, "")), (share, word))
        common = np.flatnonzero(self.zipf > 2.6)
        own = np.array([share for share, _ in shares.values()], np.float32)
        spelled = [*(self.words[i] for i in common), *(word for _, word in shares.values())]
        encoded = self.encoded(spelled, FOREIGN_ENCODER)
        zipf = np.append(self.zipf[common], np.log10(own) + 9)
        features = np.column_stack([encoded - encoded.mean(axis=0), (zipf - 4) / 8])
        table = Table(features.astype(np.float32), SIZE)
        table.own.weight.register_hook(lambda gradient: 0 * gradient)  # type: ignore[no-untyped-call]
        rows = np.repeat(
            np.arange(len(common)), 1 + (2 * (self.zipf[common] - 3).clip(0)).astype(int)
        )
        picks = sparse.eye(len(features), dtype="f4").tocsr()[rows]
        mapped = fitted(table, picks, english[common][rows], [True] * len(rows), 10)
        return [*shares], own, mapped[len(common) :]

    def _into_english(self, given: Sequence[str]) -> Floats:
        """The multilingual encoder's vectors, through the linear map that best gives the English
        encoder's on English text."""
        step = len(self.texts) // _PARALLEL_TEXTS
        parallel = self.encoded(self.texts[::step], FOREIGN_ENCODER)
        centre = parallel.mean(axis=0)
        mapping = np.linalg.lstsq(parallel - centre, self.targets[::step], rcond=1e-3)[0]
        return np.asarray((self.encoded(given, FOREIGN_ENCODER) - centre) @ mapping)

    def pieces(self, english: Floats) -> tuple[Subwords, Floats]:
        words, frequencies, mapped = self._foreign_words(english)
        is_new = self.table.numbers_of(_native.WordTable(words)) < 0
        words, frequencies, mapped = [*np.array(words)[is_new]], frequencies[is_new], mapped[is_new]
        sources, subwords = texts.foreign(self.data), Subwords()
        foreign = [t for part in sources.values() for i, t in enumerate(part) if i % 10]
        # Words that English spells alike, as "die" and "pain", learn their sense from this text.
        known = _native.WordTable([*self.words, *words])
        counts, unlisted = _counts(foreign, known)
        every = [*self.words, *words, *unlisted]
        need = np.concatenate([10 ** (self.zipf - 9), frequencies, np.zeros(len(unlisted))]) ** 0.5
        subwords.keep(
            subwords.shares(every).sign().T @ (need + 1e-3 * counts.sum(0).A1 ** 0.5), PIECES
        )
        spelled = subwords.shares(every).astype(np.float32)
        is_foreign_too = counts.sum(axis=0).A1[:WORDS] > 30 + self.uses / 20
        taught = np.flatnonzero(np.append((self.zipf > 2) & ~is_foreign_too, [True] * len(words)))
        taught = np.repeat(taught, 1 + (need[taught] > 0.01) + (need[taught] > 0.03))
        shares = sparse.vstack([spelled[taught], *[counts @ spelled] * 2]).tocsr()
        targets = np.vstack(
            [np.vstack([english, mapped])[taught], *[self._into_english(foreign)] * 2]
        )
        is_read, is_word = np.diff(shares.indptr) > 0, np.arange(len(targets)) < len(taught)
        table = Table(subwords.features(), SIZE)
        vectors = fitted(table, shares[is_read], targets[is_read], is_word[is_read].tolist(), 8)
        for name, part in sources.items():
            counts, spellings = _counts(part[::10], _native.WordTable([]))
            ours = counts @ (subwords.shares(spellings) @ vectors)
            theirs = self.encoded(part[::10], FOREIGN_ENCODER)
            print(f"{name}:", _agreement(ours, theirs - theirs.mean(axis=0)))
        return subwords, vectors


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
    card = {"format": 1, "teachers": [ENCODER, FOREIGN_ENCODER]}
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
    pieces, of_pieces = recipe.pieces(of_words)
    tables = chain(
        _in_eight_bits("words", of_words).items(),
        _in_eight_bits("pieces", of_pieces).items(),
        [("words.lines", np.frombuffer(recipe.table.to_lines(), np.int8))],
        ((name, tensor.numpy()) for name, tensor in pieces.carried().items()),
    )
    given.output.write_bytes(serialised(dict(tables)))
    print(f"Wrote {given.output}")
