from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from lexicon._choices import Target
from lexicon._cli import options
from lexicon._output import atomic_write, check_output
from lexicon._progress import Progress


@click.command(epilog=options.example("convert dictionary.csv --to vader -o vader.txt"))
@click.argument("dictionary", type=options.PATH)
@click.option("--to", "target", type=options.choice(Target), required=True, help="The format.")
@options.output("The converted file.", required=True)
@click.option("--merge", is_flag=True, help="With --to vader: lay the terms over VADER's own list.")
@options.progress
def convert(
    dictionary: Path, target: Target, output: Path, merge: bool, progress: Progress
) -> None:
    """Write a dictionary in another tool's format."""
    if merge and target != "vader":
        raise click.UsageError("--merge goes with --to vader")
    from lexicon._dictionary.dictionary import Dictionary
    from lexicon._dictionary.record import record_path
    from lexicon._exchange import tables, word_lists

    converters: dict[str, Callable[[Dictionary], word_lists.Converted]] = {
        "vader": partial(word_lists.to_vader, merge=merge),
        "afinn": word_lists.to_afinn,
        "liwc": word_lists.to_liwc,
        "tidytext": word_lists.to_tidytext,
        "json": tables.to_json,
        "parquet": tables.to_parquet,
        "xlsx": tables.to_xlsx,
    }
    check_output(output, [dictionary, record_path(dictionary)])
    content, terms, losses = converters[target](Dictionary._load(dictionary, progress))
    with atomic_write(output) as file:
        file.write(content)
    progress.note(f"Wrote {terms:,} terms to {output}")
    if losses:
        progress.note(f"The {target} format leaves out: {'; '.join(losses)}")
