"""Users' word2vec, GloVe and fastText files."""

import gzip
import struct
from pathlib import Path

from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors

from lexicon._errors import LexiconError, naming_file

_FASTTEXT_MAGIC = struct.pack("<i", 793712314)


def read_vector_file(path: Path) -> KeyedVectors:
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with naming_file("read", path), opener(path, "rb") as file:
            first_line, second_line = file.readline(1 << 20), file.readline(1 << 20)
        # An absolute path, because gensim would fetch a name that looks like a URL.
        name = str(path.resolve())
        if first_line.startswith(_FASTTEXT_MAGIC):
            return load_facebook_vectors(name)
        header = first_line.split()
        has_header = len(header) == 2 and all(part.isdigit() for part in header)
        is_binary = has_header and not _is_text_row(second_line, int(header[1]))
        vectors = KeyedVectors.load_word2vec_format(
            name, binary=is_binary, no_header=not has_header, unicode_errors="replace"
        )
        if not vectors.vectors.size:
            raise ValueError("no vectors")
        return vectors
    except (ValueError, EOFError, TypeError, AssertionError, struct.error, MemoryError) as error:
        raise LexiconError(
            f"{path} holds no word vectors, or is damaged; give a word2vec (text or binary), GloVe "
            "or fastText (.vec or .bin) file"
        ) from error


def _is_text_row(line: bytes, size: int) -> bool:
    numbers = line.split()[1:]
    return len(numbers) == size and all(number.isascii() for number in numbers)
