"""Grouping like opinions about like targets. docs/method.md has the reasons."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexicon._findings.grouping.paraphrases import ABSENCE, VERDICT, Concept, paraphrases
from lexicon._findings.grouping.wordings import Statement, Wording, WordingReader
from lexicon._findings.grouping.words import Role, Word, Words
from lexicon._model.languages import ENGLISH
from lexicon._model.tokenizer import PACKAGED


@dataclass(frozen=True)
class GroupingSettings:
    like_targets: float = 0.62  # The least likeness of two nouns for one thing,
    like_opinions: float = 0.72  # and of two opinions that the paraphrases do not list,
    like_foreign_opinions: float = 0.86  # or more where meanings come from subwords.
    documents_for_each: int = 1200  # A finding needs one in so many documents, and at least three.
    dominant: float = 0.5  # A target with this share also takes the opinions that name none,
    dominant_of_any: float = 0.88  # or this share, if the opinion is one that suits any thing.
    general: float = 0.4  # With this share naming none, the opinion is a finding of its own,
    apart: float = 0.12  # and a target needs this share of it to stand apart,
    apart_of_corpus: float = 0.01  # and this share of all documents;
    of_a_scale: float = 0.35  # or this much of both, as "small" is another fault of each thing.
    outvoting: float = 3  # So many times more on the other side cast doubt on a plain adjective.


GROUPING = GroupingSettings()


class Used(NamedTuple):
    wording: Wording
    said: Statement
    documents: int


class Group(NamedTuple):
    uses: list[Used]  # The commonest first.
    takes_any_target: bool
    shows_target: bool


def _size(uses: list[Used]) -> int:
    return sum(each.documents for each in uses)


def _leaders(heads: list[Word], words: Words, least: float) -> list[int]:
    """For each, the first that it is like, or itself. They come with the commonest first."""
    meanings, alike = words.meanings([head.text for head in heads]), paraphrases().alike
    leaders, found, of_family = list[int](), list[int](), dict[str, int]()
    for i, head in enumerate(heads):
        family, likeness = alike.get(head.listed), meanings[leaders] @ meanings[i]
        if family:  # Two listed things are never one.
            likeness *= [heads[j].listed not in alike for j in leaders]
        if family in of_family:
            found.append(of_family[family])
        elif likeness.max(initial=0) >= least:
            found.append(leaders[int(np.argmax(likeness))])
        else:
            leaders.append(i)
            found.append(i)
        if family:
            of_family.setdefault(family, found[-1])
    return found


def _merged(
    parts: list[list[Used]], heads: list[Word], words: Words, least: float
) -> list[list[Used]]:
    groups = defaultdict[int, list[Used]](list)
    for part, leader in zip(parts, _leaders(heads, words, least) if parts else (), strict=True):
        groups[leader] += part
    return sorted(groups.values(), key=_size, reverse=True)


def _by_concept(uses: list[Used], words: Words) -> Iterator[list[Used]]:
    concepts, akin = defaultdict[tuple[int, Concept], list[Used]](list), paraphrases().akin
    for each in uses:
        side, concept, _ = each.said.key
        concepts[side, concept._replace(name=akin.get(concept.name, concept.name))].append(each)
    unlisted = defaultdict[tuple[int, bool], list[list[Used]]](list)
    for part in sorted(concepts.values(), key=_size, reverse=True):
        said = part[0].said
        # Vectors put opposite adjectives side by side, so only the paraphrases may join those.
        if said.concept.kind != "unlisted" or not said.head or said.head.is_adjective:
            yield part
        elif _size(part) > 1:
            unlisted[said.side, said.is_negated].append(part)
    least = GROUPING.like_opinions if words.language == ENGLISH else GROUPING.like_foreign_opinions
    for parts in unlisted.values():
        heads = [part[0].said.head for part in parts if part[0].said.head]
        yield from _merged(parts, heads, words, least)


def _by_target(uses: list[Used], words: Words, least: int, documents: int) -> Iterator[Group]:
    subjects = defaultdict[str, list[Used]](list)
    for each in uses:
        subjects[each.said.subject].append(each)
    first, bare = uses[0].said, subjects.pop("", [])
    parts = sorted(subjects.values(), key=_size, reverse=True)
    nouns = [part[0].said.noun for part in parts if part[0].said.noun]
    aimed = _merged(parts, nouns, words, GROUPING.like_targets)
    is_a_noun = first.concept.kind == "unlisted" and first.head and first.head.is_noun
    if first.concept in (VERDICT, ABSENCE) or first.concept.name in paraphrases().listed["aimed"]:
        yield from (Group(part, False, True) for part in aimed)
        return
    whole, with_target = _size(uses), _size(uses) - _size(bare)
    suits_any = first.concept.name in paraphrases().listed["general"]
    dominant = GROUPING.dominant_of_any if suits_any else GROUPING.dominant
    has_dominant = bool(aimed) and _size(aimed[0]) >= max(dominant * with_target, least)
    is_general = first.concept.kind == "event" or _size(bare) >= GROUPING.general * whole
    # A name that shows its target must not count other things: a lost day is no lost bag.
    shows_target = has_dominant and _size(aimed[0]) >= _size(bare) / 2
    if is_general and not shows_target and not (is_a_noun and _size(bare) < 2 * least):
        enough = max(GROUPING.apart * whole, GROUPING.apart_of_corpus * documents)
        enough = max(enough * (GROUPING.of_a_scale if first.concept.kind == "scale" else 1), least)
        apart = [part for part in aimed[has_dominant:] if _size(part) >= enough]
        rest = [each for part in aimed if part not in apart for each in part]
        general = defaultdict[Concept, list[Used]](list)
        for each in bare + rest:
            general[each.said.concept].append(each)
        yield from (Group(part, True, False) for part in general.values())
        aimed = apart
    elif has_dominant:
        aimed[0] += bare
    elif not is_a_noun:
        yield Group(bare, False, False)
    yield from (Group(part, False, True) for part in aimed)


def _with_doubts(uses: list[Used], words: Words) -> Iterator[Used]:
    """Where nearly all call a large lounge good, a complaint of "large" is mostly a slip of the
    tagger. One of "too large" is not."""
    sizes = Counter[tuple[int, Concept, str]]()
    for each in uses:
        sizes[each.said.key] += each.documents
    for each in uses:
        side, concept, subject = key = each.said.key
        is_outvoted = sizes[-side, concept, subject] > GROUPING.outvoting * sizes[key]
        if concept.kind == "scale" and is_outvoted and not each.said.is_negated:
            is_plain = all(
                words[w].role != Role.DEGREE for w in PACKAGED.words(each.wording.opinion)
            )
            each = each._replace(said=each.said._replace(is_at_odds=is_plain))
        yield each


def groups_of(counts: Mapping[Wording, int], documents: int, reader: WordingReader) -> list[Group]:
    """The largest first. `counts` has each wording's documents, of so many."""
    least = max(2 if documents < 200 else 3, documents // GROUPING.documents_for_each)

    def order(each: Used) -> tuple[int, Wording]:
        return -each.documents, each.wording

    uses = sorted(map(Used, counts, reader.read(counts), counts.values()), key=order)
    uses = [*_with_doubts(uses, reader.words)]
    groups = (
        group._replace(uses=sorted(group.uses, key=order))
        for part in _by_concept(uses, reader.words)
        if _size(part) >= least
        for group in _by_target(part, reader.words, least, documents)
    )
    found = [
        g
        for g in groups
        if _size([u for u in g.uses if not u.said.is_at_odds]) >= max(least, _size(g.uses) / 2)
    ]
    return sorted(found, key=lambda group: (-_size(group.uses), group.uses[0].wording))
