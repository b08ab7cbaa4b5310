"""Model-written training text, drawn from the rules in the .txt files beside this one.

A file has `[sections]` of lines such as `+2: sturdy; well made`: a value, and items that have it.
In an item, `(a|b)` is a choice, and `{name}` is an item of that section, whose value is added.
`{name+}` and `{name-}` draw from one side, `{name~}` negates the value, and `{name*0.5}` scales it.
A value is a logit; zero is no opinion.
"""

import random
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
_SLOT = re.compile(r"\{(\w+)([+-]?)(~?)(?:\*(-?[\d.]+))?\}")


class Text(NamedTuple):
    text: str
    value: float


def _negated(value: float) -> float:
    """ "Not good" is a complaint, and "not terrible" only faint praise."""
    return -2.0 if value > 0 else 1.6 if value < 0 else 0.0


class Grammar:
    def __init__(self, seed: int, *more_rules: Path) -> None:
        self._random = random.Random(seed)
        self.sections: dict[str, list[Text]] = defaultdict(list)
        for path in [*sorted(Path(__file__).parent.glob("*.txt")), *more_rules]:
            for line in path.read_text("utf-8").splitlines():
                if line.startswith("["):
                    section = self.sections[line.strip("[]")]
                elif line and not line.startswith("#"):
                    value, _, items = line.partition(": ")
                    section += [Text(item, float(value)) for item in items.split("; ")]

    def _as_tag(self, words: str) -> str:
        is_joined = self._random.random() < 0.3
        return "#" + (words if is_joined else words.title()).replace(" ", "")

    def draw(self, section: str, side: str = "") -> Text:
        while True:
            text, value = self._filled(self._random.choice(self.sections[section]))
            if not side or value * int(f"{side}1") > 0:
                return Text(self._as_tag(text) if section == "tag" else text, value)

    def _filled(self, rule: Text) -> Text:
        values = [rule.value]

        def fill(slot: re.Match[str]) -> str:
            name, side, negates, weight = slot.groups()
            text, value = self.draw(name, side)
            values.append((_negated(value) if negates else value) * float(weight or 1))
            return text

        chosen = rule.text
        while _CHOICE.search(chosen):  # The innermost first.
            chosen = _CHOICE.sub(lambda found: self._random.choice(found[1].split("|")), chosen)
        return Text(_SLOT.sub(fill, chosen), sum(values))
