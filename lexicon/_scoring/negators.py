"""Finding the words that turn their neighbours, by trying each on the model."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Ids, Numbers, Truths
from lexicon._dictionary.dictionary import Dictionary
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.packaged import packaged
from lexicon._model.tokenizer import Batch, ids_of
from lexicon._model.vectors import WordClass
from lexicon._native import WordTable

_CORPUS_WORDS, _MODEL_WORDS = 5000, 2500
_PROBES_AMONG, _ADJECTIVE, _STRONG = 1500, 0.7, 1.5
_PROBES, _FIRST_PROBES = 12, 3  # The first trial only saves time.
_MOST_PROBES, _CLEARLY, _AS_WELL = 0.35, 0.22, 0.85


def _are_adjectives(model: LoadedModel, words: list[str], ids: Ids) -> NDArray[np.bool_]:
    """All words, if the model knows no classes. Nobody says "not waste"."""
    senses = model.file.vectors.senses(words, ids * (ids < len(model.file.vocabulary)))
    is_adjective = senses.classes[:, WordClass.ADJECTIVE] > _ADJECTIVE
    return np.asarray(is_adjective | (not is_adjective.any()))


def learned_negators(model: LoadedModel, common: Sequence[str]) -> dict[str, list[str]]:
    """A negator turns the strongest common words of both sides; a polar word outweighs one side."""
    vocabulary = model.file.vocabulary
    own = model.file.card.vocabulary[1:_MODEL_WORDS]
    words = list(dict.fromkeys([*common[:_CORPUS_WORDS], *own]))
    # A model of many languages has many words for "not", which mean other nouns elsewhere.
    candidates = len(set(common[:_CORPUS_WORDS])) if model.file.vectors.splits_words else len(words)
    ids, new_words = ids_of(words, vocabulary)

    def logits(terms: Ids) -> Numbers:
        offsets = np.arange(0, terms.size + 1, terms.shape[-1])
        batch = Batch.of_terms(terms.ravel(), offsets, new_words, len(vocabulary))
        found = (
            model.engine.infer(model.in_own_senses(batch)).logits
            - model.file.card.calibration.prior
        )
        return found.reshape(terms.shape[:-1]).astype(np.float64)

    alone, is_adjective = logits(ids[:, None]), _are_adjectives(model, words, ids)
    is_probe = is_adjective & (np.arange(len(words)) < _PROBES_AMONG)
    for side in (1, -1):
        # A small corpus may lack them, and the model has its own.
        if (is_probe & (side * alone > _STRONG)).sum() < _FIRST_PROBES:
            is_probe |= is_adjective & (side * alone > 0)
    alone *= is_probe

    def turns(tried: NDArray[np.intp], order: int, side: int, count: int) -> Numbers:
        """How far each word takes the typical probe to the other side; 1 is as far as it was."""
        probes = np.argsort(-side * alone, kind="stable")[:count]
        probes = probes[side * alone[probes] > _STRONG]
        pairs = np.stack(np.broadcast_arrays(ids[tried, None], ids[probes])[::order], axis=-1)
        if not pairs.size:
            return np.zeros(len(tried))
        return np.asarray(np.quantile(-logits(pairs) / alone[probes], _MOST_PROBES, axis=1))

    def strengths(order: int) -> Numbers:
        tried = np.flatnonzero(turns(np.arange(candidates), order, 1, _FIRST_PROBES) > 0)
        found = np.zeros(len(words))
        found[tried] = np.minimum(*(turns(tried, order, side, _PROBES) for side in (1, -1)))
        return found

    before, after = strengths(1), strengths(-1)
    least = np.maximum(_CLEARLY, _AS_WELL * np.maximum(before, after))
    sides = {"before": before > least, "after": after > least}
    return {side: sorted(compress(words, negates)) for side, negates in sides.items()}


def _recovered_negators(dictionary: Dictionary, model: LoadedModel) -> dict[str, list[str]]:
    """As a build found them, for a dictionary of ours that has lost its record."""
    entries = sorted(dictionary.values(), key=lambda entry: -(entry.documents or 0))
    entries = [entry for entry in entries if " " not in entry.term]
    common = [entry.term for entry in entries]
    foreign = model.judge(model.tokenizer.encode([" ".join(common[:200])], model.file.vocabulary))
    is_unfit = np.array([entry.kind in ("topic", "name") for entry in entries], bool)
    reader = model.parts(float(foreign.is_foreign[0]))[0].in_language_of(common)
    return negators_of([reader], common, is_unfit)


def with_negators(dictionary: Dictionary, language: str | None = None) -> Dictionary:
    if not dictionary.record.get("lacks_negators"):
        return dictionary
    negators = _recovered_negators(dictionary, packaged(language, "native", "cpu"))
    return Dictionary(dictionary.values(), dictionary.record | {"negators": negators})


def negators_of(
    models: Sequence[LoadedModel], common: Sequence[str], is_unfit: Truths
) -> dict[str, list[str]]:
    """In a mainly English corpus, the English model alone says what English words do."""
    found = learned_negators(models[0], common)
    if len(models) > 1 and not models[0].file.vectors.splits_words:
        is_new = models[0].file.vocabulary.numbers_of(WordTable(common[:_CORPUS_WORDS])) < 0
        new = set(compress(common, is_new))
        for side, words in learned_negators(models[1], common).items() if new else ():
            found[side] = sorted({*found[side], *new.intersection(words)})
    unfit = set(compress(common, is_unfit))
    return {side: [word for word in words if word not in unfit] for side, words in found.items()}
