"""The English model's second stage: it goes on learning, with text that it got backwards."""

from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import torch
from english.lessons import Lesson, Syllabus, teachers_sentences
from english.teaching import Plan, Refined, taught
from english.vocabulary import FUNCTION_WORDS, word_counts
from recipe import Vocabulary, neutrality
from tagger.teacher import kept_teacher

from lexicon._base.arrays import Ids
from lexicon._model.file import ModelFile
from lexicon._model.scoped import FIRST_WORD
from lexicon._training.checkpoint import Checkpoint
from lexicon._training.networks.embedding import Embedding
from lexicon._training.networks.scoped import ScopedCam2
from lexicon._training.reopening import checkpoint_of

PLAN = Plan(epochs=3, learning_rate=0.002, own_decay=0.5, decay=0.0, retention=0.5)
_USES_FOR_OWN_VECTOR, _WRITTEN_USES = 40, 5
_ROMANISED_WEIGHT = -10  # Such words keep a text with the English model, which alone learns them.


def refined(model: ModelFile, data: Path, cache: Path, plan: Plan = PLAN) -> Checkpoint:
    syllabus = Syllabus(data, seed=1)
    syllabus.refine(data, teachers_sentences(data, cache, kept_teacher(data, cache)))
    written = word_counts([lesson.text for lesson in syllabus.written()])
    start = checkpoint_of(model, [w for w, uses in written.most_common() if uses >= _WRITTEN_USES])
    words, network = Vocabulary(start.card.vocabulary), start.network()
    assert isinstance(network, ScopedCam2)
    added = len(words.vocabulary) - len(model.vocabulary)

    meanings = np.pad(model.tensors["meanings"].astype(np.float32), ((0, added), (0, 0)))
    meanings /= meanings.std(axis=1, keepdims=True).clip(1e-6)
    is_own = np.array(start.card.frequencies) >= _USES_FOR_OWN_VECTOR
    is_own |= np.array([written[word] >= _WRITTEN_USES for word in words.vocabulary])
    own = np.union1d(np.flatnonzero(is_own[1:]) + 1, range(1, FIRST_WORD))
    torch.manual_seed(0)
    network.embedding = Refined(network.embedding.matrix().numpy(), meanings, own, plan)
    network.dropout.p = plan.dropout

    def epoch() -> tuple[list[Ids], list[Lesson]]:
        lessons = syllabus.epoch()
        return words.documents([lesson.text for lesson in lessons]), lessons

    is_function_word = np.isin(range(len(meanings)), words.rows(FUNCTION_WORDS.split()))
    earlier = start.network().eval()
    assert isinstance(earlier, ScopedCam2)
    network = taught(network, epoch, is_function_word.tolist(), plan, earlier)
    network.embedding = Embedding([network.embedding.matrix()])

    romanised = word_counts([syllabus.grammar.draw("romanised").text for _ in range(5000)])
    weights, rows = np.pad(model.tensors["foreign.weights"], (0, added)), words.rows([*romanised])
    weights[rows[rows > 0]] = np.minimum(
        weights[rows[rows > 0]], _ROMANISED_WEIGHT * (rows[rows > 0] >= len(model.vocabulary))
    )
    foreign = {
        "foreign.weights": torch.from_numpy(weights),
        "foreign.hashes": torch.tensor(model.tensors["foreign.hashes"]),
    }
    training = start.card.training | {"refining": asdict(plan)}
    card = replace(start.card, neutrality=neutrality(network, syllabus, words), training=training)
    return replace(Checkpoint.of(network, card), carried=start.carried | foreign)
