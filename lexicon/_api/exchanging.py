import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexicon._base.arguments import ArgumentError, check_choice, optional_path, path_of
from lexicon._base.choices import PathLike, Target
from lexicon._base.errors import LexiconError
from lexicon._base.progress import current_progress
from lexicon._dictionary.category_lists import category_list_of
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.given import DictionaryLike, dictionary_of
from lexicon._dictionary.replacing import check_outputs
from lexicon._exchange import categories, tables, word_lists
from lexicon._exchange.comparison import Comparison
from lexicon._exchange.conversion import Conversion
from lexicon._exchange.differences import Differences
from lexicon._output.edits import rows_in
from lexicon._output.tables import format_of_output, packed_write

if TYPE_CHECKING:
    from lexicon._exchange.finding_comparison import FindingComparison


def _is_findings(given: object) -> bool:
    is_file = isinstance(given, str | os.PathLike) and Path(given).is_file()
    return is_file and {"finding", "wordings"} <= {*next(rows_in(Path(str(given))), ())}


def _compared_findings(
    paths: list[Path], lists_all: bool, encoding: str | None
) -> "FindingComparison":
    from lexicon._engines.packaged import packaged
    from lexicon._exchange.finding_changes import Counted, finding_changes
    from lexicon._exchange.finding_comparison import FindingComparison

    old, new = (Counted.read(path, encoding) for path in paths)
    changes, are_alike = finding_changes(old, new, packaged(None, "native", "cpu"))
    caveat = (
        "The two files define their findings differently, so only a share that has "
        "doubled or halved is listed."
    )
    real = [each for each in changes if each.change]
    current_progress().note(f"Of {len(changes):,} findings, {len(real):,} changed beyond chance.")
    if not are_alike:
        current_progress().note(
            f"{caveat} To see smaller changes, count with the first as `codebook`."
        )
    return FindingComparison(changes if lists_all else real, paths, caveat * (not are_alike))


def compare(
    a: DictionaryLike,
    b: DictionaryLike,
    output: PathLike | None = None,
    *,
    all: bool = False,
    list_encoding: str | None = None,
    force: bool = False,
) -> Any:
    """Find the terms on which two dictionaries really differ, in score or in usage, as a
    `Comparison`. Of two findings files, find what is new, gone, rising and falling, as a
    `FindingComparison`.

    output: a table, or a page if the name ends in .html.
    all: also list the differences that chance could explain.

    >>> lexicon.compare({"sharp": 2}, {"sharp": -1}).to_frame()["change"].tolist()
    ['sign']
    """
    progress, output = current_progress(), optional_path("output", output)
    if any(are_findings := [_is_findings(a), _is_findings(b)]):
        paths = [path_of("a", a), path_of("b", b)]
        if not min(are_findings):
            raise LexiconError(
                f"{paths[are_findings[0]]} is no findings file, and the other "
                "is; give two of a kind"
            )
        check_outputs([output], paths, force)
        changed = _compared_findings(paths, all, list_encoding)
        if output:
            changed.save(output, force=True)
        return changed
    one, other = (
        dictionary_of("a", a, progress, list_encoding),
        dictionary_of("b", b, progress, list_encoding),
    )
    check_outputs([output], one.paths + other.paths, force)
    names = one.path.name if one.path else "a", other.path.name if other.path else "b"
    if names[0] == names[1]:
        names = str(one.path or "a"), str(other.path or "b")
    found = Differences.of(one.dictionary, other.dictionary, names, all)
    doubtful = sum(bool(change.kind) and not change.significant for change in found.terms)
    notes = [f"They share {len(found.shared):,} terms.", found.caveat]
    if doubtful and not all:
        notes.append(f"Chance could explain {doubtful:,} differences, which `all=True` lists.")
    progress.note(" ".join(filter(None, notes)))
    comparison = Comparison(found, one.paths + other.paths)
    if output:
        comparison.save(output, force=True)
    return comparison


def _check_name(output: Path | None, to: str) -> None:
    named, holds_a_table = format_of_output(output), to in ("json", "parquet", "xlsx")
    is_csv = output is not None and ".csv" in map(str.lower, output.suffixes)
    if named != to and (named not in ("csv", "tsv") or (holds_a_table and is_csv)):
        raise ArgumentError(f"{output} is no name for `to={to!r}`; give it another ending")


def convert(
    dictionary: DictionaryLike,
    output: PathLike | None = None,
    *,
    to: Target,
    merge: bool = False,
    list_encoding: str | None = None,
    force: bool = False,
    per_category: bool = False,
) -> Conversion:
    """Put a dictionary into another tool's format, and write it to `output` if there is one.

    to: "vader", "afinn", "liwc", "tidytext", "json", "parquet", "xlsx" or "quanteda".
    per_category: keep the categories of a list that could also be read as polarity.
    merge: lay the terms over VADER's own list.
    force: also replace a table that somebody has edited.

    >>> lexicon.convert({"sharp": 2, "dull": -1}, "mine.dic", to="liwc").scores
    {'dull': -1.0, 'sharp': 1.0}
    """
    converters: dict[str, Callable[[Dictionary], Conversion]] = {
        "vader": partial(word_lists.to_vader, merge=merge),
        "afinn": word_lists.to_afinn,
        "liwc": word_lists.to_liwc,
        "tidytext": word_lists.to_tidytext,
        "quanteda": word_lists.to_quanteda,
        **{kind: partial(tables.to_table, kind) for kind in ("json", "parquet", "xlsx")},
    }
    check_choice("to", to, converters)
    if merge and to != "vader":
        raise ArgumentError("`merge` goes with `to='vader'`")
    progress, output = current_progress(), optional_path("output", output)
    if listed := category_list_of(dictionary, per_category, list_encoding):
        paths, conversion = listed[1], categories.converted(listed[0], to)
    else:
        given = dictionary_of("dictionary", dictionary, progress, list_encoding)
        paths, conversion = given.paths, converters[to](given.dictionary)
    check_outputs([output], paths, force)
    _check_name(output, to)
    conversion = replace(conversion, usage=word_lists.USAGE.get(to, ""))
    if output:
        with packed_write(output) as file:
            file.write(conversion.content)
        progress.note(f"Wrote {len(conversion.scores):,} terms to {output}")
    if conversion.losses:
        progress.note(f"The {to} format leaves out: {'; '.join(conversion.losses)}")
    if conversion.usage:
        progress.note(conversion.usage)
    return conversion
