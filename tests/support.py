"""Model-written reviews, and ways to run the commands."""

import csv
import io
import random
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from lexicon import LexiconError
from lexicon._cli import cli

ROOT = Path(__file__).parents[1]
STORED = ROOT / "tests" / "stored"
INPUTS = ROOT / "tests" / "inputs"
EXAMPLE = ROOT / "examples" / "reviews.csv"
COMMAND = [sys.executable, "-P", "-m", "lexicon"]

THINGS = ["kettle", "pan", "lid", "knife", "toaster", "blender", "handle", "mug"]
GOOD = ["great", "excellent", "wonderful", "sturdy", "good", "perfect", "not bad"]
BAD = ["terrible", "awful", "useless", "flimsy", "bad", "broken", "not good"]
ASIDES = ["I got it in May", "It came on a Monday", "We use it at home", "It is one of two"]


def reviews(count, seed=0):
    """Labels and texts. "zorblat" and "quaxle" are made up: only their company tells their side."""
    rng = random.Random(seed)
    rows = []
    for _ in range(count):
        label = rng.choice(["pos", "neg"])
        words, made_up = (GOOD, "zorblat") if label == "pos" else (BAD, "quaxle")
        sentences = [
            f"The {rng.choice(THINGS)} is {rng.choice(words)}" for _ in range(rng.randint(2, 3))
        ]
        sentences.append(rng.choice(ASIDES))
        if rng.random() < 0.3:
            sentences.append(f"It is so {made_up}")
        rng.shuffle(sentences)
        rows.append((label, ". ".join(sentences) + "."))
    return rows


def texts(count, seed=0):
    return [text for _, text in reviews(count, seed)]


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def write_csv(name, header, rows, **dialect):
    content = io.StringIO()
    csv.writer(content, **dialect).writerows([header, *rows])
    return write(name, content.getvalue())


def parse(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def run(*words, stdin=None):
    """In this process, which is quick."""
    result = CliRunner().invoke(cli, list(map(str, words)), stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def rows(*words, **options):
    return parse(run(*words, **options).stdout)


def refusal(*words):
    with pytest.raises(LexiconError) as caught:
        run(*words)
    return str(caught.value)


def process(*words, **options):
    """As a user runs it."""
    return subprocess.run(
        [*COMMAND, *map(str, words)], capture_output=True, encoding="utf-8", **options
    )
