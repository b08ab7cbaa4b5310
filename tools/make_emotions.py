"""Make the packaged emotions: python tools/make_emotions.py DATA

docs/model-card.md describes the data and the recipe. It prints the AUCs on texts that were held
out.
"""

import argparse
import gzip
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from cues.network import Example, Network, Texts, fit, serialised, two_layers
from english.grammar import Grammar
from torch import nn

import lexicon
from lexicon._base.significance import auc
from lexicon._engines.packaged import packaged
from lexicon._grouping.categories.emotions import PATH
from lexicon._grouping.categories.frame import EMOTIONS
from lexicon._statements.clauses import Clauses
from lexicon._statements.cues import word_features
from lexicon._terms.opinions.people import group_words

WORDNET = Path("/usr/share/wordnet")  # Debian's wordnet-base.
_EPOCHS, _HELD_OUT, _WRITTEN, _RATE = 6, 20, 14_000, 0.45
_PLAIN_WORDS = 4000
_NOUNS_FOR_PEOPLE = "18"  # WordNet's file of them.
# How far GoEmotions' finer labels are one of the six. Its own grouping takes a question for
# surprise.
_FINE: dict[str, dict[str, float]] = {
    "anger": {"anger": 1, "annoyance": 0.8, "disapproval": 0.25, "disgust": 0.3},
    "disgust": {"disgust": 1, "anger": 0.15, "annoyance": 0.1},
    "fear": {"fear": 1, "nervousness": 1},
    "joy": dict.fromkeys(["joy", "excitement", "relief", "pride"], 1.0)
    | {"amusement": 0.8, "love": 0.8, "admiration": 0.55, "gratitude": 0.5, "optimism": 0.4},
    "sadness": {"sadness": 1, "grief": 1, "disappointment": 0.8, "remorse": 0.5},
    "surprise": {"surprise": 1, "realization": 0.4, "confusion": 0.25, "curiosity": 0.15},
}


def _real(path: Path) -> Iterator[Example]:
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as file:
        for line in [*file][1:]:
            names, text = line.rstrip("\n").split("\t")
            shares = _FINE if "27" in path.name else {name: {name: 1.0} for name in EMOTIONS}
            yield text, [max(shares[e].get(n, 0) for n in names.split("|")) for e in EMOTIONS]


def _written() -> Iterator[Example]:
    grammar, rng = Grammar(0, Path(__file__).parent / "cues/emotions.txt"), random.Random(0)
    frames = {
        "feel word": 1,
        "when event": 1,
        "word": 1,
        "thing": 1,
        "denied word": 0,
        "fact": 0,
    }
    for _ in range(_WRITTEN):
        emotion, (frame, has_it) = (
            rng.choice(EMOTIONS),
            rng.choices([*frames.items()], [3, 6, 1, 2, 3, 3])[0],
        )
        sections = (
            f"{emotion}_{s}" if s in ("word", "event", "thing") else s for s in frame.split()
        )
        words = [grammar.draw(section).text for section in sections]
        if frame == "thing" and rng.random() < 0.7:
            has_it = rng.random() < 0.7
            words.insert(
                0, rng.choice(["it was", "this is"] if has_it else ["it wasn't", "not", "no"])
            )
        if rng.random() < 0.25:
            words.insert(rng.choice([0, len(words)]), f", {grammar.draw('fact').text} ,")
        yield " ".join(words), [float(has_it and name == emotion) for name in EMOTIONS]


def _plain_words() -> Iterator[Example]:
    """A word of no side has no emotion by itself. A dictionary's terms are scored alone."""
    words = [
        word
        for word in packaged("en", "native", "cpu").file.card.vocabulary[:30_000]
        if word.isalpha()
    ]
    plain = [
        w
        for w, each in zip(words, lexicon.score(words, language="en"), strict=True)
        if abs(each.score or 0) < 1.2
    ]
    return ((word, [0.0] * len(EMOTIONS)) for word in random.Random(0).sample(plain, _PLAIN_WORDS))


def trained(texts: Texts) -> Network:
    # The weights make a half a fair cut-off for the rare emotions too.
    network, loss = (
        Network(texts),
        nn.BCEWithLogitsLoss(pos_weight=(_RATE / texts.labels.mean(0)) ** 0.65),
    )
    fit(
        network,
        lambda rows: loss(network(texts, rows), texts.labels[rows]),
        len(texts.labels),
        _EPOCHS,
    )
    return network


def people_probe() -> nn.Sequential:
    """It tells a word whose commonest sense in WordNet is a person."""
    senses = (line.split() for line in (WORDNET / "cntlist.rev").read_text().splitlines())
    uses: dict[str, tuple[int, bool]] = {}
    for key, _, count in senses:
        word, _, rest = key.partition("%")
        uses[word] = max(uses.get(word, (0, False)), (int(count), rest[2:4] == _NOUNS_FOR_PEOPLE))
    files = {line[:8]: line[9:11] for line in (WORDNET / "data.noun").read_text().splitlines()}
    for kind in ("adj", "verb", "noun"):
        for word, *cells in map(
            str.split, (WORDNET / f"index.{kind}").read_text().splitlines()[29:]
        ):
            is_person = kind == "noun" and files[cells[-int(cells[1])]] == _NOUNS_FOR_PEOPLE
            uses.setdefault(word, (0, is_person))
    labels = {word: is_person for word, (_, is_person) in uses.items() if word.isalpha()}
    labels = {f"{word}s": is_person for word, is_person in labels.items()} | labels
    model = packaged("en", "native", "cpu")
    words = [word for word in model.file.card.vocabulary[:60_000] if word in labels]
    text = Clauses.of(words, model, False)
    features = torch.tensor(
        word_features(text.words.vectors)[text.words.places[text.batch.offsets[:-1]]]
    )
    probe, targets = (
        two_layers(features.shape[1], 1, 0.1),
        torch.tensor([float(labels[w]) for w in words]),
    )
    loss = nn.BCEWithLogitsLoss(pos_weight=torch.tensor(3.0))
    fit(probe, lambda rows: loss(probe(features[rows])[:, 0], targets[rows]), len(words), 30)
    return probe


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--output", type=Path, default=PATH)
    given = parser.parse_args()
    torch.manual_seed(0)
    real = {
        name: [*_real(given.data / f"codes/emotions/train/{name}.tsv.gz")]
        for name in ("goemotions-27", "xed-en", "xed-fi")
    }
    # English is also read as foreign text is, so that what is learned holds for all languages.
    kept = [
        (e, name == "xed-fi" or i % 3 == 0)
        for name, own in real.items()
        for i, e in enumerate(own)
        if i % _HELD_OUT
    ]
    kept += [(example, i % 3 == 0) for i, example in enumerate([*_written(), *_plain_words()])]
    emotions = trained(
        Texts.of([e for e, _ in kept], np.array([way for _, way in kept]), group_words())
    )
    for name, own in real.items():
        held = Texts.of(own[::_HELD_OUT], np.full(len(own[::_HELD_OUT]), name == "xed-fi"))
        found = emotions(held, np.arange(len(held.labels))).detach().numpy()
        areas = [auc(a, b > 0.5) or 0 for a, b in zip(found.T, held.labels.numpy().T, strict=True)]
        print(f"{name}: mean AUC {np.mean(areas):.3f}")
    networks = {"words": emotions.words, "passages": emotions.passages, "people": people_probe()}
    given.output.write_bytes(serialised(networks, [*EMOTIONS]))
    print(f"Wrote {given.output}")
