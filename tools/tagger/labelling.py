"""The teacher reads text that nobody has marked. What it makes of each word is kept."""

import pickle
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from tqdm import tqdm

from tagger import texts
from tagger.supervision import Passage, batches, passages
from tagger.teacher import Teacher
from tagger.texts import Text

# So many texts of each file, or all.
ENGLISH_SOURCES = {
    "general/pros_cons": 16_000,
    "opinions/train-targets/mams-restaurant": 5300,
    "opinions/train-targets/mabsa-phone-en": 2100,
    "opinions/issue-phrases": 3000,
    "short/train/sentfin": 6000,
    "short/train/goemotions": 6000,
    "short/train/senti4sd": 800,
    "short/train/newsmtsc": 600,
    "general/mr": 1000,
    "general/books": 900,
    "general/dvd": 500,
}
FOREIGN_SOURCES = {
    **{
        f"opinions/train-targets/mabsa-phone-{c}": 1400
        for c in ("ar", "de", "es", "hi", "ja", "ru", "tr", "zh", "fr", "ko")
    },
    "opinions/train/norec-no": 1500,
}
_BATCH_WORDS = 600


class Labelled(NamedTuple):
    passages: list[Passage]
    states: list[NDArray[np.float16]]  # Before the heads, so that any style can be read from them.


def sources(data: Path) -> Iterator[tuple[str, list[Text]]]:
    for name, count in (ENGLISH_SOURCES | FOREIGN_SOURCES).items():
        rows = texts.rows(data / f"{name}.tsv.gz")
        drawn = random.Random(0).sample(rows, min(count, len(rows)))
        yield name, [Text(row["text"].replace("[NAME]", "@name")) for row in drawn]


def for_inference(teacher: Teacher) -> Teacher:
    """In eight bits it reads twice as fast."""
    teacher.encoder = torch.ao.quantization.quantize_dynamic(  # type: ignore[no-untyped-call]
        teacher.encoder, {nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
    )
    teacher.uses_bfloat16 = False
    return teacher.eval()


def labelled(teacher: Teacher, given: Sequence[Text], title: str = "") -> Labelled:
    cut = [each for text in given for each in passages(text)]
    found = Labelled([], [])
    steps = batches([len(each.tokens) for each in cut], _BATCH_WORDS, np.random.default_rng(0))
    with torch.no_grad():
        for chosen in tqdm(steps, title, mininterval=30):
            batch = [cut[i] for i in chosen]
            states = teacher.states(batch)[0].half().numpy()
            found.passages.extend(batch)
            found.states.extend(
                s[: len(p.tokens)].copy() for s, p in zip(states, batch, strict=True)
            )
    return found


def kept(cache: Path, name: str, teacher: Teacher, given: Sequence[Text]) -> Labelled:
    path = cache / f"{name.replace('/', '--')}.labelled"
    if not path.exists():
        path.write_bytes(pickle.dumps(labelled(teacher, given, name)))
    found: Labelled = pickle.loads(path.read_bytes())
    return found
