"""Texts that teach a statement's kind: people's codes, and model-labelled or written ones."""

import random
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from english.grammar import Grammar

from tagger import texts
from tagger.texts import COMPLAINT, KINDS, NONE, PRAISE, REQUEST, KindMark, Marking, Text

_LETTERS = dict(zip("ncrp", KINDS, strict=True))
SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_JOINTS = (", but ", " but ", ", ", " and ", ". ", ". ", ", although ", ", however ")
HELD_OUT, _LONGEST_CODED = 10, 300  # One text in this many; characters.
# Under "Cons", people also write "none" or "no problems so far", which is no complaint.
EMPTY_ANSWER = re.compile(
    r"^\W*(none|nothing|n/a)\b|\b(no|none|nothing|not|n't|havent)\b.*\b(problems?|complaints?|cons|"
    r"issues|far|yet|any|think of)\b",
    re.IGNORECASE,
)


def _whole(text: str, kinds: tuple[int, ...], weight: float = 1) -> Text:
    return Text(text, marking=Marking.KINDS, kinds=(KindMark((0, len(text)), kinds, weight),))


@cache
def sentences(data: Path) -> tuple[list[Text], list[Text]]:
    """The model-labelled sentences: those to train on, and those to choose on."""
    found = []
    for line in Path(__file__).with_name("kinds_labelled.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            rows = texts.rows(data / f"{line.strip('[]')}.tsv.gz")
        for number, place, letter in re.findall(r"(\d+)\.(\d+)([ncrp])", line):
            row, kind = rows[int(number)], _LETTERS[letter]
            # Where people coded the text, they decide whether it asks for something.
            asks = "request" in row["categories"] if "categories" in row else None
            if kind != {True: COMPLAINT, False: REQUEST, None: None}[asks]:
                own = [s for s in SENTENCE_END.split(row["text"]) if s.strip()][int(place)]
                found.append(_whole(own, (kind,)))
    return [text for i, text in enumerate(found) if i % HELD_OUT], found[::HELD_OUT]


def coded(data: Path, language: str, held_out: bool = False) -> Iterator[Text]:
    """App reviews. People said whether each holds a request, and not where."""
    for i, row in enumerate(texts.rows(data / f"codes/requests/train/apps-{language}.tsv.gz")):
        text, codes = row["text"], row["categories"]
        if (i % HELD_OUT == 0) != held_out or (len(text) > _LONGEST_CODED and not held_out):
            continue
        marks = [
            KindMark((0, len(text)), (kind,), weight, is_somewhere=True)
            for name, kind, weight in (("request", REQUEST, 8), ("complaint", COMPLAINT, 3))
            if name in codes
        ]
        if "request" not in codes:
            marks.append(KindMark((0, len(text)), (NONE, COMPLAINT, PRAISE), 0.7))
        yield Text(text, marking=Marking.KINDS, kinds=(*marks,))


def _pros_and_cons(data: Path, count: int, rng: random.Random) -> Iterator[Text]:
    for row in rng.sample(texts.rows(data / "general/pros_cons.tsv.gz"), count):
        if len(row["text"].split()) > 2 and not EMPTY_ANSWER.search(row["text"]):
            kinds = (PRAISE,) if row["label"] == "pos" else (COMPLAINT, REQUEST)
            yield _whole(row["text"], kinds, 0.4)


def _as_clause(text: str) -> str:
    return text[:1].lower() + text[1:].rstrip(".! ")


def joined(first: Text, second: Text, rng: random.Random) -> Text:
    """Two sentences as one, so that a kind is learned to end with its clause."""
    start = first.text.rstrip(".! ")
    head = start + rng.choice(_JOINTS)
    text = head + (second.text if head.endswith(". ") else _as_clause(second.text))
    marks = [
        mark._replace(span=(mark.span[0], min(mark.span[1], len(start)))) for mark in first.kinds
    ]
    marks += [m._replace(span=(m.span[0] + len(head), m.span[1] + len(head))) for m in second.kinds]
    return Text(text, marking=Marking.KINDS, kinds=(*marks,))


def written(data: Path, count: int, rng: random.Random, section: str) -> Iterator[Text]:
    here = Path(__file__).parent
    grammar = Grammar(rng.getrandbits(32), here / "marked.txt", here / "kinds.txt")
    short = [text for text in sentences(data)[0] if 12 < len(text.text) < 60]
    real = {
        slot: [_as_clause(text.text) for text in short if text.kinds[0].kinds == (kind,)]
        for slot, kind in (("GOOD", PRAISE), ("BAD", COMPLAINT))
    }

    def fill(slot: re.Match[str]) -> str:
        if slot[0] in real:
            return re.sub("[<>«»¦]", "", rng.choice(real[slot[0]]))
        return grammar.draw(slot[0].lower()).text

    for _ in range(count):
        drawn = re.sub("GOOD|BAD|PROBLEM|BLESSING", fill, grammar.draw(section).text)
        parts = [(_LETTERS[part[0].lower()], part[2:]) for part in drawn.split("¦")]
        text, start, marks = texts.unmarked("¦".join(part for _, part in parts)), 0, []
        for kind, part in parts:
            end = start + len(texts.unmarked(part).text)
            marks.append(KindMark((start, end), (kind,), 0.6))
            start = end
        if section == "unmarked_kinds":
            text = Text(text.text, marking=Marking.KINDS)
        own = text.text[:1].upper() + text.text[1:] if rng.random() < 0.7 else text.text
        yield text._replace(
            text=own + "." * (own[-1].isalpha() and rng.random() < 0.6), kinds=(*marks,)
        )


def lessons(
    data: Path, rng: random.Random, written_count: int, languages: tuple[str, ...]
) -> Iterator[Text]:
    real = sentences(data)[0]
    unmarked = [*written(data, written_count, rng, "unmarked_kinds")]
    yield from (
        *real,
        *real,
        *unmarked,
        *written(data, written_count * 2 // 3, rng, "marked_kinds"),
    )
    for _ in range(written_count // 3):
        first, second = (rng.choice(real if rng.random() < 0.75 else unmarked) for _ in range(2))
        yield joined(first, second, rng)
    yield from _pros_and_cons(data, written_count // 3, rng)
    for language in languages:
        yield from coded(data, language)
