"""The two packaged models, and the choice between them for each document."""

import threading
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Numbers, places_in
from lexicon._base.choices import Device, EngineName
from lexicon._corpus.input.chunk import Chunk
from lexicon._engines.loaded import LoadedModel, Verdicts, threads_for
from lexicon._model.file import DEFAULT_MODEL, MULTILINGUAL_MODEL, ModelFile
from lexicon._model.languages import ENGLISH, language_code
from lexicon._model.segmenters import may_need_icu
from lexicon._model.tokenizer import Batch

_FOREIGN_PAST = 10  # In the units of csrc/words/foreignness.h.
# The multilingual model reads English fairly, and the English one reads nothing else.
_SHARE_THAT_LEADS = 0.3
_LOADING = threading.Lock()


class PackagedModels(LoadedModel):
    """The English model, which hands on each document whose own words are not English."""

    _met_foreign = False

    @property
    def paths(self) -> list[Path]:
        return [DEFAULT_MODEL, MULTILINGUAL_MODEL]

    @cached_property
    def _loaded_multilingual(self) -> LoadedModel:
        return LoadedModel(_multilingual_file(), *self.choice)

    @property
    def multilingual(self) -> LoadedModel:
        with _LOADING:
            return self._loaded_multilingual

    def parts(self, foreign_share: float) -> list[LoadedModel]:
        if not foreign_share:
            english = LoadedModel(self.file, *self.choice)
            english._engine = self.engine
            return [english]
        both = [self.multilingual, self] if foreign_share < 1 else [self.multilingual]
        return both if foreign_share > _SHARE_THAT_LEADS else both[::-1]

    def _foreignness(self, words: _native.WordTable) -> NDArray[np.int8]:
        """Of words that the English model lacks."""
        return _native.foreignness(words, self.file.tensors["foreign.hashes"].view(np.uint32))

    def _any_foreignness(self, words: _native.WordTable) -> NDArray[np.int8]:
        rows, weights = self.file.vocabulary.numbers_of(words), self.file.tensors["foreign.weights"]
        return np.where(rows >= 0, weights[rows], self._foreignness(words))

    @cached_property
    def _multilingual_foreignness(self) -> NDArray[np.int8]:
        return self._any_foreignness(self.multilingual.file.vocabulary)

    def is_foreign(self, batch: Batch) -> NDArray[np.bool_]:
        weights = self.file.tensors["foreign.weights"], self._foreignness(batch.new_words)
        return _weigh_as_foreign(batch, weights)

    def score(self, chunk: Chunk, threads: int = 1) -> tuple[Batch, Verdicts]:
        """After a foreign chunk, words are looked up in the multilingual vocabulary alone. That
        gives the same verdicts, unless the vocabulary has a say in cutting the text."""
        if self._met_foreign and not may_need_icu(chunk.texts):
            batch = self.multilingual.encode(chunk)
            weights = self._multilingual_foreignness, self._any_foreignness(batch.new_words)
            is_foreign, threads = _weigh_as_foreign(batch, weights), threads_for(batch, threads)
            verdicts = self._routed(batch, self.multilingual, is_foreign, threads)
        else:
            batch, verdicts = self.read(chunk, threads)
        self._met_foreign = bool(2 * verdicts.is_foreign.sum() > len(verdicts.is_foreign))
        return batch, verdicts

    def judge(self, batch: Batch, threads: int = 1) -> Verdicts:
        return self._routed(batch, self, self.is_foreign(batch), threads)

    def _routed(
        self, batch: Batch, source: LoadedModel, is_foreign: NDArray[np.bool_], threads: int
    ) -> Verdicts:
        """`batch` has the ids of `source`."""
        # Taking the majority out would cost more than its model's reading the rest as well.
        is_mostly_foreign = bool(2 * batch.lengths[is_foreign].sum() > len(batch.ids))
        main, whole = self._reader(is_mostly_foreign), batch
        if main is not source:
            whole = batch.translated(source.file.vocabulary, main.file.vocabulary)
        verdicts = LoadedModel.judge(main, whole, threads)
        if (is_rest := is_foreign != is_mostly_foreign).any():
            # Translating also drops the others' new words, whose vectors it would make.
            other, rest = self._reader(not is_mostly_foreign), batch.where(is_rest)
            rest = rest.translated(source.file.vocabulary, other.file.vocabulary)
            tokens = places_in(batch.offsets[:-1][is_rest], rest.lengths)
            own = LoadedModel.judge(other, rest, threads)
            places = [tokens] * 2 + [is_rest] * (len(own) - 2)
            columns: tuple[NDArray[Any], ...] = verdicts
            for column, place, values in zip(columns, places, own, strict=True):
                column[place] = values
        return verdicts._replace(is_foreign=is_foreign)

    def _reader(self, is_foreign: bool) -> LoadedModel:
        return self.multilingual if is_foreign else self


def _weigh_as_foreign(batch: Batch, weights: Sequence[NDArray[np.int8]]) -> NDArray[np.bool_]:
    """By the weights of its vocabulary's words, and of its new ones."""
    return _native.document_sums(batch.ids, batch.offsets, np.concatenate(weights)) > _FOREIGN_PAST


def _multilingual_file() -> ModelFile:
    return ModelFile.load(MULTILINGUAL_MODEL, "the multilingual model")


def packaged(language: str | None, engine: EngineName, device: Device) -> LoadedModel:
    if language is None:
        return PackagedModels(ModelFile.load(None), engine, device)
    code = language_code(language)
    file = ModelFile.load(None) if code == ENGLISH else _multilingual_file()
    return LoadedModel(file, engine, device, code)


def leanings(texts: Sequence[str], model: LoadedModel | None = None) -> Numbers:
    """From -1 to 1, as the packaged models read each text. `model` spares loading them again."""
    reader = model if model and model.is_packaged else packaged(None, "native", "cpu")
    logits = reader.judge(reader.tokenizer.encode(texts, reader.file.vocabulary)).logits
    return np.tanh(logits.astype(np.float64) / 2)
