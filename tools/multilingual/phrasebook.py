"""Model-written training text in many languages, drawn from phrasebook.txt.

A `[language]` has lines of items. `good` and `bad` are words that fit the `_` of a `frame`, and of
`very` and `not`; `notframe` is a whole negated sentence. `praise`, `complaint` and `plain` stand
alone, and `but` joins two clauses. With `joined` there are no spaces, with `bare` a negation takes
no frame, and `cut` is an ending that a word loses when it is negated.
"""

import random
from pathlib import Path

from english.grammar import Text

_WORD, _NEGATED_GOOD, _NEGATED_BAD, _VERY = 2.5, -2.0, 1.6, 1.3


class Phrasebook:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self.languages: dict[str, dict[str, list[str]]] = {}
        for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
            if line.startswith("["):
                language = self.languages[line.strip("[]")] = {}
            elif line and not line.startswith("#"):
                kind, _, items = line.partition(": ")
                language[kind] = items.split("; ")

    def _clause(
        self, items: dict[str, list[str]], side: int, borrowed: dict[int, list[str]]
    ) -> Text:
        choose, kind = self._random.choice, self._random.random()
        if kind < 0.3:
            return Text(choose(items["praise" if side > 0 else "complaint"]), side * _WORD)
        is_negated, ending = kind > 0.62, items.get("cut", [""])[0]
        own_side = -side if is_negated else side
        own = items["good" if own_side > 0 else "bad"]
        # English words lie near their translations, so they stand in for all that is not listed.
        word = choose(borrowed[own_side] if not ending and self._random.random() < 0.4 else own)
        word = f" {word} " if word.isascii() else word
        frame, value = choose(items["frame"]), side * _WORD
        if is_negated:
            value = _NEGATED_GOOD if side < 0 else _NEGATED_BAD
            if "notframe" in items and self._random.random() < 0.6:
                return Text(choose(items["notframe"]).replace("_", word), value)
            stem = "よ" if word == "いい" else word.removesuffix(ending)
            word, frame = choose(items["not"]).replace("_", stem), "_" if "bare" in items else frame
        elif kind < 0.42:
            word, value = choose(items["very"]).replace("_", word), value * _VERY
        return Text(frame.replace("_", word), value)

    def draw(self, code: str, borrowed: dict[int, list[str]]) -> Text:
        items, kind = self.languages[code], self._random.random()
        side, space = self._random.choice((1, -1)), "" if "joined" in items else " "
        if kind < 0.12:
            return Text(self._random.choice(items["plain"]), 0)
        last = self._clause(items, side, borrowed)
        if kind < 0.24:
            first, but = self._clause(items, -side, borrowed), self._random.choice(items["but"])
            joint = space * but[0].isalpha() + but + space
            return Text(first.text + joint + last.text, last.value + 0.25 * first.value)
        if kind < 0.42:
            first = self._clause(items, side, borrowed)
            joint = self._random.choice((", ", ". ", " "))
            return Text(first.text + joint + last.text, 0.7 * (first.value + last.value))
        return last
