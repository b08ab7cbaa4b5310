from __future__ import annotations

from contextlib import closing
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import click

from lexicon._base.arguments import optional_path
from lexicon._cli import options
from lexicon._cli.summary import first_opinions
from lexicon._cli.terminal import destination, goes_to_terminal, say
from lexicon._dictionary.replacing import check_outputs

if TYPE_CHECKING:
    from lexicon._corpus.input.corpus import Corpus


@click.command(epilog=options.example("opinions reviews.csv -o opinions.csv"))
@options.printed_output("The opinions, as CSV.")
@options.show_personal_data
@options.force
@options.model_choice
@options.corpus("id_column", "speaker", "question")
@options.scheduler
@options.threads
def opinions(
    corpus: Corpus,
    output: str | None,
    force: bool,
    show_personal_data: bool,
    scheduler: str | None,
    threads: int | None,
    **how: Any,
) -> None:
    """List each opinion, with its polarity and its target."""
    from lexicon._api.model import loaded
    from lexicon._api.opinions import listed_opinions
    from lexicon._api.stages.reading import interpreted
    from lexicon._corpus.documents import integer_columns
    from lexicon._output.tables import format_of_output, writer_of
    from lexicon._statements.results import COLUMNS, TYPES, opinions_of

    path, documents = optional_path("output", output), interpreted(corpus)
    model = loaded(**how)
    check_outputs([path], [*documents.paths, *model.paths], force)
    kind, integers = format_of_output(path), integer_columns(documents, {"id": corpus.id_column})
    with closing(
        listed_opinions(documents, model, scheduler, threads, show_personal_data)
    ) as parts:
        if goes_to_terminal(path):
            say(first_opinions(chain.from_iterable(map(opinions_of, parts))))
            return
        first = [*islice(parts, 1)]  # No header is written until the input proves readable.
        with (
            destination(path) as file,
            writer_of(kind, file, COLUMNS, TYPES, None, integers) as add,
        ):
            for columns in chain(first, parts):
                add(columns)
