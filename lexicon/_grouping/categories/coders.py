"""Choosing and fitting the coder of a frame."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Numbers, Truths
from lexicon._base.errors import LexiconError, refusing_surrogates
from lexicon._base.progress import Progress
from lexicon._engines.loaded import LoadedModel
from lexicon._evaluation.accuracy import CategoryAccuracy, accuracies, macro_f1, weak_ones
from lexicon._grouping.categories.coded import Coded, coded_of
from lexicon._grouping.categories.described import DescribedCoder, frame_text
from lexicon._grouping.categories.emotions import EmotionCoder
from lexicon._grouping.categories.frame import Frame, frame_of
from lexicon._grouping.categories.given import CodedLike, FrameLike
from lexicon._grouping.categories.taught import Coder, TaughtCoder
from lexicon._model.languages import ALIASES
from lexicon._statements.clauses import Clauses
from lexicon._statements.tagging import packaged_reader

_SAMPLE_TEXTS, _SAMPLE_CHARACTERS, _CHARACTERS_OF_A_TEXT = 5000, 1_000_000, 1500
_FEWEST_CODED, _ACCURACIES_SHOWN = 5, 30


def sample_of_texts(parts: Iterable[Sequence[str]]) -> list[str]:
    """The distinct texts with the lowest hashes, so that their order does not matter."""
    kept: dict[int, str] = {}
    limit = np.iinfo(np.uint64).max
    for texts in parts:
        with refusing_surrogates():
            hashes = _native.text_hashes(texts)
        rows = np.flatnonzero(hashes <= limit).tolist()
        kept |= {int(hashes[i]): texts[i][:_CHARACTERS_OF_A_TEXT] for i in rows}
        if len(kept) > 2 * _SAMPLE_TEXTS:
            kept = dict(sorted(kept.items())[:_SAMPLE_TEXTS])
            limit = max(kept)
    found = [kept[key] for key in sorted(kept)[:_SAMPLE_TEXTS]]
    return found[: np.searchsorted(np.cumsum([*map(len, found)]), _SAMPLE_CHARACTERS)]


def _language(coded: Coded, text: Clauses) -> str:
    if text.is_foreign.mean() < 0.5:
        return "en"
    import py3langid

    code: str = py3langid.classify(" ".join(sample_of_texts([coded.texts])[:200]))[0]
    return ALIASES.get(code, code)


class Fitted(NamedTuple):
    names: list[str]
    coder: Coder
    left_out: Truths | None = None  # The coded texts' categories, each found without that text.

    def logits(self, text: Clauses) -> Numbers:
        """Rounded, so that a document's result does not depend on those beside it."""
        return np.where(text.is_read[:, None], self.coder.logits(text).round(3), -np.inf)


class Scheme(NamedTuple):
    """A frame, and any texts that were coded by it."""

    frame: Frame
    coded: Coded | None
    model: LoadedModel

    @classmethod
    def of(
        cls,
        categories: FrameLike,
        coded: CodedLike | None,
        model: LoadedModel,
        encoding: str | None,
    ) -> Self:
        frame = frame_of(categories, encoding)
        texts = None if coded is None else coded_of(coded, frame, encoding)
        if texts and len(texts.texts) < _FEWEST_CODED:
            raise LexiconError(
                f"{texts.source} has too few texts to learn from; code fifty or more"
            )
        scheme = cls(frame, texts, packaged_reader(model))
        scheme._check_readable()
        return scheme

    @property
    def paths(self) -> list[Path]:
        return self.frame.paths + (self.coded.paths if self.coded else [])

    @property
    def needs_sample(self) -> bool:
        """With coded texts the corpus has no say, so that any other is coded in the same way."""
        return not (self.coded or self.frame.is_emotions)

    def _check_readable(self) -> None:
        is_told = frame_text(self.frame, self.model)[0].has_known_word()
        if self.coded:
            is_told |= self.coded.codes.any(axis=0)
        for number in np.flatnonzero(~is_told)[:1].tolist():
            raise LexiconError(
                f"{self.frame.source} has the "
                f"category {self.frame.names[number][:40]!r}, which is no "
                "word in any language that we read; give it a description or examples"
            )

    def fitted(self, sample: Sequence[str], progress: Progress) -> Fitted:
        frame, coded = self.frame, self.coded
        text = Clauses.of(coded.texts if coded else sample, self.model)
        prior = EmotionCoder() if frame.is_emotions else DescribedCoder.of(frame, text, not coded)
        if not coded:
            return Fitted(frame.names, prior)
        coder, logits = TaughtCoder.of(prior, text, coded.codes, _language(coded, text))
        said = (logits > 0) & text.is_read[:, None]
        _tell(accuracies(frame.names, said, coded.codes), len(said), progress)
        return Fitted(frame.names, coder, said)


def _tell(found: dict[str, CategoryAccuracy], count: int, progress: Progress) -> None:
    progress.note(f"Cross-validated on {count:,} coded texts, macro F1 is {macro_f1(found):.2f}.")
    for name, each in [*found.items()][:_ACCURACIES_SHOWN]:
        progress.note(f"  {name}: {each._summary()}")
    if len(found) > _ACCURACIES_SHOWN:
        progress.note(f"  `lexicon evaluate` lists all {len(found):,} categories.")
    if weak := weak_ones(found):
        progress.note(weak)
