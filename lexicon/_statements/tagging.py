"""Opinions in a batch: the packaged taggers, and the choice between them for each document."""

import threading
from functools import cache, partial
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Floats, Ids, Truths, distinct, places_in
from lexicon._base.choices import Device, EngineName
from lexicon._base.kept_rows import KeptRows
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.packaged import PackagedModels, packaged
from lexicon._engines.tagger import start_tagger
from lexicon._languages.word_lists import words_of
from lexicon._model.file import DEFAULT_MODEL, MULTILINGUAL_MODEL, ModelFile
from lexicon._model.tagger import (
    TaggerFile,
    own_rows,
    surroundings,
    tagger_path,
    word_features,
)
from lexicon._model.tokenizer import PACKAGED, Batch, Punctuation, ids_of
from lexicon._statements.cutting import passages_of, tokens_among

_STARTING = threading.Lock()

# [token, kind]: the logit that its statement is of that kind, in `KIND_STEPS`.
KindLogits = NDArray[np.int16]


class Tagged(NamedTuple):
    """A row for each target of each opinion, in the order of the text. Spans count a batch's
    tokens."""

    starts: Ids
    ends: Ids
    target_starts: Ids  # Without a target, -1.
    target_ends: Ids
    certainties: Floats  # That it is an opinion.
    sides: Floats  # The log-odds of praise against complaint.
    neutralities: Floats  # The chance of neither.
    ambiguities: Floats  # How far it ends in an adjective that has no side of its own.

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        whole = cls._make(map(np.concatenate, zip(*parts, strict=True)))
        return whole.where(np.argsort(whole.starts, kind="stable"))

    def where(self, rows: Any) -> Self:
        return type(self)._make(column[rows] for column in self)

    def placed(self, places: Any) -> Self:
        """In a batch where each of these tokens has another place."""
        has_target = self.target_starts >= 0
        return self._replace(
            starts=places[self.starts].astype(np.int32),
            ends=(places[self.ends - 1] + 1).astype(np.int32),
            target_starts=np.where(has_target, places[self.target_starts], -1).astype(np.int32),
            target_ends=np.where(
                has_target, places[self.target_ends * has_target - 1] + 1, -1
            ).astype(np.int32),
        )


class Tagger:
    def __init__(self, file: TaggerFile, engine: EngineName, device: Device) -> None:
        self.file, self.engine = file, start_tagger(file, engine, device)
        self._kept = KeptRows()

    def _word_rows(self, model: ModelFile, batch: Batch, ids: Ids) -> tuple[NDArray[Any], Floats]:
        features, ambiguities = word_features(model, batch, ids)
        own = own_rows(self.file.tensors["constant.own_words"], ids)
        return self.engine.word_rows(features, own), ambiguities

    def tag(self, batch: Batch, model: LoadedModel) -> tuple[Tagged, KindLogits]:
        """`batch` has the ids of `model`, the one that this tagger goes with."""
        batch = model.in_own_senses(batch)
        ids, words = distinct(batch.ids, batch.vocabulary_size + len(batch.new_words))
        make, tensors = partial(self._word_rows, model.file, batch), self.file.tensors
        rows, ambiguities = self._kept.of(ids, batch.vocabulary_size, make)
        around, parts = surroundings(batch, passages := passages_of(batch)), []
        joints = words_of("function_words", "list joints")
        starts_item = tokens_among(batch, model.file.vocabulary, joints)
        starts_item |= batch.punctuation == Punctuation.PAUSE
        steps = np.searchsorted(passages, np.arange(0, len(words), self.engine.batch_tokens))
        for first, last in pairwise(np.unique([*steps, len(passages) - 1]).tolist()):
            own, offsets = (
                slice(passages[first], passages[last]),
                passages[first : last + 1] - passages[first],
            )
            spans, *rest = _native.decode_opinions(
                self.engine.heads(rows, words[own], around[own], offsets),
                batch.punctuation[own],
                starts_item[own],
                offsets,
                tensors["distances"],
                self.file.thresholds,
            )
            parts.append((spans + np.int32(own.start) * (spans >= 0), *rest))
        spans, figures, kinds = map(np.concatenate, zip(*parts, strict=True))
        columns = *spans.T.copy(), *figures.T.copy(), ambiguities[words[spans[:, 1] - 1]]
        return Tagged._make(columns), kinds


@cache
def _started(is_multilingual: bool, engine: EngineName, device: Device) -> Tagger:
    path = tagger_path(MULTILINGUAL_MODEL if is_multilingual else DEFAULT_MODEL)
    return Tagger(TaggerFile.parse(path.read_bytes(), "the opinion tagger"), engine, device)


def tagger_for(model: LoadedModel) -> Tagger:
    with _STARTING:
        return _started(model.file.vectors.splits_words, *model.choice)


@cache
def _stand_in(engine: EngineName, device: Device) -> LoadedModel:
    return packaged(None, engine, device)


def packaged_reader(model: LoadedModel) -> LoadedModel:
    """Both packaged models, whichever model or language was chosen."""
    return model if isinstance(model, PackagedModels) else _stand_in(*model.choice)


def as_packaged(batch: Batch, model: LoadedModel) -> tuple[Batch, LoadedModel]:
    """The taggers read words as the packaged models know them, whatever model made the batch."""
    if model.is_packaged:
        return batch, model
    reader, (used, places) = _stand_in(*model.choice), np.unique(batch.ids, return_inverse=True)
    words = batch.words(used.tolist(), model.file.vocabulary)
    if not (model.tokenizer.unified and model.tokenizer.fold_case):
        words = [[*PACKAGED.words(word), word][0] for word in words]
    ids, new_words = ids_of(words, reader.file.vocabulary)
    return batch._replace(
        ids=ids[places], new_words=new_words, vocabulary_size=len(reader.file.vocabulary)
    ), reader


def foreign_documents(batch: Batch, model: LoadedModel) -> Truths:
    """Those that the multilingual tagger reads."""
    batch, model = as_packaged(batch, model)
    if isinstance(model, PackagedModels):
        return model.is_foreign(batch)
    return np.full(len(batch.lengths), model.file.vectors.splits_words)


def _tag_alike(batch: Batch, model: LoadedModel, is_foreign: bool) -> tuple[Tagged, KindLogits]:
    if is_foreign and isinstance(model, PackagedModels):
        batch = batch.translated(model.file.vocabulary, model.multilingual.file.vocabulary)
        model = model.multilingual
    return tagger_for(model).tag(batch, model)


def tag(batch: Batch, model: LoadedModel, is_foreign: Truths) -> tuple[Tagged, KindLogits]:
    batch, model = as_packaged(batch, model)
    if (foreign_tokens := batch.lengths[is_foreign].sum()) in (0, len(batch.ids)):
        return _tag_alike(batch, model, bool(foreign_tokens))
    parts, kinds = [], np.zeros((len(batch.ids), 4), np.int16)
    for is_own in (~is_foreign, is_foreign):
        places = places_in(batch.offsets[:-1][is_own], batch.lengths[is_own])
        found, kinds[places] = _tag_alike(batch.where(is_own), model, is_own is is_foreign)
        parts.append(found.placed(places))
    return Tagged.joined(parts), kinds
