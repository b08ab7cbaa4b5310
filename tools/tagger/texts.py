"""The tagger's training texts, with the opinions that are marked in them."""

import gzip
import json
import random
import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from english.grammar import Grammar

Span = tuple[int, int]  # In characters.
SIDES = {"neg": 0, "neu": 1, "pos": 2}
_MARKUP = re.compile(r"(«[+-]|»|<|>|¦)")
_HELD_OUT = 10  # One text in this many, of each source.
HELD_OUT_DOMAIN = "dmaste-office"
_LEFT_OUT = "memd-restaurant"  # Its terms are in doubt.
NONE, COMPLAINT, REQUEST, PRAISE = KINDS = range(4)  # As lexicon's `Kind`.


class Style(IntEnum):
    """The sources mark differently, and the teacher learns each one's way."""

    DMASTE, MEMD, OPENER, TARGETS = range(4)


class Marking(IntEnum):
    WHOLE = 0  # Every opinion, with its target.
    TARGETS = 1  # The targets and their sides alone.
    SOMEWHERE = 2  # Only that each `opinion` span holds one of that side; a neutral one, none.
    KINDS = 3  # Only the kinds of its statements.


class Triplet(NamedTuple):
    target: Span | None
    opinion: Span | None
    side: int


class KindMark(NamedTuple):
    span: Span
    kinds: tuple[int, ...]  # Its words are of one of these.
    weight: float = 1
    is_somewhere: bool = False  # That holds of one of its sentences, and maybe of no other.


class Text(NamedTuple):
    text: str
    triplets: tuple[Triplet, ...] = ()
    style: Style | None = None  # None suits every style.
    marking: Marking = Marking.WHOLE
    kinds: tuple[KindMark, ...] = ()


def rows(path: Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as file:
        header, *lines = (line.rstrip("\n").split("\t") for line in file)
    return [dict(zip(header, line, strict=True)) for line in lines]


def marked_texts(path: Path, style: Style, marking: Marking = Marking.WHOLE) -> list[Text]:
    def triplets(cell: str) -> Iterator[Triplet]:
        for mark in json.loads(cell):
            target, opinion = (mark[key] and tuple(mark[key]) for key in ("target", "opinion"))
            yield Triplet(target, opinion, SIDES[mark["polarity"]])

    return [Text(row["text"], (*triplets(row["triplets"]),), style, marking) for row in rows(path)]


def reviews(data: Path) -> tuple[dict[str, list[Text]], dict[str, list[Text]]]:
    """Those to train on and those to choose on, by source."""
    training, held_out = {}, {}
    for path in sorted((data / "opinions/train").glob("*.tsv.gz")):
        name = path.name.partition(".")[0]
        source = name.partition("-")[0].upper()
        if source in Style.__members__ and name != _LEFT_OUT:
            texts = marked_texts(path, Style[source])
            step = 1 if name == HELD_OUT_DOMAIN else _HELD_OUT
            held_out[name] = texts[::step]
            training[name] = [text for i, text in enumerate(texts) if i % step]
    return training, held_out


def coordinated(source: Sequence[Text], count: int, rng: random.Random) -> Iterator[Text]:
    """Real sentences in which one target is made a list of targets, which people seldom marked."""
    targets = [
        (text, span)
        for text in source
        for span in {t.target for t in text.triplets if t.target and t.opinion}
        if span[1] - span[0] < 20 and not text.text[span[0] :].lower().startswith("the ")
    ]
    short = [each for each in targets if len(each[0].text) < 120]
    for text, (start, end) in rng.sample(short, min(count, len(short))):
        others = [
            t.text[slice(*s)].lower() for t, s in rng.sample(targets, rng.choice((1, 1, 2, 3)))
        ]
        article = "the " * (text.text[:start].lower().endswith("the ") and rng.random() < 0.5)
        last = rng.choice((" and ", " and ", " and ", ", and ", " & ", " as well as "))
        added, spans = "", list[Span]()
        for other, joint in zip(others, [*[", "] * (len(others) - 1), last], strict=True):
            added += joint + article + other
            spans.append((end + len(added) - len(other), end + len(added)))

        def moved(span: Span | None, at: int = end, by: int = len(added)) -> Span | None:
            return span and (span[0] + by * (span[0] >= at), span[1] + by * (span[1] > at))

        triplets = [
            Triplet(target, moved(t.opinion), t.side)
            for t in text.triplets
            for target in (moved(t.target), *spans * (t.target == (start, end)))
        ]
        yield text._replace(text=text.text[:end] + added + text.text[end:], triplets=(*triplets,))


def faults(data: Path) -> Iterator[Text]:
    for row in rows(data / "opinions/issue-phrases.tsv.gz"):
        spans = (Triplet(None, (a, b), SIDES["neg"]) for a, b in json.loads(row["spans"]))
        yield Text(row["text"], (*spans,), None, Marking.SOMEWHERE)


def labelled(path: Path) -> Iterator[Text]:
    for row in rows(path):
        text = row["text"].replace("[NAME]", "@name")
        whole = Triplet(None, (0, len(text)), SIDES[row["label"]])
        yield Text(text, (whole,), None, Marking.SOMEWHERE)


def unmarked(written: str) -> Text:
    text, triplets, start, side = "", list[Triplet](), 0, 0
    targets, opinions = list[Span](), list[tuple[Span, int]]()
    for part in _MARKUP.split(written + "¦"):
        if part in ("<", "«+", "«-"):
            start, side = len(text), SIDES["pos" if part == "«+" else "neg"]
        elif part == ">":
            targets.append((start, len(text)))
        elif part == "»":
            opinions.append(((start, len(text)), side))
        elif part == "¦":
            aimed: list[Span | None] = [*targets] or [None]
            triplets += [Triplet(target, *each) for each in opinions for target in aimed]
            targets, opinions = [], []
        else:
            text += part
    return Text(text, (*triplets,))


def _senses() -> list[tuple[list[str], str, list[str]]]:
    """Adjectives, a side, and the things of which they have it."""
    found = []
    for line in Path(__file__).with_name("senses.txt").read_text("utf-8").splitlines():
        adjectives, _, things = line.partition(":") if line[0] != "#" else ("", "", "|")
        for side, listed in zip("+-", things.split("|"), strict=True):
            if listed.strip():
                found.append((adjectives.split(), side, listed.strip().split(", ")))
    return found


def written(count: int, seed: int, section: str = "marked") -> Iterator[Text]:
    grammar, rng = Grammar(seed, Path(__file__).with_name("marked.txt")), random.Random(seed)
    senses = _senses()
    weights = [len(things) for *_, things in senses]
    for _ in range(count):
        drawn = grammar.draw(section).text
        while "ADJECTIVE" in drawn:
            ((adjectives, side, things),) = rng.choices(senses, weights)
            thing = rng.choice(things)
            drawn = drawn.replace("«?", f"«{side}", 1).replace("THING", thing, 1)
            drawn = drawn.replace("ADJECTIVE", rng.choice(adjectives), 1)
        drawn = re.sub(r"\w+ <it>(?= (?:is|was|are|were|seem|felt))| ?<it>", " it", drawn).strip()
        text = unmarked(drawn)
        capital = text.text[:1].upper() + text.text[1:]
        yield text._replace(text=capital) if rng.random() < 0.6 else text
