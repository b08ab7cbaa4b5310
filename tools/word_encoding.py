"""Word vectors from sentence encoders."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from lexicon._base.arrays import Floats

ENCODERS = ("sentence-transformers/all-MiniLM-L6-v2", "sentence-transformers/all-mpnet-base-v2")
_BATCH = 256


def _encode(name: str, texts: Sequence[str]) -> Floats:
    encoder = AutoModel.from_pretrained(name).eval()
    subwords = AutoTokenizer.from_pretrained(name)(list(texts))["input_ids"]
    lengths = np.array([len(ids) for ids in subwords])
    vectors = np.empty((len(texts), encoder.config.hidden_size), np.float32)
    fast_bfloat16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    with torch.no_grad(), torch.autocast("cpu", enabled=fast_bfloat16):
        for length in np.unique(lengths):
            alike = np.flatnonzero(lengths == length)
            for batch in np.split(alike, range(_BATCH, len(alike), _BATCH)):
                states = encoder(torch.tensor([subwords[i] for i in batch])).last_hidden_state
                vectors[batch] = states.float().mean(dim=1).numpy()
    return vectors


def _cached(name: str, texts: Sequence[str], cache: Path) -> Floats:
    path, known = cache / f"{name.replace('/', '--')}.npz", {}
    if path.exists():
        stored = np.load(path)
        lines = stored["texts"].tobytes().decode().split("\n")
        known = dict(zip(lines, stored["vectors"], strict=True))
    if new := [text for text in dict.fromkeys(texts) if text not in known]:
        known |= zip(new, _encode(name, new).astype(np.float16), strict=True)
        cache.mkdir(parents=True, exist_ok=True)
        spelled = np.frombuffer("\n".join(known).encode(), np.uint8)
        np.savez(path, texts=spelled, vectors=np.array(list(known.values())))
    return np.array([known[text] for text in texts], np.float32)


def encode(
    texts: Sequence[str], encoders: Sequence[str] = ENCODERS, cache: Path | None = None
) -> Floats:
    """Each text alone through each encoder, mean pooled; the encoders' vectors side by side."""
    parts = (_cached(name, texts, cache) if cache else _encode(name, texts) for name in encoders)
    return np.hstack([part / np.linalg.norm(part, axis=1, keepdims=True) for part in parts])


def main_components(centred: Floats, count: int) -> Floats:
    return np.asarray(centred @ np.linalg.eigh(centred.T @ centred).eigenvectors[:, -count:])
