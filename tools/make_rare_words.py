"""List the English words that the packaged model lacks: python tools/make_rare_words.py

A bundle cannot make a word's vector from its letters, so it holds these words' ready made.
"""

import lzma
from pathlib import Path

from wordfreq import top_n_list

from lexicon._model.file import ModelFile

_COMMONEST = 220_000

if __name__ == "__main__":
    known = set(ModelFile.load(None).card.vocabulary)
    words = {
        w for w in top_n_list("en", _COMMONEST) if w.isascii() and w.replace("'", "").isalpha()
    }
    path = Path(__file__).parents[1] / "export" / "rare_words.xz"
    path.write_bytes(lzma.compress("\n".join(sorted(words - known)).encode()))
    print(f"Wrote {path}")
