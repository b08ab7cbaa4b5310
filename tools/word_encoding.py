"""Word vectors from sentence encoders, and the default model's vocabulary."""

import sys
import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from lexicon._arrays import Floats
from lexicon._model.card import PADDING
from lexicon._model.tokenizer import Tokenizer
from lexicon._training.examples import Examples

ENCODERS = ("sentence-transformers/all-MiniLM-L6-v2", "sentence-transformers/all-mpnet-base-v2")
_MIN_COUNT = 3
_BATCH = 512

# The encoders cannot read faces, so each is embedded by what it pictures.
_FACES = {
    "smiling face": ":) :-) =) :] ^_^ ^^ ^.^",
    "grinning face": ":D :-D =D",
    "winking face": ";) ;-)",
    "face with tongue": ":P :-P",
    "frowning face": ":( :-( =( :[",
    "crying face": ":'( T_T ;_;",
    "confused face": ":/ :-/ =/ :\\",
    "unamused face": "-_- >_< >.<",
    "angry face": ">:(",
    "red heart": "<3 ❤️",
    "broken heart": "</3",
}


def _emoji() -> Iterator[tuple[str, str]]:
    for code in range(0x2000, sys.maxunicode + 1):
        if unicodedata.category(chr(code)) == "So":
            for token in Tokenizer().words(chr(code)):
                yield token, unicodedata.name(chr(code)).lower()


def descriptions(examples: Examples) -> dict[str, str]:
    """The vocabulary, commonest first, with the text that the encoders read for each word."""
    pieces = sorted(AutoTokenizer.from_pretrained(ENCODERS[0]).get_vocab())
    whole_words = [piece for piece in pieces if piece.isascii() and piece.isalpha()]
    words = [PADDING, *examples.commonest_words(_MIN_COUNT), *whole_words]
    faces = {face: name for name, group in _FACES.items() for face in group.split()}
    return {word: word for word in words} | dict(_emoji()) | faces


def _encode(name: str, texts: Sequence[str]) -> Floats:
    encoder = AutoModel.from_pretrained(name).eval()
    pieces = AutoTokenizer.from_pretrained(name)(list(texts))["input_ids"]
    lengths = np.array([len(ids) for ids in pieces])
    vectors = np.empty((len(texts), encoder.config.hidden_size), np.float32)
    fast_bfloat16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    with torch.no_grad(), torch.autocast("cpu", enabled=fast_bfloat16):
        for length in np.unique(lengths):
            alike = np.flatnonzero(lengths == length)
            for batch in np.split(alike, range(_BATCH, len(alike), _BATCH)):
                states = encoder(torch.tensor([pieces[i] for i in batch])).last_hidden_state
                vectors[batch] = states.float().mean(dim=1).numpy()
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def encode(texts: Sequence[str], encoders: Sequence[str] = ENCODERS) -> Floats:
    """Each text alone through each encoder, mean pooled; the encoders' vectors side by side."""
    return np.hstack([_encode(name, texts) for name in encoders])


def main_components(centred: Floats, count: int) -> Floats:
    return np.asarray(centred @ np.linalg.eigh(centred.T @ centred).eigenvectors[:, -count:])
