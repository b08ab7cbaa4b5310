"""Damaged exports and lists end in a result or one line, in bounded memory and time."""

import os
import random
import subprocess
import sys
import warnings
import zipfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import pytest

INPUTS = Path(__file__).with_name("inputs")
ROUNDS = 3000 if os.environ.get("LEXICON_FUZZ") == "long" else 40
SUBWORDS = [
    b"",
    b"\0",
    b"\xff\xff\xff\x7f",
    b"99999999",
    b'"',
    b"[",
    b"{",
    b"\n",
    b"\t",
    b"%",
    b"*",
    b"ZZZ",
]


def damaged(content, rng):
    for _ in range(rng.randint(1, 3)):
        at, subword = rng.randrange(len(content) + 1), rng.choice([*SUBWORDS, rng.randbytes(2)])
        content = (
            content[:at] + subword + content[at + rng.choice([0, len(subword), len(subword), 40]) :]
        )
    return content


def damaged_inside(content, rng):
    """A checksum would stop damage from outside before it reached the reader."""
    archive = zipfile.ZipFile(BytesIO(content))
    names = [
        name for name in archive.namelist() if "sheet" in name or "content" in name or "csv" in name
    ]
    chosen = rng.choice(names)
    with zipfile.ZipFile(result := BytesIO(), "w") as copy:
        for name in archive.namelist():
            part = archive.read(name)
            copy.writestr(name, damaged(part, rng) if name == chosen else part)
    return result.getvalue()


def fuzz(folder):
    import resource

    import lexicon

    resource.setrlimit(resource.RLIMIT_DATA, (3 << 30,) * 2)
    warnings.simplefilter("ignore")
    for path in sorted(filter(Path.is_file, (INPUTS / folder).iterdir())):
        rng, content, copy = random.Random(path.name), path.read_bytes(), Path(path.name)
        for _ in range(ROUNDS):
            is_inside = content.startswith(b"PK") and rng.random() < 0.7
            copy.write_bytes((damaged_inside if is_inside else damaged)(content, rng))
            with suppress(lexicon.LexiconError):
                if folder == "lists":
                    lexicon.score(["a sturdy pan"], dictionary=copy)
                elif path.name.startswith("rating"):
                    column = content.decode().split()[0][7:] or "rating"
                    lexicon.evaluate(lexicon.Corpus(copy, label_column=column), dictionary={"a": 1})
                else:
                    lexicon.score(copy, dictionary={"a": 1})


@pytest.mark.parametrize("folder", ["corpora", "lists"])
def test_damaged_files(folder):
    result = subprocess.run(
        [sys.executable, __file__, folder], capture_output=True, text=True, timeout=5 * ROUNDS
    )
    assert (result.returncode, result.stderr) == (0, "")


if __name__ == "__main__":
    fuzz(sys.argv[1])
