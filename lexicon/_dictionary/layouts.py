"""Word lists whose layout is their publisher's own. docs/formats.md lists them."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile
from pathlib import PurePath

from lexicon._base.errors import LexiconError
from lexicon._corpus.input.source import Source
from lexicon._dictionary.rows import Row, is_score

Layout = Callable[[Source], Iterator[Row]]

_POSITIVE = re.compile(r"(?<![a-z])(?:positiv[eo]?|posemo|pos)(?![a-z])")
_NEGATIVE = re.compile(r"(?<![a-z])(?:negativ[eo]?|negemo|neg)(?![a-z])")
_WITH_CLASS = re.compile(r'[^\t|]+\|[A-Z]+[ "]*([\t;,])')
_YAML_KEY = re.compile(
    r"""(\s*)(?:- )?("(?:[^"\\]|\\.)+"|'(?:[^']|'')+'|[^\s"':-][^":]*):(?:\s+(.*))?"""
)
_YAML_ITEM = re.compile(r"""\s*(?:("(?:[^"\\]|\\.)*")|'((?:[^']|'')*)'|([^,\[\]\s#][^,\[\]]*))""")


def side_named(name: str) -> int:
    """Of a category or a file, such as "posemo", "emo_neg" or "negative-words.txt"."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()
    return bool(_POSITIVE.search(spaced)) - bool(_NEGATIVE.search(spaced))


def _filled(source: Source) -> Iterator[tuple[str, str]]:
    lines = enumerate(source.lines(), 1)
    return ((f"{source.name}, line {n}", line.rstrip()) for n, line in lines if line.strip())


def liwc_entries(source: Source) -> Iterator[tuple[str, str, list[str]]]:
    """Each term's place, the term, and its categories."""
    names: dict[str, str] = {}
    percents = 0
    for place, line in _filled(source):
        if line.strip() == "%":
            percents += 1
        elif percents == 1:
            number, *name = line.split(maxsplit=1)
            names[number.lstrip("0")] = re.split(r"\t| \(", "".join(name))[0]
        else:
            term, *numbers = re.split(r"\t+|\s+(?=\d+(?:\s|$))", line.strip())
            # A category that hangs on the words around, such as "(02 134)125/464", counts for none.
            yield place, term.strip(), [names.get(n.strip().lstrip("0"), "") for n in numbers]


def _liwc(source: Source) -> Iterator[Row]:
    has_sides = False
    for place, term, names in liwc_entries(source):
        sides = {side_named(name.partition(" ")[0]) for name in names}
        has_sides |= any(sides)
        if side := sum(sides):
            yield Row(place, term, str(side), {})
    if not has_sides:
        raise LexiconError(
            f"{source.name} has no category for a side; name two of them posemo and negemo"
        )


def _mpqa(source: Source) -> Iterator[Row]:
    for place, line in _filled(source):
        fields = dict(field.partition("=")[::2] for field in line.split())
        if not (word := fields.get("word1")):
            raise LexiconError(f"{place} has no word1; mend that row")
        polarity = fields.get("priorpolarity", "").replace("weakneg", "negative")
        score = side_named(polarity) * (1 if fields.get("type") == "strongsubj" else 0.5)
        if score:
            yield Row(place, word, str(score), {})
        if score and fields.get("stemmed1") == "y":
            stem = word.removesuffix("e")
            yield from (
                Row("", form, str(score), {}) for form in (f"{word}s", f"{stem}ed", f"{stem}ing")
            )


def _sentiws(source: Source) -> Iterator[Row]:
    """Titles may stand above it, where a spreadsheet has saved it."""

    def is_title(line: tuple[str, str]) -> bool:
        return not _WITH_CLASS.match(line[1]) and not re.search(r"[\t;,]-?[\d.,]+(\t|;|$)", line[1])

    for place, line in dropwhile(is_title, _filled(source)):
        if not (found := _WITH_CLASS.match(line)):
            raise LexiconError(f"{place} is not a word|class, a tab and a weight; mend that row")
        word, score, *rest = *next(csv.reader([line], delimiter=found[1])), ""
        yield Row(place, word.rpartition("|")[0].strip(), score, {})
        forms = filter(None, map(str.strip, ",".join(rest).split(",")))
        yield from (Row("", form, score, {}) for form in forms)


def _yaml_items(text: str, place: str) -> Iterator[str]:
    for quoted, single, plain in _YAML_ITEM.findall(text):
        try:
            yield json.loads(quoted) if quoted else single.replace("''", "'") or plain.strip()
        except ValueError as error:
            raise LexiconError(f"{place} has a broken quotation; mend that row") from error


def yaml_entries(source: Source) -> Iterator[tuple[str, str, list[str]]]:
    """Each term's place, the term, and the keys above it."""
    keys: list[tuple[int, str]] = []
    for place, line in _filled(source):
        items = line.strip().removeprefix("- ")
        if key := _YAML_KEY.fullmatch(line):
            name = key[2] if key[2][0] not in "\"'" else next(_yaml_items(key[2], place))
            keys = [*(above for above in keys if above[0] < len(key[1])), (len(key[1]), name)]
            items = key[3] or ""
        if line != "---":
            names = [name for _, name in keys]
            yield from ((place, item, names) for item in _yaml_items(items, place) if item)


def _quanteda(source: Source) -> Iterator[Row]:
    for place, term, keys in yaml_entries(source):
        # Lexicoder's "neg_positive" holds "not good".
        names = (key.replace("neg_positive", "neg").replace("neg_negative", "pos") for key in keys)
        if side := next(filter(None, map(side_named, names)), 0):
            yield Row(place, term, str(side), {})


def is_yaml(name: str, firsts: Sequence[str]) -> bool:
    return name.lower().endswith((".yml", ".yaml")) or any(
        _YAML_KEY.fullmatch(line) and line.endswith((":", "]")) for line in firsts[:2]
    )


def _one_side(source: Source) -> Iterator[Row]:
    side = side_named(PurePath(source.name).name) or side_named(PurePath(source.name).parent.name)
    if not side:
        raise LexiconError(
            f"{source.name} has words but no scores; add a column of scores, or put 'positive' or "
            "'negative' into its name"
        )
    return (Row(place, line.strip(), str(side), {}) for place, line in _filled(source))


def layout_of(name: str, firsts: Sequence[str]) -> Layout | None:
    """By its first lines that are no comments. None stands for a table."""
    if not firsts:
        return None
    if firsts[0] == "%":
        return _liwc
    if "word1=" in firsts[0]:
        return _mpqa
    if any(map(_WITH_CLASS.match, firsts)):
        return _sentiws
    if is_yaml(name, firsts):
        return _quanteda
    has_cells = any(re.search("[\t;,|]", line) or is_score(line.split()[-1]) for line in firsts[:3])
    return None if has_cells or firsts[0].lower() in ("term", "word") else _one_side
