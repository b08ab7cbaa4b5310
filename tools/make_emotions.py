"""Make the packaged emotions: python tools/make_emotions.py DATA

docs/model-card.md describes the data and the recipe. It prints the AUCs on texts that were held out.
"""

import argparse
import gzip
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from english.grammar import Grammar
from onnx import TensorProto
from torch import Tensor, nn
from torch.nn import functional

from lexicon._base.arrays import Floats, places_in
from lexicon._base.significance import auc
from lexicon._engines.packaged import packaged
from lexicon._grouping.categories.clauses import Clauses
from lexicon._grouping.categories.emotions import FORMAT, PATH, Inputs, word_features
from lexicon._grouping.categories.frame import EMOTIONS
from lexicon._model.file import METADATA_KEY
from lexicon.export._graph import Graph

WORDNET = Path("/usr/share/wordnet")  # Debian's wordnet-base.
_CUES, _WIDTH, _EPOCHS, _BATCH, _HELD_OUT, _WRITTEN = 32, 128, 6, 256, 20, 14_000
_NOUNS_FOR_PEOPLE = "18"  # WordNet's file of them.
# How far GoEmotions' finer labels are one of the six. Its own grouping takes a question for surprise.
_FINE = {
    "anger": {"anger": 1, "annoyance": 0.8, "disapproval": 0.25, "disgust": 0.3},
    "disgust": {"disgust": 1, "anger": 0.15, "annoyance": 0.1},
    "fear": {"fear": 1, "nervousness": 1},
    "joy": dict.fromkeys(["joy", "excitement", "relief", "pride"], 1)
    | {"amusement": 0.8, "love": 0.8, "admiration": 0.55, "gratitude": 0.5, "optimism": 0.4},
    "sadness": {"sadness": 1, "grief": 1, "disappointment": 0.8, "remorse": 0.5},
    "surprise": {"surprise": 1, "realization": 0.4, "confusion": 0.25, "curiosity": 0.15},
}
Example = tuple[str, list[float]]


def _real(path: Path) -> Iterator[Example]:
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as file:
        for line in [*file][1:]:
            names, text = line.rstrip("\n").split("\t")
            shares = _FINE if "27" in path.name else {name: {name: 1.0} for name in EMOTIONS}
            yield text, [max(shares[e].get(n, 0) for n in names.split("|")) for e in EMOTIONS]


def _written() -> Iterator[Example]:
    grammar, rng = Grammar(0, Path(__file__).parent / "emotions/emotions.txt"), random.Random(0)
    frames = {
        "feel word": 1,
        "when event": 1,
        "word": 1,
        "thing": 1,
        "denied word": 0,
        "fact": 0,
    }
    for _ in range(_WRITTEN):
        emotion, (frame, has_it) = rng.choice(EMOTIONS), rng.choices([*frames.items()], [3, 6, 1, 2, 3, 3])[0]
        sections = (f"{emotion}_{s}" if s in ("word", "event", "thing") else s for s in frame.split())
        words = [grammar.draw(section).text for section in sections]
        if frame == "thing" and rng.random() < 0.7:
            has_it = rng.random() < 0.7
            words.insert(0, rng.choice(["it was", "this is"] if has_it else ["it wasn't", "not", "no"]))
        if rng.random() < 0.25:
            words.insert(rng.choice([0, len(words)]), f", {grammar.draw('fact').text} ,")
        yield " ".join(words), [float(has_it and name == emotion) for name in EMOTIONS]


class Texts(NamedTuple):
    words: Tensor
    places: Tensor
    is_negated: Tensor
    stretches: Tensor
    offsets: np.ndarray
    labels: Tensor

    @classmethod
    def of(cls, examples: list[Example], is_foreign: np.ndarray) -> "Texts":
        model = packaged(None, "native", "cpu")
        batch = model.tokenizer.encode([text for text, _ in examples], model.file.vocabulary)
        has_words = batch.lengths > 0
        text = Clauses(batch.where(has_words), model, is_foreign[has_words])
        words, is_negated, stretches = map(torch.tensor, Inputs.of(text, text.batch.offsets))
        labels = torch.tensor([own for _, own in examples])[has_words]
        places = torch.tensor(text.words.places).long()
        return cls(words, places, is_negated, stretches, text.batch.offsets, labels)


def _layers(inputs: int, outputs: int, dropout: float) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, _WIDTH), nn.ReLU(), nn.Dropout(dropout), nn.Linear(_WIDTH, outputs))


class Network(nn.Module):
    """As `emotions.logits_of` runs it."""

    def __init__(self, texts: Texts) -> None:
        super().__init__()
        self.words = _layers(texts.words.shape[1], _CUES, 0.15)
        self.passages = _layers(3 * _CUES + texts.stretches.shape[1], len(EMOTIONS), 0.3)

    def forward(self, texts: Texts, rows: np.ndarray) -> Tensor:
        lengths = torch.tensor(np.diff(texts.offsets)[rows])
        tokens = places_in(texts.offsets[rows], lengths.numpy())
        words = texts.words[texts.places[tokens]]
        cues = self.words(words + 0.12 * self.training * torch.randn_like(words)).relu()
        is_negated, owners = texts.is_negated[tokens, None], torch.repeat_interleave(lengths)

        def pooled(values: Tensor, how: str) -> Tensor:
            start = torch.zeros(len(rows), _CUES)
            return start.scatter_reduce(0, owners[:, None].expand_as(values), values, how)

        plain = cues * ~is_negated
        parts = pooled(plain, "amax"), pooled(plain, "sum") / lengths[:, None] ** 0.5, pooled(cues * is_negated, "amax")
        stretches = texts.stretches[rows] + 0.12 * self.training * torch.randn(len(rows), texts.stretches.shape[1])
        logits: Tensor = self.passages(torch.cat([*parts, stretches], 1))
        return logits


