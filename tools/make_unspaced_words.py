"""Pack ICU's word lists for the segmenter: python tools/make_unspaced_words.py FOLDER

The folder holds cjdict.txt and thaidict.txt, as in ICU's source/data/brkitr/dictionaries. Stored
models and dictionaries hold the tokens that these lists give, so they stay those of ICU 78.
"""

import sys
import zlib
from collections import Counter
from pathlib import Path

import numpy as np

from lexicon._model.segmenters import WORD_LISTS

_NO_WORD = 255  # As in csrc/words/word_trie.h.


def costs_of_words(folder: Path) -> dict[str, int]:
    """Thai words have no costs."""
    texts = ((folder / name).read_text("utf-8-sig") for name in ("cjdict.txt", "thaidict.txt"))
    rows = (line.partition("#")[0].split() for text in texts for line in text.splitlines())
    return {row[0]: int(row[1]) if row[1:] else 0 for row in rows if row}


if __name__ == "__main__":
    costs = costs_of_words(Path(sys.argv[1]))
    prefixes = {word[:end] for word in costs for end in range(1, len(word) + 1)}
    nodes = sorted(prefixes, key=lambda prefix: (len(prefix), prefix))
    children = Counter(node[:-1] for node in nodes)
    letters, counts = np.array([(ord(node[-1]), children[node]) for node in nodes]).T
    own_costs = [costs.get(node, _NO_WORD) for node in nodes]
    # High and low bytes pack smaller apart.
    planes = np.array([*divmod(letters, 256), *divmod(counts, 256), own_costs], np.uint8)
    WORD_LISTS.write_bytes(zlib.compress(planes.tobytes(), 9))
