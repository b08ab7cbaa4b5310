"""Make the default English model: python tools/make_default_model.py DATA_FOLDER

docs/model-card.md describes the data and the recipe.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from english.foreignness import foreignness
from english.lessons import Lesson, Syllabus
from english.teaching import Plan
from english.vocabulary import descriptions, word_counts
from recipe import Words, arguments, card_of, neutrality, outputs, trained
from refining import refined
from word_classes import word_classes
from word_encoding import encode

from lexicon._base.arrays import Ids
from lexicon._model.file import DEFAULT_MODEL, ModelFile
from lexicon._model.scoped import FIRST_WORD
from lexicon._model.tokenizer import PACKAGED
from lexicon._training.checkpoint import Checkpoint
from lexicon._training.networks.scoped import ScopedCam2
from lexicon._training.subwords import Spelling, with_subwords
from lexicon.export._convert import convert, write_model

# In this frame the encoders take "returned" as a customer means it.
FRAME = "customer reviews say: {}"
COMPONENTS, MEANING_SIZE = 512, 128
_COMMON_WORDS = 15_000
_USES_FOR_OWN_VECTOR, _USES_OF_A_FUNCTION_WORD = 20, 1000


class Recipe:
    def __init__(self, data: Path, cache: Path | None, plan: Plan) -> None:
        self.syllabus, self.plan = Syllabus(data, seed=0), plan
        real = word_counts([each.text for part in self.syllabus.real.values() for each in part])
        written = word_counts([lesson.text for lesson in self.syllabus.written()])
        texts = descriptions(real, written)
        encoded = encode([FRAME.format(text) for text in texts.values()], cache=cache)
        self.words = Words(list(texts), encoded, COMPONENTS)
        self.real, self.written = self.words.counts(real), self.words.counts(written)
        self.real[0] = real.total() - self.real.sum()

    def _epoch(self) -> tuple[list[Ids], list[Lesson]]:
        lessons = self.syllabus.epoch()
        return self.words.documents([lesson.text for lesson in lessons]), lessons

    def network(self) -> ScopedCam2:
        is_common = (self.real >= _USES_FOR_OWN_VECTOR) | (self.written > 2)
        own = np.flatnonzero(is_common)[1:].astype(np.int32)
        return trained(self.words, own, self._epoch, self.plan)

    def _meanings(self) -> torch.Tensor:
        kept = self.words.components[:, :MEANING_SIZE].copy()
        kept[:FIRST_WORD] = 0
        peaks = np.abs(kept).max(axis=1, keepdims=True).clip(1e-9)
        return torch.from_numpy(np.rint(127 * kept / peaks).astype(np.int8))

    def _joined_tags(self) -> list[Spelling]:
        """Hashtags in lower case, such as #nothappy, get a plain word's vector of their side."""
        good, bad = self.words.rows(("great", "bad")).tolist()
        tags = (self.syllabus.grammar.draw("joined") for _ in range(30_000))
        return [("".join(PACKAGED.words(text)), good if v > 0 else bad, 1.0) for text, v in tags]

    def finished(self, network: ScopedCam2) -> Checkpoint:
        words, neutral = self.words, neutrality(network, self.syllabus, self.words)
        alone, common = (
            outputs(network, words.documents(words.vocabulary))[0],
            np.arange(FIRST_WORD, _COMMON_WORDS, dtype=np.int32),
        )
        seed_priors = words.seed_priors_after(common, alone[common])
        card = card_of(words.vocabulary, self.real, seed_priors, neutral, self.plan)
        carried = {"meanings": self._meanings(), **foreignness(words.vocabulary)}
        percentages = np.rint(
            100 * word_classes(words, self.real > _USES_OF_A_FUNCTION_WORD)
        ).astype(np.int8)
        carried["word_classes"] = torch.from_numpy(percentages)
        checkpoint = replace(Checkpoint.of(network, card), carried=carried)
        # Misspellings matter most for the words that are both common and polar.
        weights = 0.5 + np.log10(self.real + self.written + 1) * (0.3 + np.abs(alone) ** 1.5)
        return with_subwords(checkpoint, weights, self._joined_tags())


if __name__ == "__main__":
    given = arguments(__doc__, DEFAULT_MODEL)
    if given.start:
        first = ModelFile.load(given.start)
    else:
        recipe = Recipe(given.data, given.cache, Plan())
        first = convert(recipe.finished(recipe.network()), "int8").model
    write_model(refined(first, given.data, given.cache), given.output, "int8")
    print(f"Wrote {given.output}")
