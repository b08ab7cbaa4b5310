"""The teacher reads text that nobody has marked. What it makes of each word is kept."""

import pickle
import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from tagger import kinds, texts
from tagger.supervision import Passage, batches, passages, stretches, words_that_may_ask
from tagger.teacher import Teacher
from tagger.texts import KINDS, REQUEST, Style, Text

# Of these long texts, it reads only sentences that may wish, suppose, report or compare.
CUED_SOURCES = ("general/books", "general/dvd", "imdb/train")
_CUE = re.compile(
    r"\b(?:wish|would (?:be|have|like|love)|could (?:be|have|use)|should have|if|unless|used to"
    r"|no longer|until|unlike|than|instead|claim|suppos|heard|expect|promis|told|please|hop)",
    re.IGNORECASE,
)
# So many texts of each file, or all.
ENGLISH_SOURCES = {
    "unlabelled/patients": 8300,
    "unlabelled/complaints": 600,
    "unlabelled/arguments": 500,
    "codes/requests/train/apps-en": 3500,
    "general/pros_cons": 16_000,
    "opinions/train-targets/mams-restaurant": 4500,
    "opinions/train-targets/mabsa-phone-en": 2100,
    "opinions/issue-phrases": 3000,
    "short/train/sentfin": 4000,
    "short/train/goemotions": 5000,
    "short/train/senti4sd": 1500,
    "short/train/newsmtsc": 400,
    "general/mr": 800,
    **dict.fromkeys(CUED_SOURCES, 5000),
    "reviews": 12_000,  # The marked ones, whose marks tell little of kinds.
}
FOREIGN_SOURCES = {
    **{
        f"opinions/train-targets/mabsa-phone-{c}": 1000
        for c in ("ar", "de", "es", "hi", "ja", "ru", "tr", "zh", "fr", "ko")
    },
    "opinions/train/norec-no": 1200,
    "codes/requests/train/apps-fr": 3300,
}
# People ask for things in these, in any form. In the others the teacher finds too many requests.
_WITH_REQUESTS = (
    "unlabelled/patients",
    "codes/requests/train/apps-en",
    "codes/requests/train/apps-fr",
)
_BATCH_WORDS = 600


class Labelled(NamedTuple):
    passages: list[Passage]
    states: list[NDArray[np.float16]]  # Before the heads, so that any style can be read from them.


def _texts(data: Path, name: str) -> list[str]:
    if name == "reviews":
        return [text.text for source in texts.reviews(data)[0].values() for text in source]
    found = [row["text"].replace("[NAME]", "@name") for row in texts.rows(data / f"{name}.tsv.gz")]
    if name.startswith("codes"):
        return [text for i, text in enumerate(found) if i % kinds.HELD_OUT]
    if name not in CUED_SOURCES:
        return found
    sentences = (s for text in found for s in kinds.SENTENCE_END.split(text.replace("<br />", " ")))
    return [sentence for sentence in sentences if len(sentence) < 110 and _CUE.search(sentence)]


def source(data: Path, name: str) -> list[Text]:
    found, count = _texts(data, name), (ENGLISH_SOURCES | FOREIGN_SOURCES)[name]
    return [*map(Text, random.Random(0).sample(found, min(count, len(found))))]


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


def kept(cache: Path, data: Path, name: str, teacher: Teacher) -> Labelled:
    path = cache / f"{name.replace('/', '--')}.labelled"
    if not path.exists():
        path.write_bytes(pickle.dumps(labelled(teacher, source(data, name), name)))
    found: Labelled = pickle.loads(path.read_bytes())
    return found


def in_styles(
    teacher: Teacher, found: Labelled, styles: Sequence[Style]
) -> Iterator[NDArray[np.float16]]:
    """The teacher's chances for each passage."""
    for first in range(0, len(found.states), 64):
        states = [torch.from_numpy(each).float() for each in found.states[first : first + 64]]
        padded = torch.nn.utils.rnn.pad_sequence(states, batch_first=True)
        inside = torch.arange(padded.shape[1]) < torch.tensor([*map(len, states)])[:, None]
        with torch.no_grad():
            chances = teacher.chances(padded, inside, [*map(int, styles[first : first + 64])])
        rows = torch.cat(chances, -1).exp().half().numpy()
        yield from (row[: len(each)].copy() for row, each in zip(rows, states, strict=True))


def with_fewer_requests(
    name: str, passage: Passage, chances: NDArray[np.float16]
) -> NDArray[np.float16]:
    """What a request loses goes to no kind and to complaint, as the teacher weighs those two."""
    kind = chances[:, -len(KINDS) :].astype(np.float32)
    kept = kind[:, REQUEST] ** (0.5 if name in _WITH_REQUESTS else 2)
    if name in ENGLISH_SOURCES and name not in _WITH_REQUESTS:
        kept = np.where(words_that_may_ask(passage), kind[:, REQUEST], 0.05)
    lost, rest = kind[:, REQUEST] * (1 - kept), kind[:, :REQUEST] + [0.02, 0.01]
    kind[:, :REQUEST] += lost[:, None] * rest / rest.sum(axis=1, keepdims=True)
    kind[:, REQUEST] -= lost
    return np.hstack([chances[:, : -len(KINDS)], kind.astype(np.float16)])


def sentence_kinds(teacher: Teacher, found: Labelled) -> Iterator[tuple[str, NDArray[np.float32]]]:
    """Each sentence, and the mean of its words' chances of each kind."""
    styles = [Style.DMASTE] * len(found.passages)
    for passage, chances in zip(found.passages, in_styles(teacher, found, styles), strict=True):
        for words in stretches(passage, ".!?", at_but=False):
            own = passage._replace(tokens=passage.tokens[words[0] : words[-1] + 1])
            yield own.text, chances[words, -len(KINDS) :].mean(axis=0, dtype=np.float32)
