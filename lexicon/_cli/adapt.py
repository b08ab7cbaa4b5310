from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lexicon._cli import options
from lexicon._errors import needs_extra
from lexicon._progress import Progress

if TYPE_CHECKING:
    from lexicon._corpus.corpus import Corpus


@click.command(epilog=options.example("adapt headlines.txt --seed-words seeds.csv -o finance.onnx"))
@options.output("The new model.", required=True)
@options.model
@click.option("--seed-words", type=options.PATH, help="A file with lines such as rises,positive.")
@options.tokenizer
@click.option("--seed", type=options.SEED, default=0, help="Of the random numbers.")
@options.corpus()
@options.device
@options.threads
@options.progress
def adapt(corpus: Corpus, output: Path, progress: Progress, **request: Any) -> None:
    """Teach a model a domain's words, without labels."""
    from lexicon._corpus.documents import Files

    with needs_extra("train", "lexicon adapt"):
        from lexicon._adapting.job import Adaptation, adapt_model

    adapt_model(Files.of(corpus, progress), Adaptation(**request), output, progress)
