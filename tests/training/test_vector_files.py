import gzip
import struct
from pathlib import Path

import numpy as np
import pytest
from gensim.models import FastText
from gensim.models.fasttext import save_facebook_model
from support import texts, write

from lexicon._training.vector_files import read_vector_file


def test_fasttext_packed_or_not():
    model = FastText([text.split() for text in texts(30)], vector_size=4, bucket=50, epochs=1)
    save_facebook_model(model, "a.bin")
    for path in (Path("a.bin"), write("a.bin.gz", gzip.compress(Path("a.bin").read_bytes()))):
        for word in ("pan", "unheard"):
            assert read_vector_file(path)[word] == pytest.approx(model.wv[word], abs=1e-6)


def test_supervised_fasttext():
    arguments = struct.pack("<14id", 793712314, 12, 2, 5, 5, 1, 5, 1, 3, 3, 0, 0, 0, 100, 1e-4)
    entries = [(b"pan", 0), (b"lid", 0), (b"__label__pos", 1)]
    words = b"".join(word + struct.pack("<xqb", 1, kind) for word, kind in entries)
    matrix = struct.pack("<?2q", False, 2, 2) + np.arange(4, dtype="<f4").tobytes()
    content = arguments + struct.pack("<3i2q", 3, 2, 1, 9, -1) + words + matrix
    found = read_vector_file(write("a.bin", content))
    assert (found.index_to_key, found["lid"].tolist()) == (["pan", "lid"], [2, 3])


def test_glove_with_blank_lines_and_spaces_in_a_word():
    found = read_vector_file(write("a.txt", "pan 1 2\r\n. . . 3 4\n\n"))
    assert (found.index_to_key, found[". . ."].tolist()) == (["pan", ". . ."], [3, 4])
