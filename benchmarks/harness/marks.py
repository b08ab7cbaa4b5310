"""Opinions, evidence and dictionaries against the spans that people marked."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import mean
from typing import NamedTuple, Self

from harness.judging import Reader, Units

Span = tuple[int, int] | None
_AMBIGUOUS = """
    big bigger cheap cold dark dry fast hard heavy high hot huge large larger light long longer
    loose loud low old quiet short simple small smaller soft strong sweet thick thin tight tiny
    warm"""
_DEGREES = {"a", "bit", "is", "little", "quite", "really", "so", "very"}
_units = Reader().units


class Mark(NamedTuple):
    target: Span
    opinion: Span
    side: str


class Marked(NamedTuple):
    text: str
    marks: list[Mark]

    @classmethod
    def of(cls, row: Mapping[str, str]) -> Self:
        marks = [
            Mark._make(
                [*(each[key] and (*each[key],) for key in Mark._fields[:2]), each["polarity"]]
            )
            for each in json.loads(row["triplets"])
        ]
        return cls(row["text"], marks)

    @property
    def opinions(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.opinion]

    def words(self, span: Span) -> Units:
        return _units(self.text[slice(*span)]) if span else ()


def _shared(a: Span, b: Span) -> float:
    """Of the stretch that the two cover."""
    if a and b:
        return (min(a[1], b[1]) - max(a[0], b[0])) / (max(a[1], b[1]) - min(a[0], b[0]))
    return float(a == b)


def _f1(pairs: Iterable[tuple[Iterable[Mark], Iterable[Mark]]], least: float = 0.25) -> float:
    """Each of theirs can be found once."""
    found = every = 0
    for given, ours in pairs:
        left, tried = [*dict.fromkeys(given)], [*dict.fromkeys(ours)]
        every += len(left) + len(tried)
        for own in tried:
            fits = (
                m for m in left if m.side == own.side and min(map(_shared, m[:2], own[:2])) >= least
            )
            if match := next(fits, None):
                left.remove(match)
                found += 1
    return 2 * found / every


def target_f1(texts: Sequence[Marked], ours: Sequence[list[Mark]]) -> float:
    def aimed(marks: list[Mark]) -> list[Mark]:
        return [mark._replace(opinion=None) for mark in marks if mark.target]

    pairs = ((aimed(text.marks), aimed(own)) for text, own in zip(texts, ours, strict=True))
    return _f1(pair for pair in pairs if pair[0])


def opinion_figures(texts: Sequence[Marked], ours: Sequence[list[Mark]]) -> dict[str, float]:
    kept = [(text, own) for text, own in zip(texts, ours, strict=True) if text.opinions]
    right, ambiguous = defaultdict[str, list[float]](list), _AMBIGUOUS.split()
    for text, own in kept:
        for mark in text.opinions:
            *before, last = text.words(mark.opinion) or ("",)
            if (
                mark.side != "neu"
                and last in ambiguous
                and len(before) < 3
                and {*before} <= _DEGREES
            ):
                right[mark.side].append(
                    any(o.side == mark.side and _shared(o.opinion, mark.opinion) > 0 for o in own)
                )

    def f1(view: Callable[[Mark], Mark], least: float = 0.25) -> float:
        return _f1(((map(view, text.opinions), map(view, own)) for text, own in kept), least)

    return {
        "triplets": f1(lambda mark: mark),
        "exact": f1(lambda mark: mark, 1),
        "spans": f1(lambda mark: mark._replace(target=None)),
        "ambiguous": mean([*map(mean, right.values())] or [float("nan")]),
    }


def complaint_figures(texts: Sequence[Marked], ours: Sequence[list[Mark]]) -> dict[str, float]:
    true, covered, lengths = list[bool](), list[bool](), list[int]()
    for text, own in zip(texts, ours, strict=True):
        spans = {o.opinion for o in own if o.side == "neg" and o.opinion and text.opinions}
        theirs = [mark for mark in text.marks if mark.side == "neg"]
        true += (any(_shared(s, part) > 0 for m in theirs for part in m[:2]) for s in spans)
        covered += (any(_shared(s, m.opinion) > 0 for s in spans) for m in theirs if m.opinion)
        lengths += (len(text.text[slice(*span)].split()) for span in spans)
    return {"complaints": mean(true), "covered": mean(covered), "length": mean(lengths)}


def dictionary_figures(texts: Sequence[Marked], polar: Mapping[str, float]) -> dict[str, float]:
    """How many matches lie in an opinion of their side, and how many opinions they get right."""
    scores, counts = {_units(term): score for term, score in polar.items()}, Counter[str]()
    for text in texts:
        theirs = [
            ({*text.words(m.opinion)}, 1 if m.side == "pos" else -1)
            for m in text.opinions
            if m.side != "neu"
        ]
        words, matches = _units(text.text) * bool(theirs), []
        while words:
            term = next((words[:n] for n in (4, 3, 2) if words[:n] in scores), words[:1])
            matches += [({*term}, scores[term])] if scores.get(term) else []
            words = words[len(term) :]
        for held, score in matches:
            counts.update(
                matches=1, true=any(held & said and side * score > 0 for said, side in theirs)
            )
        for said, side in theirs:
            counts.update(opinions=1, found=side * sum(s for held, s in matches if held & said) > 0)
    precision, recall = counts["true"] / counts["matches"], counts["found"] / counts["opinions"]
    return {"precision": precision, "recall": recall, "f1": 2 / (1 / precision + 1 / recall)}
