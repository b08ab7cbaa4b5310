"""What lets the multilingual model read a spelling as its own language means it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from wordfreq import get_frequency_dict

from lexicon._model.languages import ENGLISH
from lexicon._training.checkpoint import Checkpoint
from multilingual.words import form_of

_LISTS = {"no": "nb", "hr": "sh", "sr": "sh"}  # Where wordfreq has another code.
_LEAST_ZIPF, _TELLING_ZIPF, _STEPS_OF_A_ZIPF = 2.0, 3.8, 16


def _homographs() -> dict[str, dict[str, str]]:
    lines = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    rows = (line.split(": ") for line in lines if not line.startswith("#"))
    found = {code: dict(pair.split("=") for pair in pairs.split()) for code, pairs in rows}
    return {ENGLISH: {}} | found


def homograph_words() -> list[str]:
    """The spellings and the words of their senses, all of which a vocabulary must hold."""
    return sorted({word for own in _homographs().values() for pair in own.items() for word in pair})


def _zipfs(code: str, vocabulary: Sequence[str]) -> list[float]:
    shares = reversed(get_frequency_dict(_LISTS.get(code, code), "small").items())
    zipfs = {form_of(word): math.log10(share) + 9 for word, share in shares}
    return [zipfs.get(word, _LEAST_ZIPF) for word in vocabulary]


def with_homographs(checkpoint: Checkpoint) -> Checkpoint:
    """A text's language is the one in which its words are commonest."""
    vocabulary, homographs = checkpoint.card.vocabulary, _homographs()
    zipfs = np.array([_zipfs(code, vocabulary) for code in homographs]).T
    words = np.flatnonzero(zipfs.max(axis=1) >= _TELLING_ZIPF).astype(np.int32)
    weights = np.rint(_STEPS_OF_A_ZIPF * (zipfs[words] - _LEAST_ZIPF)).astype(np.int8)
    carried = {
        "languages.words": torch.from_numpy(words),
        "languages.weights": torch.from_numpy(weights),
    }
    card = replace(checkpoint.card, homographs=homographs)
    return replace(checkpoint, card=card, carried=checkpoint.carried | carried)
