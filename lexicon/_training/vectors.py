"""The starting word vectors of each variant."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from gensim.models import FastText, KeyedVectors, Word2Vec
from gensim.models.callbacks import CallbackAny2Vec

from lexicon import _native
from lexicon._base.arrays import Floats
from lexicon._base.errors import LexiconError
from lexicon._base.progress import Advance, Progress
from lexicon._model.card import PADDING
from lexicon._model.tokenizer import Tokenizer
from lexicon._training.examples import Examples
from lexicon._training.networks.settings import CHANNELS, Settings
from lexicon._training.vector_files import read_vector_file

_WINDOW = 3
_GLOVE_EPOCHS = 25
# Pooling picks the largest values, which at the start would be those of the loudest noise.
_RANDOM_LENGTH = {"cam2": 1.0, "dcnn": 0.2}
_LONGEST_SENTENCE = 10_000  # gensim ignores words past this.


class _Sentences:
    def __init__(self, examples: Examples) -> None:
        self.words = np.array(examples.words, object)
        self.documents = examples.documents

    def __iter__(self) -> Iterator[list[str]]:
        for document in self.documents:
            for start in range(0, len(document), _LONGEST_SENTENCE):
                subword = document[start : start + _LONGEST_SENTENCE]
                yield self.words[subword[subword > 0]].tolist()


class _EpochCounter(CallbackAny2Vec):  # type: ignore[misc]
    def __init__(self, advance: Advance) -> None:
        self.advance = advance

    def on_epoch_end(self, _: object) -> None:
        self.advance(1)


def skip_gram(kind: str, examples: Examples, settings: Settings, progress: Progress) -> Floats:
    tokens = int(examples.lengths().sum())
    epochs = int(np.clip(10_000_000 // tokens, 5, 30))  # Small corpora need more passes.
    # FastText's own two million buckets would take 0.8 GB.
    options = {"bucket": min(8 * len(examples.words), 500_000)} if kind == "FastText" else {}
    with progress.bar(kind, epochs, "epoch") as advance:
        model = (FastText if kind == "FastText" else Word2Vec)(
            _Sentences(examples),
            vector_size=settings.vector_size,
            sg=1,
            window=_WINDOW,
            min_count=1,
            epochs=epochs,
            seed=settings.seed,
            workers=1,  # More would make the result differ from run to run.
            callbacks=[_EpochCounter(advance)],
            **options,
        )
    return _rows_for(examples.words, model.wv, {})


def _glove(examples: Examples, settings: Settings, threads: int, progress: Progress) -> Floats:
    offsets = np.concatenate([[0], examples.lengths().cumsum()])
    glove = _native.Glove(
        np.concatenate(examples.documents),
        offsets,
        len(examples.words),
        _WINDOW,
        settings.vector_size,
        settings.seed,
        threads,
    )
    with progress.bar("GloVe", _GLOVE_EPOCHS, "epoch") as advance:
        for _ in range(_GLOVE_EPOCHS):
            glove.epoch(threads)
            advance(1)
    return glove.vectors()


def _rows_for(words: Sequence[str], vectors: KeyedVectors, spellings: dict[str, str]) -> Floats:
    rows = np.zeros((len(words), vectors.vector_size), np.float32)
    for row, word in zip(rows[1:], words[1:], strict=True):
        if (spelling := spellings.get(word, word)) in vectors:
            row[:] = vectors[spelling]
    return rows


def _spellings(vectors: KeyedVectors, tokenizer: Tokenizer) -> dict[str, str]:
    """For each of our tokens, the file's own word for it: the same, or else its first like it."""
    spellings: dict[str, str] = {}
    for key in filter(None, vectors.index_to_key):
        tokens = tokenizer.tokens(key)
        if len(tokens) == 1 and tokens[0].end - tokens[0].start == len(key):
            word = tokens[0].word
            spellings[word] = key if key == word else spellings.get(word, key)
    return spellings


def standardised(rows: Floats) -> Floats:
    """Centred, with a mean square length of one, so that one learning rate suits any source."""
    known = np.count_nonzero(rows, axis=1) > 0
    known[0] = False
    centred = np.where(known[:, None], rows - rows[known].mean(axis=0), 0)
    length = max(np.sqrt(np.square(centred).sum() / known.sum()), 1e-9)
    return np.asarray(centred / length, np.float32)


def starting_vectors(
    examples: Examples,
    files: Sequence[Path],
    tokenizer: Tokenizer,
    settings: Settings,
    threads: int,
    progress: Progress,
) -> tuple[list[str], list[Floats]]:
    """The vocabulary, and a matrix for each channel. `files` stand in for the sources in order."""
    kinds = CHANNELS[settings.variant]
    sources = list(dict.fromkeys(kinds))
    if len(files) > len(sources):
        raise LexiconError(f"`variant={settings.variant!r}` takes at most {len(sources)} `vectors`")
    given = [(v := read_vector_file(path), _spellings(v, tokenizer)) for path in files]
    words = examples.commonest_words(settings.min_count)
    if not words:
        raise LexiconError(
            f"no word occurs {settings.min_count} times; give more documents, or lower `min_count`"
        )
    for path, (vectors, spellings) in zip(files, given, strict=True):
        found = sum(spellings.get(word, word) in vectors for word in words)
        if not found or not np.isfinite(vectors.vectors).all():
            raise LexiconError(f"{path} has no usable vectors for these words; check its language")
        progress.note(f"{path} has vectors for {found:,} of {len(words):,} words")
    if given and settings.variant == "static":
        # Frozen vectors serve as well for words that training never meets.
        vectors, spellings = given[0]
        words = [
            *dict.fromkeys([*(w for w in words if spellings.get(w, w) in vectors), *spellings])
        ]
    vocabulary = [PADDING, *examples.punctuation, *words[: settings.vocabulary_size]]
    examples = examples.with_vocabulary(vocabulary)

    matrices = {
        kind: standardised(_rows_for(vocabulary, *file))
        for kind, file in zip(sources, given, strict=False)
    }
    for kind in sources[len(given) :]:
        if kind == "random":
            shape = (len(vocabulary), settings.vector_size)
            rows = np.random.default_rng(settings.seed).standard_normal(shape, np.float32)
        elif kind == "GloVe":
            rows = _glove(examples, settings, threads, progress)
        else:
            rows = skip_gram(kind, examples, settings, progress)
        matrices[kind] = standardised(rows)
        if kind == "random":
            matrices[kind] *= _RANDOM_LENGTH[settings.architecture]
    return vocabulary, [matrices[kind].copy() for kind in kinds]
