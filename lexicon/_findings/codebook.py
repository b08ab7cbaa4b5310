"""What a dictionary says about themes, as arrays over the terms of its index."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexicon._base.arrays import Ids, Numbers, Truths
from lexicon._base.progress import Progress
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.matching import TermIndex
from lexicon._engines.loaded import LoadedModel
from lexicon._scoring.negators import with_negators

_WEIGHT_OF_KIND = {"topic": 1.0, "name": 0.6, "opinion": 0.45, "other": 0.45, None: 1.0}
_VOICE_OF_KIND = {"topic": 0.15, "name": 0.0, "opinion": 1.0, "other": 0.3, None: 1.0}
_WEIGHT_OF_THE_RAREST = 0.35


@dataclass(frozen=True)
class Codebook:
    index: TermIndex
    names: list[str]  # Of the themes.
    themes: Ids  # Each term's, or -1.
    weights: Numbers  # How surely each term means its theme.
    commonness: Numbers  # From 0 to 1, within its theme.
    voices: Numbers  # How far its score speaks for its clause, in units of a usual opinion.
    is_opinion: Truths
    families: Ids  # Each term's commonest form.
    model_voice: float  # How far the model's word scores speak too.

    @classmethod
    def of(cls, dictionary: Dictionary, model: LoadedModel, progress: Progress) -> Self:
        index = TermIndex(with_negators(dictionary), model.tokenizer, progress)
        entries = [dictionary[term] for term in index.terms]
        spelled: dict[str, str] = {}
        given = [
            spelled.setdefault(e.theme.casefold(), e.theme) if e.theme else "" for e in entries
        ]
        numbers = {name: i for i, name in enumerate(sorted(spelled.values()))}
        place = {term: i for i, term in enumerate(index.terms)}
        trust = dictionary.record.get("corpus", {}).get("trust_in_model", 1)
        trust = min(max(trust, 0.0), 1.0) if isinstance(trust, int | float) else 1.0

        themes = np.array([numbers.get(name, -1) for name in given], np.int32)
        documents = np.log1p([min(entry.documents or 1, 1e18) for entry in entries])
        most = np.ones(len(numbers) + 1)
        np.maximum.at(most, themes, documents)
        weights = np.array([_WEIGHT_OF_KIND[entry.kind] for entry in entries])
        commonness = documents / most[themes]
        weights *= _WEIGHT_OF_THE_RAREST + (1 - _WEIGHT_OF_THE_RAREST) * commonness
        voices = 1 - trust * (1 - np.array([_VOICE_OF_KIND[entry.kind] for entry in entries]))
        polar = np.abs(index.scores[index.is_polar])
        voices *= index.is_polar[: len(entries)] / (np.median(polar) or 1 if len(polar) else 1)
        families = np.array([place.get(e.family or "", i) for i, e in enumerate(entries)], np.int32)
        is_opinion = np.array([entry.kind in ("opinion", None) for entry in entries], bool)
        # Other networks smear a word's score across clauses.
        voice = trust * model.file.is_scoped
        return cls(
            index, list(numbers), themes, weights, commonness, voices, is_opinion, families, voice
        )
