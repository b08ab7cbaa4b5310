"""Judging findings and categories against the codes that people gave the same texts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import mean

from harness.common import read_rows

Holders = dict[str, set[int]]  # The documents, from 1, of each code or finding.
MOST_FINDINGS = 80


def holders(pairs: Iterable[tuple[str, int]]) -> Holders:
    found = defaultdict[str, set[int]](set)
    for name, document in pairs:
        found[name].add(document)
    found.pop("", None)
    return found


def coded_texts(path: Path) -> tuple[list[str], Holders]:
    rows = read_rows(path)
    codes = ((name, n) for n, row in enumerate(rows, 1) for name in row["categories"].split("|"))
    return [row["text"] for row in rows], holders(codes)


def f1(one: set[int], other: set[int]) -> float:
    return 2 * len(one & other) / max(len(one) + len(other), 1)


def macro_f1(codes: Holders, found: Holders) -> float:
    return mean(f1(own, found.get(name, set())) for name, own in codes.items() if len(own) >= 10)


def largest(groups: Holders) -> list[set[int]]:
    return sorted(groups.values(), key=lambda each: (-len(each), sorted(each)))[:MOST_FINDINGS]


def match(codes: Holders, groups: Sequence[set[int]], size: int) -> float:
    """Each common code takes a group of its own, the best pair first. It is their weighted F1."""
    common = [own for own in codes.values() if len(own) >= max(5, size // 100)]
    pairs = [(len(a) * f1(a, b), i, k) for i, a in enumerate(common) for k, b in enumerate(groups)]
    total, used_codes, used_groups = 0.0, set(), set()
    for worth, code, group in sorted(pairs, reverse=True):
        if code not in used_codes and group not in used_groups:
            total += worth
            used_codes.add(code)
            used_groups.add(group)
    return total / sum(map(len, common))


def purity(codes: Holders, groups: Sequence[set[int]]) -> float:
    """Of the groups' documents, the share that have their group's commonest code."""
    return sum(max(len(own & g) for own in codes.values()) for g in groups) / sum(map(len, groups))


def common_terms(texts: Sequence[str], words: int) -> Holders:
    """The documents of each word or bigram, but for those of the commonest few words alone."""
    split = [re.findall(r"\w+", text.lower()) for text in texts]
    stop = {word for word, _ in Counter(w for own in split for w in sorted({*own})).most_common(15)}
    terms = (zip(own) if words == 1 else pairwise(own) for own in split)
    return holders(
        (" ".join(t), n) for n, own in enumerate(terms, 1) for t in own if not stop >= {*t}
    )
