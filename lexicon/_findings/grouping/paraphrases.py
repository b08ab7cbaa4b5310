"""Which wordings mean the same, and which are opposites: paraphrases.txt, parsed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from lexicon._model.tokenizer import PACKAGED

ConceptKind = Literal["scale", "quality", "event", "verdict", "unlisted"]


class Concept(NamedTuple):
    """What is said, apart from its side and its target."""

    name: str
    kind: ConceptKind


VERDICT, ABSENCE = Concept("verdict", "verdict"), Concept("absence", "quality")


class Paraphrase(NamedTuple):
    words: frozenset[str]  # Their stems.
    side: int  # That it asks for, or zero.
    needs_negation: bool
    concept: Concept
    negated: Concept
    is_plainest: bool
    usual_side: int  # Of a quality's half, or zero.


class Paraphrases(NamedTuple):
    by_word: dict[str, list[Paraphrase]]  # Under each of their stems.
    listed: dict[str, frozenset[str]]  # The words of the other kinds of line.
    alike: dict[str, str]  # From a noun's stem to its line's first.
    akin: dict[str, str]  # From a concept's name to its line's first.
    stems: dict[str, str]  # Of every word in the file.


def _lines() -> Iterator[tuple[str, str]]:
    text = Path(__file__).with_suffix(".txt").read_text("utf-8").replace("\n  ", " ")
    for line in text.splitlines():
        if line and not line.startswith("#"):
            kind, _, entries = line.partition(":")
            yield kind, entries


def _concepts(kind: ConceptKind, halves: list[list[str]]) -> list[tuple[Concept, Concept]]:
    """Of each half, plain and negated."""
    if kind == "scale":
        one, other = (Concept(half[0], kind) for half in halves)
        return [(one, other), (other, one)]
    concept = VERDICT if kind == "verdict" else Concept(halves[0][0], kind)
    return [(concept, concept)] * len(halves)


@cache
def paraphrases() -> Paraphrases:
    import Stemmer

    found, stemmer = Paraphrases(defaultdict(list), {}, {}, {}, {}), Stemmer.Stemmer("en")

    def stem(word: str) -> str:
        return found.stems.setdefault(word, stemmer.stemWord(word))

    for kind, entries in _lines():
        if kind == "alike":
            nouns = [*map(stem, entries.split())]
            found.alike.update(dict.fromkeys(nouns, nouns[0]))
        elif kind == "akin":
            found.akin.update(dict.fromkeys(entries.split(), entries.split()[0]))
        elif kind in ("scale", "quality", "event", "verdict"):
            halves = [half.split() for half in entries.split("|")]
            concepts = _concepts(kind, halves)  # type: ignore[arg-type]
            usual = (-1, 1) if kind in ("quality", "event") else (0, 0)
            for half, (plain, negated), own in zip(halves, concepts, usual, strict=False):
                for entry in half:
                    bare, side = entry.lstrip("+-"), entry.startswith("+") - entry.startswith("-")
                    words = frozenset(map(stem, bare.removeprefix("not_").split("_")))
                    needs_negation = bare.startswith("not_")
                    both = plain, plain if needs_negation else negated
                    each = Paraphrase(words, side, needs_negation, *both, entry == half[0], own)
                    for word in sorted(words):
                        found.by_word[word].append(each)
        else:
            found.listed[kind] = frozenset(entries.split())
            for word in entries.split():
                stem(word)
    return found._replace(by_word=dict(found.by_word))


def translations(language: str) -> dict[str, str]:
    """From a word, as the tokenizer spells it, to the English one that it stands for."""
    text = Path(__file__).with_name("translations.txt").read_text("utf-8")
    section = text.partition(f"\n[{language}]\n")[2].partition("\n\n")[0]
    found: dict[str, str] = {}
    for entry in filter(None, re.split("[;\n]", section)):
        english, _, written = entry.strip().partition(":")
        spelled = map(PACKAGED.words, written.split())
        found |= {words[0]: english for words in spelled if len(words) == 1}
    return found
