"""Make the model that reads a survey's questions: python tools/make_questions.py

It learns from the model-written questions in cues/questions.txt, with common words strewn in.
"""

import random
from collections.abc import Iterator
from itertools import compress, pairwise
from pathlib import Path

import numpy as np
import torch
from cues.network import Example, Network, Texts, fit, serialised
from english.grammar import Grammar
from torch import Tensor, nn
from torch.nn import functional
from wordfreq import top_n_list

import lexicon
from lexicon._base.arrays import Integers, offsets_of
from lexicon._statements.questions import BUCKETS, CLASSES, PATH, buckets_of, spelled

_NAMES: list[str] = [name or "closed" for name in CLASSES]
# The draws from a section, by the end of its name. Other languages have fewer.
_DRAWS = {"en": 4000, "e2": 1500, "de": 900, "fr": 900, "es": 900, "zh": 800}
_FEWER, _EPOCHS, _BARE_WORDS = 300, 8, 2500
_HELD_OUT = Path(__file__).parents[1] / "benchmarks/sentences/questions.tsv"


def _words_by_side(language: str, count: int) -> dict[int, list[str]]:
    """Common words of praise, of complaint, and of neither, as a scoring model reads each alone."""
    words = [word for word in top_n_list(language, count) if word.isalpha()][150:]
    scores = [each.score or 0 for each in lexicon.score(words, language=language)]
    sides = np.where(np.abs(scores) > 2, np.sign(scores), np.where(np.abs(scores) < 0.5, 0, 2))
    return {side: [*compress(words, sides == side)] for side in (1, -1, 0)}


def _drawn() -> Iterator[tuple[str, str, str]]:
    """Each question, its class and its language. Words of no side are strewn in, since what a
    question is about tells nothing of what it asks for."""
    grammar, rng = Grammar(0, Path(__file__).parent / "cues/questions.txt"), random.Random(0)
    words = {
        code: _words_by_side(code, 12_000)
        for code in ("en", "de", "fr", "es", "zh", "ru", "pt", "it")
    }
    for section in [*grammar.sections]:
        name, _, language = section.partition("_")
        code = {"e2": "en", "d2": "de", "f2": "fr", "s2": "es", "z2": "zh"}.get(language, language)
        for _ in range(
            _DRAWS.get(language, _FEWER) * (name in (*_NAMES, "polar") and len(language) == 2)
        ):
            parts, own, kind = (
                spelled(grammar.draw(section).text).split(),
                words.get(code) or rng.choice([*words.values()]),
                name,
            )
            if name == "polar":
                kind, side = rng.choice([("likes", 1), ("dislikes", -1)])
                parts.insert(
                    rng.randint(max(len(parts) // 2, 1), len(parts)), rng.choice(own[side])
                )
            for word in rng.sample(
                own[0], rng.choice([0, 1, 2, 3]) * (len(parts) > 2 or code == "zh")
            ):
                parts.insert(rng.randint(1, len(parts)), word)
            yield " ".join(parts), kind, code
    for code in rng.choices([*words], [7, *[1] * (len(words) - 1)], k=_BARE_WORDS):
        yield " ".join(rng.sample(words[code][0], rng.choice([1, 1, 2]))), "closed", code


def _written() -> Iterator[tuple[Example, bool]]:
    """English is also read as foreign text is, so that what is learned holds for all languages."""
    lines, rng = _HELD_OUT.read_text("utf-8").splitlines(), random.Random(1)
    judged = {line.split("\t")[2].lower().strip("¿?？ .。") for line in lines}
    for text, name, language in _drawn():
        if text not in judged:
            example = text + rng.choice(["?", "?", ""]), [float(name == each) for each in _NAMES]
            yield example, language != "en" or rng.random() < 0.3


if __name__ == "__main__":
    torch.manual_seed(0)
    examples, ways = zip(*_written(), strict=True)
    texts = Texts.of([*examples], np.array(ways))
    words = [texts.text.words.spelled[i] for i in texts.text.words.places.tolist()]
    buckets = [buckets_of(words[a:b]) for a, b in pairwise(texts.text.batch.offsets.tolist())]
    network, table = Network(texts), nn.EmbeddingBag(BUCKETS, len(CLASSES), mode="sum")
    nn.init.zeros_(table.weight)

    def loss_of(rows: Integers) -> Tensor:
        """Each part must also do alone, so that the vectors serve for words that were never
        written."""
        own = [buckets[row] for row in rows.tolist()]
        listed = 3 * table(
            torch.tensor(np.concatenate(own)), torch.tensor(offsets_of([*map(len, own)])[:-1])
        )
        read = network(texts, rows)
        return torch.stack(
            [
                functional.cross_entropy(x, texts.labels[rows], label_smoothing=0.01)
                for x in (read, listed)
            ]
        ).sum()

    fit(nn.ModuleList([network, table]), loss_of, len(texts.labels), _EPOCHS)
    with torch.no_grad():  # Their sum would be too sure, as they read the same words.
        for parameter in network.passages[-1].parameters():
            parameter.mul_(0.7)
    weights = (0.7 * 3 * table.weight).detach().numpy()
    PATH.write_bytes(
        serialised({"words": network.words, "passages": network.passages}, _NAMES, buckets=weights)
    )
    print(f"Wrote {PATH}")
