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
from lexicon._engines.loaded import LoadedModel, Verdicts
from lexicon._model.file import DEFAULT_MODEL, MULTILINGUAL_MODEL, ModelFile
from lexicon._model.languages import ENGLISH, language_code
from lexicon._model.tokenizer import Batch

_FOREIGN_PAST = 10  # In the units of csrc/words/foreignness.h.
# The multilingual model reads English fairly, and the English one reads nothing else.
_SHARE_THAT_LEADS = 0.3
_LOADING = threading.Lock()


class PackagedModels(LoadedModel):
    """The English model, which hands on each document whose own words are not English."""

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

    def is_foreign(self, batch: Batch) -> NDArray[np.bool_]:
        tensors = self.file.tensors
        of_new = _native.foreignness(batch.new_words, tensors["foreign.hashes"].view(np.uint32))
        weights = np.concatenate([tensors["foreign.weights"], of_new])
        return _native.document_sums(batch.ids, batch.offsets, weights) > _FOREIGN_PAST

    def judge(self, batch: Batch, threads: int = 1) -> Verdicts:
        is_foreign = self.is_foreign(batch)
        if not is_foreign.any():
            return super().judge(batch, threads)
        # Taking the majority out would cost more than its model's reading the rest as well.
        is_mostly_foreign = bool(2 * batch.lengths[is_foreign].sum() > len(batch.ids))
        verdicts = self._judged(batch, is_mostly_foreign, threads)
        if (is_rest := is_foreign != is_mostly_foreign).any():
            rest = batch.where(is_rest)
            if is_mostly_foreign:  # Or the English model would make the others' words' vectors.
                rest = rest.translated(self.file.vocabulary, self.file.vocabulary)
            tokens = places_in(batch.offsets[:-1][is_rest], rest.lengths)
            own = self._judged(rest, not is_mostly_foreign, threads)
            places = [tokens] * 2 + [is_rest] * (len(own) - 2)
            columns: tuple[NDArray[Any], ...] = verdicts
            for column, place, values in zip(columns, places, own, strict=True):
                column[place] = values
        return verdicts._replace(is_foreign=is_foreign)

    def _judged(self, batch: Batch, is_foreign: bool, threads: int) -> Verdicts:
        if not is_foreign:
            return super().judge(batch, threads)
        other = self.multilingual
        return other.judge(batch.translated(self.file.vocabulary, other.file.vocabulary), threads)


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