def trained(texts: Texts) -> Network:
    network, rng, count = Network(texts), np.random.default_rng(0), len(texts.labels)
    optimizer, steps = torch.optim.AdamW(network.parameters(), weight_decay=0.1), -(-count // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, total_steps=_EPOCHS * steps)
    # So that a half is a fair cut-off for the rare emotions too.
    weights = (0.3 / texts.labels.mean(0)).sqrt()
    for rows in (part for _ in range(_EPOCHS) for part in np.array_split(rng.permutation(count), steps)):
        optimizer.zero_grad()
        logits = network(texts, rows)
        torch.autograd.backward(functional.binary_cross_entropy_with_logits(logits, texts.labels[rows], pos_weight=weights))
        optimizer.step()
        schedule.step()
    return network.eval()


def people_probe() -> nn.Sequential:
    """It tells a word whose commonest sense in WordNet is a person."""
    senses = (line.split() for line in (WORDNET / "cntlist.rev").read_text().splitlines())
    uses: dict[str, tuple[int, bool]] = {}
    for key, _, count in senses:
        word, _, rest = key.partition("%")
        uses[word] = max(uses.get(word, (0, False)), (int(count), rest[2:4] == _NOUNS_FOR_PEOPLE))
    files = {line[:8]: line[9:11] for line in (WORDNET / "data.noun").read_text().splitlines()}
    for kind in ("adj", "verb", "noun"):
        for word, *cells in map(str.split, (WORDNET / f"index.{kind}").read_text().splitlines()[29:]):
            is_person = kind == "noun" and files[cells[-int(cells[1])]] == _NOUNS_FOR_PEOPLE
            uses.setdefault(word, (0, is_person))
    labels = {word: is_person for word, (_, is_person) in uses.items() if word.isalpha()}
    labels = {f"{word}s": is_person for word, is_person in labels.items()} | labels
    model = packaged("en", "native", "cpu")
    words = [word for word in model.file.card.vocabulary[:60_000] if word in labels]
    text = Clauses.of(words, model, False)
    features = torch.tensor(word_features(text.words.vectors)[text.words.places[text.batch.offsets[:-1]]])
    probe, targets = _layers(features.shape[1], 1, 0.1), torch.tensor([float(labels[w]) for w in words])
    optimizer = torch.optim.AdamW(probe.parameters(), 4e-3)
    for rows in (part for _ in range(25) for part in torch.randperm(len(words)).split(_BATCH)):
        optimizer.zero_grad()
        loss = functional.binary_cross_entropy_with_logits(probe(features[rows])[:, 0], targets[rows], pos_weight=torch.tensor(3.0))
        torch.autograd.backward(loss)
        optimizer.step()
    return probe


def serialised(parts: dict[str, nn.Sequential]) -> bytes:
    """As a graph, it has each of the three pairs of layers by itself."""
    tensors: dict[str, Floats] = {}
    for name, layers in parts.items():
        for number, layer in enumerate(each for each in layers if isinstance(each, nn.Linear)):
            tensors[f"{name}.{number}"] = layer.weight.detach().numpy().T.copy()
            tensors[f"{name}.{number}.bias"] = layer.bias.detach().numpy()
    node = Graph(tensors, takes_ids=False)
    for name in parts:
        node.input(f"{name}.in", TensorProto.FLOAT, [name, len(tensors[f"{name}.0"])])
        hidden = node("Relu", node("Gemm", f"{name}.in", f"{name}.0", f"{name}.0.bias"))
        result = node("Gemm", hidden, f"{name}.1", f"{name}.1.bias")
        node.output(f"{name}.out", result, [name, len(tensors[f"{name}.1.bias"])])
    card = json.dumps({"format": FORMAT, "emotions": EMOTIONS})
    return node.model("emotions", {METADATA_KEY: card}).SerializeToString()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--output", type=Path, default=PATH)
    given = parser.parse_args()
    torch.manual_seed(0)
    real = {name: [*_real(given.data / f"codes/emotions/train/{name}.tsv.gz")] for name in ("goemotions-27", "xed-en", "xed-fi")}
    # English is also read as foreign text is, so that what is learned holds for all languages.
    kept = [(e, name == "xed-fi" or i % 3 == 0) for name, own in real.items() for i, e in enumerate(own) if i % _HELD_OUT]
    kept += [(example, i % 3 == 0) for i, example in enumerate(_written())]
    emotions = trained(Texts.of([e for e, _ in kept], np.array([way for _, way in kept])))
    for name, own in real.items():
        held = Texts.of(own[::_HELD_OUT], np.full(len(own[::_HELD_OUT]), name == "xed-fi"))
        found = emotions(held, np.arange(len(held.labels))).detach().numpy()
        areas = [auc(a, b > 0.5) or 0 for a, b in zip(found.T, held.labels.numpy().T, strict=True)]
        print(f"{name}: mean AUC {np.mean(areas):.3f}")
    networks = {"words": emotions.words, "passages": emotions.passages, "people": people_probe()}
    given.output.write_bytes(serialised(networks))
    print(f"Wrote {given.output}")
