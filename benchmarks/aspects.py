"""Terms and themes against the opinions, aspects and categories that people marked."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from harness.common import WORK, print_table, read_rows, run_parts
from harness.judging import Reader, Units, read_csv, stretches
from sklearn.metrics import adjusted_mutual_info_score, balanced_accuracy_score

import lexicon

_FILES, _TOP, _THEMES = ("restaurant", "hotels"), 50, 12
_NEGATORS = {"cannot", "never", "no", "none", "nor", "not", "nothing", "without"}
_FUNCTION_WORDS = """
    a about also am an and are as at be because been but by can could did do does for from had has
    have he her here his i i'm i've if in is it it's its me my of on or our she than that that's
    the their them there these they this those to us was we were what when which will with would
    you your"""
units = Reader().units


class Sentence(NamedTuple):
    text: str
    opinions: list[Units]
    aspects: list[Units]
    categories: set[str]
    sides: set[str]

    @classmethod
    def of(cls, row: dict[str, str]) -> "Sentence":
        opinions, aspects, categories = (
            [mark.rsplit(":", 1) for mark in row[column].split("|") if mark]
            for column in ("opinions", "aspects", "categories")
        )
        return cls(
            row["text"],
            [units(span) for span, _ in opinions],
            [units(span) for span, _ in aspects],
            {name.split("#")[0] for name, _ in categories},
            {side for _, side in categories},
        )


def _stating_opinions(terms: Sequence[Units], sentences: Sequence[Sentence]) -> float:
    """The share of the terms that overlap an opinion in a third of their marked uses."""
    uses, overlaps = Counter[Units](), Counter[Units]()
    for sentence in (each for each in sentences if each.opinions):
        marked = {word for span in sentence.opinions for word in span}
        held = set(terms).intersection(stretches(units(sentence.text), 4))
        uses.update(held)
        overlaps.update(term for term in held if marked.intersection(term))
    return mean(0 < uses[term] <= 3 * overlaps[term] for term in terms)


def _fragments(dictionary: lexicon.Dictionary, sentences: Sequence[Sentence]) -> float:
    marked = {span for each in sentences for span in each.opinions + each.aspects}
    small = set(_FUNCTION_WORDS.split())
    commonest = sorted(dictionary.values(), key=lambda entry: -(entry.documents or 0))
    polar = (units(entry.term) for entry in commonest if entry.polarity != "neutral")
    return mean(
        (phrase[0] in small or phrase[-1] in small)
        and phrase not in marked
        and all(word not in _NEGATORS and not word.endswith("n't") for word in phrase)
        for phrase in [term for term in polar if len(term) > 1][:_TOP]
    )


def _kinds(dictionary: lexicon.Dictionary, sentences: Sequence[Sentence]) -> float:
    """On the words that were marked three times, and nine times in ten the same way."""
    opinions = Counter(span for each in sentences for span in each.opinions)
    aspects = Counter(span for each in sentences for span in each.aspects)
    pairs = []
    for term, entry in dictionary.items():
        fewer, more = sorted(counts := (opinions[term,], aspects[term,]))
        if more >= max(3, 9 * fewer):
            pairs.append((counts[0] == more, entry.kind == "opinion"))
    return float(balanced_accuracy_score(*zip(*pairs, strict=True)))


def _themes_and_sides(sentences: Sequence[Sentence]) -> tuple[float, float]:
    path, main = WORK / "assignments.csv", dict[int, dict[str, str]]()
    lexicon.themes([each.text for each in sentences], themes=_THEMES, assignments=path)
    for row in read_csv(path):
        main.setdefault(int(row["id"]) - 1, row)
    single = {row: each for row, each in enumerate(sentences) if len(each.categories) == 1}
    information = adjusted_mutual_info_score(
        [min(each.categories) for each in single.values()],
        [main[row]["theme"] if row in main else "" for row in single],
    )
    return float(information), mean(
        each.sides == {main[row]["polarity"][:3]}
        for row, each in single.items()
        if row in main and each.sides in ({"pos"}, {"neg"})
    )


def marks(data: Path) -> None:
    rows, tops = {}, []
    for name in _FILES:
        sentences = list(map(Sentence.of, read_rows(data / f"aspects/{name}.tsv.gz")))
        dictionary = lexicon.build([each.text for each in sentences])
        tops.append([units(entry.term) for entry in dictionary.most_specific(_TOP)])
        rows[name] = [
            _stating_opinions(tops[-1], sentences),
            _fragments(dictionary, sentences),
            _kinds(dictionary, sentences),
            *_themes_and_sides(sentences),
        ]
    rows["mean"] = list(map(mean, zip(*rows.values(), strict=True)))
    title = f"The most specific terms of the two share {len(set(tops[0]) & set(tops[1]))}"
    header = ["", "specific", "fragments", "kinds", "themes", "sides"]
    print_table(title, header, ([name, *row] for name, row in rows.items()))


if __name__ == "__main__":
    run_parts(__doc__, marks)
