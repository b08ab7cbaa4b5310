"""Pack ICU's word lists for the segmenter: python tools/make_unspaced_words.py FOLDER

The folder holds cjdict.txt and thaidict.txt, as in ICU's source/data/brkitr/dictionaries. Stored
models and dictionaries hold the tokens that these lists give, so they stay those of ICU 78.
"""

import math
import sys
import zlib
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np

from lexicon._model.segmenters import WORD_LISTS

_NO_WORD = 255  # As in csrc/words/word_trie.h.


def costs_of_words(path: Path) -> dict[str, int]:
    """Thai words have no costs."""
    rows = (line.partition("#")[0].split() for line in path.read_text("utf-8-sig").splitlines())
    return {row[0]: int(row[1]) if row[1:] else 0 for row in rows if row}


def may_be_chosen(word: str, costs: dict[str, int]) -> bool:
    """Not if its parts cost less."""
    least = [0.0]
    for end in range(1, len(word) + 1):
        ways = (least[start] + costs.get(word[start:end], math.inf) for start in range(end))
        least.append(min(least[-1] + _NO_WORD, *ways))
    return least[-1] == costs[word]


def packed(costs: dict[str, int]) -> bytes:
    """A trie, as `WordTrie` reads it."""
    prefixes = {word[:end] for word in costs for end in range(1, len(word) + 1)}
    uses = Counter(prefix[-1] for prefix in sorted(prefixes))
    ranks = {letter: rank for rank, (letter, _) in enumerate(uses.most_common())}
    nodes = sorted({*prefixes, *ranks}, key=lambda node: (len(node), [ranks[x] for x in node]))
    steps = [
        ranks[node[-1]] - ranks[last[-1]] * (node[:-1] == last[:-1])
        for last, node in pairwise(nodes[len(ranks) - 1 :])
    ]
    children = Counter(node[:-1] for node in nodes)
    letters, counts = np.array([[*map(ord, ranks), *steps], [children[node] for node in nodes]])
    own_costs = [costs.get(node, _NO_WORD) for node in nodes]
    # High and low bytes pack smaller apart.
    planes = np.array([*divmod(letters, 256), *divmod(counts, 256), own_costs], np.uint8)
    return zlib.compress(planes.tobytes(), 9)


if __name__ == "__main__":
    listed, thai = (costs_of_words(Path(sys.argv[1], f"{x}dict.txt")) for x in ("cj", "thai"))
    needed = {word: cost for word, cost in listed.items() if may_be_chosen(word, listed)}
    WORD_LISTS.write_bytes(packed(needed | thai))
