"""Make the multilingual model: python tools/make_multilingual_model.py DATA_FOLDER

docs/model-card.md describes the data and the recipe. Make the statements' vectors first.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from english.lessons import Lesson, Syllabus
from english.teaching import Plan
from english.vocabulary import symbol_names, word_counts
from multilingual.homographs import homograph_words, with_homographs
from multilingual.phrasebook import Phrasebook
from multilingual.subwords import Subwords
from multilingual.switching import Language
from multilingual.translating import with_translations
from multilingual.words import ENCODER, form_of, spellings, word_lists
from recipe import (
    NEGATIVE_SEEDS,
    POSITIVE_SEEDS,
    USUAL_WORDS,
    Words,
    arguments,
    card_of,
    neutrality,
    trained,
)
from word_classes import word_classes
from word_encoding import encode

from lexicon import Model, score
from lexicon._base.arrays import Floats, Ids
from lexicon._model.card import PADDING
from lexicon._model.file import MULTILINGUAL_MODEL, ModelFile
from lexicon._model.scoped import PUNCTUATION_WORDS
from lexicon._model.vectors import CLASS_SCALE, MEANING_STEP
from lexicon._training.checkpoint import Checkpoint
from lexicon._training.networks.embedding import Embedding
from lexicon._training.networks.scoped import ScopedCam2
from lexicon._training.reopening import checkpoint_of
from lexicon.export._convert import write_model

PLAN = Plan(epochs=5, input_dropout=0.1, own_decay=2.0)
COMPONENTS, MEANING_SIZE = 256, 57
_FEWEST_ENGLISH_USES, _SEED_PRIOR_SCALE = 5, 1.2
_PHRASES_OF_A_LANGUAGE, _SWITCHED_SHARE = 1800, 0.7
_OWN_WORDS_OF_A_LANGUAGE = 150
_WHOLE_WORDS, _ALWAYS_WHOLE = 95_000, 1500  # The second, of each language.
_WIDELY_WRITTEN, _WORDS_IF_WIDELY_WRITTEN = "de es fr it nl pl pt ru tr", 30_000
_SHARE_OF_A_FUNCTION_WORD = 1e-4
_WORDS_OF_A_LANGUAGE = 300_000  # The text that the model's counts stand for.


def _english_scores(words: list[str]) -> tuple[list[str], Floats]:
    """What the English model, whose encoders know more, makes of each word alone."""
    model = Model(language="en")
    card = model._loaded.file.card
    seed_prior = dict(zip(card.vocabulary, card.seed_priors, strict=False))
    known = [word for word in words if word in seed_prior and word.isalpha()]
    alone = np.array([found.score or 0 for found in score(known, model=model)], np.float32)
    seed_priors = np.array([seed_prior[word] / 100 for word in known], np.float32)
    return known, (alone + seed_priors * np.abs(seed_priors) / (np.abs(seed_priors) + 1)) / 2


class Recipe:
    def __init__(self, data: Path, cache: Path | None, plan: Plan) -> None:
        self.syllabus, self.phrasebook, self.plan = Syllabus(data, seed=0), Phrasebook(0), plan
        self._rng, lists = np.random.default_rng(0), word_lists()
        longer = word_lists(_WORDS_IF_WIDELY_WRITTEN)
        lists |= {code: longer[code] for code in _WIDELY_WRITTEN.split()}
        english = word_counts([lesson.text for lesson in self.syllabus.epoch()])
        common = [word for word, uses in english.most_common() if uses >= _FEWEST_ENGLISH_USES]
        phrases = word_counts([lesson.text for lesson in self._phrases()])
        texts = {word: word for word in (PADDING, *PUNCTUATION_WORDS)} | spellings(
            lists, common, phrases
        )
        encoded = encode(list(texts.values()), [ENCODER], cache)
        self.words = Words(list(texts), with_translations(list(texts), encoded), COMPONENTS)

        self._languages, self._shares = [], np.zeros(len(texts))
        own: list[Ids] = [self.words.rows([*phrases]), self.words.rows([*symbol_names()])]
        whole: list[Ids] = [np.arange(USUAL_WORDS.stop, dtype=np.int32)]
        for code, listed in lists.items():
            by_form = {form_of(word) or PADDING: share for word, share in reversed(listed.items())}
            rows, shares = self.words.rows([*by_form]), np.array([*by_form.values()])
            order = np.argsort(-shares, kind="stable")
            order = order[rows[order] > 0]
            rows, shares = rows[order], shares[order]
            np.maximum.at(self._shares, rows, shares)
            self._languages.append(Language(code, rows, shares, self.words))
            own.append(rows[:_OWN_WORDS_OF_A_LANGUAGE])
            whole.append(rows[:_ALWAYS_WHOLE])
        self._own = np.setdiff1d(np.concatenate(own), [-1, 0]).astype(np.int32)
        self._whole = np.concatenate([*whole, self._own, self.words.rows(homograph_words())])
        self._taught, self._taught_scores = _english_scores(common)

    def _phrases(self) -> list[Lesson]:
        borrowed = {1: POSITIVE_SEEDS.split()[:16], -1: NEGATIVE_SEEDS.split()[:17]}
        return [
            Lesson.written(*self.phrasebook.draw(code, borrowed))
            for code in self.phrasebook.languages
            for _ in range(_PHRASES_OF_A_LANGUAGE)
        ]

    def _epoch(self) -> tuple[list[Ids], list[Lesson]]:
        alone = map(Lesson.written, self._taught, self._taught_scores.tolist())
        english, rng = [*self.syllabus.epoch(), *alone], self._rng
        lessons = english + self._phrases()
        documents = self.words.documents([lesson.text for lesson in lessons])
        for i in np.flatnonzero(rng.random(len(english)) < _SWITCHED_SHARE).tolist():
            language = self._languages[rng.integers(len(self._languages))]
            documents[i] = language.switched(documents[i], rng)
        order = rng.permutation(len(lessons)).tolist()
        return [documents[i] for i in order], [lessons[i] for i in order]

    def network(self) -> ScopedCam2:
        return trained(self.words, self._own, self._epoch, self.plan)

    def _alone(self, network: ScopedCam2, vectors: Floats) -> Floats:
        """Each word's logit as a document of its own."""
        network.embedding = Embedding([torch.from_numpy(vectors)])
        ids = torch.arange(len(vectors))[:, None]
        with torch.no_grad():
            parts = [
                network(part, torch.ones(len(part), dtype=torch.int64))
                for part in torch.split(ids, 20_000)
            ]
        return torch.cat(parts).numpy()

    def finished(self, network: ScopedCam2) -> Checkpoint:
        words, subwords = self.words, Subwords()
        neutral, vectors = (
            neutrality(network, self.syllabus, words),
            network.embedding.matrix().numpy(),
        )
        meanings = words.components[:, :MEANING_SIZE]
        rows = words.rows(self._taught)
        seed_priors = _SEED_PRIOR_SCALE * words.seed_priors_after(
            rows[rows > 0], self._taught_scores[rows > 0]
        )
        # In the fit, the network's vectors count for most.
        spread = 2 / vectors.std()
        targets = np.column_stack(
            [
                spread * vectors,
                seed_priors,
                CLASS_SCALE * word_classes(words, self._shares > _SHARE_OF_A_FUNCTION_WORD),
                0.7 * meanings / meanings.std(),
            ]
        )
        alone = self._alone(network, vectors)
        importance = (1 + np.abs(alone) / 2) * (1 + np.log1p(1e5 * self._shares) / 3)
        importance[self._own] /= 4  # They stay whole, and their quirks are not their subwords'.
        table = subwords.fit(
            words.vocabulary, targets.astype(np.float32), importance.astype(np.float32)
        )
        of_network, of_meanings = (
            table[:, : vectors.shape[1]] / spread,
            table[:, vectors.shape[1] :],
        )

        # The words that their subwords miss by most stay whole.
        missed = np.abs(
            self._alone(network, subwords.shares(words.vocabulary) @ of_network) - alone
        )
        need = missed * np.sqrt(self._shares + 1e-6)
        need[self._whole] = np.inf
        rows = np.sort(np.argsort(-need, kind="stable")[:_WHOLE_WORDS])
        network.embedding = Embedding([torch.from_numpy(vectors[rows])])
        counts = np.rint(_WORDS_OF_A_LANGUAGE * self._shares[rows]).astype(np.int32)
        vocabulary = [words.vocabulary[row] for row in rows.tolist()]
        card = card_of(vocabulary, counts, seed_priors[rows], neutral, self.plan)
        card.training["words_of_a_language"] = _WORDS_OF_A_LANGUAGE
        stored = np.rint(of_meanings / MEANING_STEP).clip(-127, 127).astype(np.int8)
        carried = subwords.carried() | {
            "pieces": torch.from_numpy(np.ascontiguousarray(of_network)),
            "pieces.meanings": torch.from_numpy(stored),
        }
        return replace(Checkpoint.of(network, card), carried=carried)


if __name__ == "__main__":
    given = arguments(__doc__, MULTILINGUAL_MODEL)
    if given.start:
        first = checkpoint_of(ModelFile.load(given.start))
    else:
        recipe = Recipe(given.data, given.cache, PLAN)
        first = recipe.finished(recipe.network())
    write_model(with_homographs(first), given.output, "int8")
    print(f"Wrote {given.output}")
