"""Users' word2vec, GloVe and fastText files."""

import struct
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from gensim.models import KeyedVectors
from gensim.models.fasttext import FastTextKeyedVectors

from lexicon._base.arrays import Floats
from lexicon._base.errors import LexiconError
from lexicon._corpus.input.source import open_source

_FASTTEXT_MAGIC = struct.pack("<i", 793712314)
_BLOCK = 1 << 24


def _unpack(file: BinaryIO, layout: str) -> tuple[Any, ...]:
    return struct.unpack(layout, file.read(struct.calcsize(layout)))


def _word(file: BinaryIO, end: bytes) -> str:
    letters = bytearray()
    while (letter := file.read(1)) != end:
        if not letter:
            raise EOFError
        letters += letter
    return letters.decode(errors="replace").lstrip("\n")


def _floats(file: BinaryIO, rows: int, size: int) -> Floats:
    """In blocks, so that a wrong size costs no memory."""
    content, wanted = bytearray(), 4 * rows * size
    while block := file.read(min(wanted - len(content), _BLOCK)):
        content += block
    return np.frombuffer(content, "<f4").reshape(rows, size)


def _fasttext(file: BinaryIO) -> KeyedVectors:
    """Gensim reads no supervised model. Only the input vectors matter here."""
    _, _, size, *_, buckets, shortest, longest, _, _ = _unpack(file, "<14id")
    entries, count, _, _, pruned = _unpack(file, "<3i2q")
    words = []
    for _ in range(entries):
        words.append(_word(file, b"\0"))
        _unpack(file, "<qb")
    if pruned > 0 or _unpack(file, "<?")[0]:
        raise ValueError("quantised")
    matrix = _floats(file, *_unpack(file, "<2q"))
    if not (longest and buckets) or len(set(words[:count])) < count:
        return _keyed(zip(words[:count], matrix, strict=False))
    vectors = FastTextKeyedVectors(size, shortest, longest, buckets)
    vectors.index_to_key = words[:count]
    vectors.key_to_index = {word: i for i, word in enumerate(vectors.index_to_key)}
    vectors.vectors_vocab, vectors.vectors_ngrams = (
        matrix[:count],
        matrix[count:].reshape(buckets, size),
    )
    vectors.recalc_char_ngram_buckets()
    vectors.adjust_vectors()
    return vectors


def _keyed(rows: Iterator[tuple[str, Floats]]) -> KeyedVectors:
    firsts: dict[str, Floats] = {}
    for word, vector in rows:
        firsts.setdefault(word, vector)
    matrix = np.stack(list(firsts.values()))
    if not matrix.size:
        raise ValueError("no vectors")
    vectors = KeyedVectors(matrix.shape[1])
    vectors.add_vectors(list(firsts), matrix)
    return vectors


def _text_rows(lines: Iterator[bytes], size: int) -> Iterator[tuple[str, Floats]]:
    """Some of GloVe's words have spaces in them."""
    for line in filter(bytes.strip, lines):
        word, *numbers = line.strip().rsplit(maxsplit=size)
        yield word.decode(errors="replace"), np.array(numbers, np.float32).reshape(size)


def _word2vec_or_glove(file: BinaryIO, second_line: bytes) -> KeyedVectors:
    first = file.readline(1 << 20).removeprefix(b"\xef\xbb\xbf")
    header = first.split()
    if not (len(header) == 2 and all(part.isdigit() for part in header)):
        return _keyed(_text_rows(chain([first], file), len(header) - 1))
    count, size = map(int, header)
    numbers = second_line.split()[1:]
    if len(numbers) == size and all(number.isascii() for number in numbers):
        return _keyed(_text_rows(file, size))
    return _keyed((_word(file, b" "), _floats(file, 1, size)[0]) for _ in range(count))


def read_vector_file(path: Path) -> KeyedVectors:
    with open_source(path) as source:
        head = source.stream()
        first_line, second_line = head.readline(1 << 20), head.readline(1 << 20)
        try:
            if first_line.startswith(_FASTTEXT_MAGIC):
                return _fasttext(source.stream())
            return _word2vec_or_glove(source.stream(), second_line)
        except (ValueError, EOFError, OverflowError, struct.error) as error:
            raise LexiconError(
                f"{path} holds no word vectors, or is damaged; give a word2vec (text or binary), "
                "GloVe or fastText (.vec or .bin, not .ftz) file"
            ) from error
