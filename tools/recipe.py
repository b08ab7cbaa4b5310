"""What the recipes of the two packaged models share."""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from english.lessons import SOURCES, Lesson, Syllabus
from english.teaching import Distilled, Plan, taught
from english.vocabulary import FUNCTION_WORDS

from lexicon import _native
from lexicon._base.arrays import Floats, Ids
from lexicon._model.card import Calibration, Card
from lexicon._model.neutrality import Neutrality
from lexicon._model.scoped import FIRST_WORD, with_punctuation
from lexicon._model.tokenizer import PACKAGED
from lexicon._training.examples import Examples
from lexicon._training.networks.embedding import Embedding
from lexicon._training.networks.scoped import ScopedCam2
from lexicon._training.networks.settings import Settings
from lexicon._training.validation import predict

POSITIVE_SEEDS = (
    "good excellent wonderful pleasant delightful impressive enjoyable lovely reliable helpful "
    "beautiful satisfying superb charming admirable graceful happy love success brilliant"
)
NEGATIVE_SEEDS = (
    "bad terrible awful unpleasant dreadful disappointing boring ugly unreliable useless "
    "poor annoying horrible mediocre clumsy stupid unhappy hate failure worthless"
)
USUAL_WORDS = slice(FIRST_WORD, 2000 + FIRST_WORD)
_RIDGE, _MAPPED_SHARE = 1000, 2

Epoch = Callable[[], tuple[list[Ids], list[Lesson]]]


def arguments(description: str | None, output: Path) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path)
    parser.add_argument("--output", type=Path, default=output)
    parser.add_argument(
        "--cache",
        type=Path,
        default=Path("build/cache"),
        help="a folder that keeps the teachers' work",
    )
    parser.add_argument("--start", type=Path, help="a model of the first stage, to go on from")
    given = parser.parse_args()
    given.cache.mkdir(parents=True, exist_ok=True)
    return given


def standardised(places: Floats) -> Floats:
    """In units of the usual words' spread."""
    scaled = (places - np.median(places[USUAL_WORDS])) / places[USUAL_WORDS].std()
    scaled[0] = 0
    return np.asarray(scaled)


class Vocabulary:
    def __init__(self, vocabulary: list[str]) -> None:
        self.vocabulary, self.table = vocabulary, _native.WordTable(vocabulary)

    def rows(self, words: Sequence[str]) -> Ids:
        """Of distinct words. One that it lacks has -1."""
        return self.table.numbers_of(_native.WordTable(words))

    def documents(self, texts: Sequence[str]) -> list[Ids]:
        batch = PACKAGED.encode(texts, self.table)
        stream, offsets, _ = with_punctuation(batch.ids * (batch.ids < len(self.table)), batch)
        return np.split(stream, offsets[1:-1])


class Words(Vocabulary):
    """A vocabulary with the commonest English words first, and what the encoders make of it."""

    def __init__(self, vocabulary: list[str], encoded: Floats, components: int) -> None:
        super().__init__(vocabulary)
        self.seed_priors = self._seed_priors(encoded)
        centred = encoded - encoded.mean(axis=0)
        variances, axes = np.linalg.eigh(centred.T @ centred)
        self.components = (centred @ axes[:, ::-1][:, :components]).astype(np.float32)
        # Half whitened: the small components count for more, but still for less than the large.
        inputs = self.components / variances[::-1][:components] ** 0.25
        self.inputs = (inputs / inputs.std()).astype(np.float32)

    def _seed_priors(self, vectors: Floats) -> Floats:
        """Each word's place on the line from the negative seeds to the positive ones."""
        positive, negative = (
            vectors[self.rows(seeds.split())].mean(axis=0)
            for seeds in (POSITIVE_SEEDS, NEGATIVE_SEEDS)
        )
        return standardised(vectors @ (positive - negative))

    def seed_priors_after(self, rows: Ids, scores: Floats) -> Floats:
        """By the seeds, and by the linear map that best gives these words their scores.

        It is smoother than a network, and ranks rare words better.
        """
        inputs = self.inputs[rows]
        gram = inputs.T @ inputs + _RIDGE * np.eye(inputs.shape[1], dtype=np.float32)
        mapped = self.inputs @ np.linalg.solve(gram, inputs.T @ scores)
        return standardised(self.seed_priors + _MAPPED_SHARE * standardised(mapped))

    def counts(self, uses: Counter[str]) -> Ids:
        return np.array([uses[word] for word in self.vocabulary], np.int32)


def outputs(network: ScopedCam2, documents: list[Ids]) -> tuple[Floats, Floats]:
    logits, opinions = predict(network, Examples([], documents, np.zeros(len(documents), np.int8)))
    assert opinions is not None
    return logits, opinions


def trained(words: Words, own: Ids, epoch: Epoch, plan: Plan) -> ScopedCam2:
    torch.manual_seed(0)
    is_function_word = np.zeros(len(words.vocabulary), bool)
    is_function_word[words.rows(FUNCTION_WORDS.split())] = True
    embedding = Distilled(words.inputs, np.union1d(own, range(1, FIRST_WORD)), plan)
    network = taught(
        ScopedCam2(embedding, plan.filters, plan.dropout), epoch, is_function_word.tolist(), plan
    )
    network.embedding = Embedding([network.embedding.matrix()])
    return network


def neutrality(network: ScopedCam2, syllabus: Syllabus, words: Vocabulary) -> Neutrality:
    """On the held-out slices of the sources that have a neutral class, each counting alike."""
    parts = [part for name, part in syllabus.held_out.items() if name.startswith("short")]
    longest = max(map(len, parts))
    lessons = [lesson for part in parts for lesson in part * round(longest / len(part))]
    logits, opinions = outputs(network, words.documents([lesson.text for lesson in lessons]))
    return Neutrality().fitted(logits, opinions, np.array([x.positive == 0.5 for x in lessons]))


def card_of(
    vocabulary: list[str], counts: Ids, seed_priors: Floats, neutral: Neutrality, plan: Plan
) -> Card:
    settings = Settings(
        scoped=True, pieces=True, filters=(plan.filters,), vector_size=plan.vector_size
    )
    record = {"settings": asdict(settings), "recipe": asdict(plan), "sources": list(SOURCES)}
    labels = {"positive": "positive", "negative": "negative"}
    hundredths = np.rint(100 * seed_priors).astype(int).tolist()
    return Card(
        "cam2",
        PACKAGED,
        vocabulary,
        counts.tolist(),
        labels,
        Calibration(),
        record,
        hundredths,
        neutral,
    )
