from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lexicon import _choices
from lexicon._cli import options
from lexicon._cli.evaluate import show_figures
from lexicon._cli.options import COUNT, PATH, choice
from lexicon._errors import needs_extra
from lexicon._progress import Progress

if TYPE_CHECKING:
    from lexicon._corpus.corpus import Corpus
    from lexicon._corpus.labels import LabelOptions

_SHARE = click.FloatRange(0, 1, max_open=True)


def numbers(text: str) -> tuple[int, ...]:
    try:
        return tuple(map(int, text.split(",")))
    except ValueError:
        raise ValueError("give whole numbers with commas, such as 3,4,5") from None


def _chosen(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


_settings = options.bundle(
    "chosen",
    _chosen,
    architecture=click.option(
        "--arch", "architecture", type=choice(_choices.Architecture), help="[default: cam2]"
    ),
    variant=click.option(
        "--variant", type=choice(_choices.Variant), help="Where the word vectors start from."
    ),
    heights=click.option(
        "--heights", type=numbers, help="CAM²'s filter heights, or the DCNN's widths."
    ),
    filters=click.option(
        "--filters", type=numbers, help="Filters of each height, or maps of each layer."
    ),
    top_k=click.option("--top-k", type=COUNT, help="Positions that the DCNN's top layer keeps."),
    vector_size=click.option(
        "--vector-size", type=click.IntRange(1, 4096), help="Numbers in a word vector."
    ),
    min_count=click.option("--min-count", type=COUNT, help="Rarer words get no vector."),
    vocabulary_size=click.option(
        "--vocabulary-size", type=COUNT, help="Most words that get a vector."
    ),
    max_words=click.option(
        "--max-words", type=COUNT, help="Cut documents to this, in training only."
    ),
    excerpts=click.option(
        "--excerpts", type=COUNT, help="With --max-words: random excerpts of a document an epoch."
    ),
    trainable_words=click.option(
        "--trainable-words",
        type=click.IntRange(min=0),
        help="Train the vectors of this many commonest words.",
    ),
    epochs=click.option("--epochs", type=COUNT, help="Most passes over the documents."),
    patience=click.option(
        "--patience", type=COUNT, help="Stop after this many epochs without a gain."
    ),
    batch_size=click.option("--batch-size", type=COUNT, help="Documents in a step."),
    learning_rate=click.option(
        "--learning-rate",
        type=click.FloatRange(0, min_open=True),
        help="At the start; it falls to zero.",
    ),
    vector_rate=click.option(
        "--vector-rate",
        type=click.FloatRange(0, min_open=True),
        help="The word vectors' share of that rate.",
    ),
    dropout=click.option("--dropout", type=_SHARE, help="Share of the features dropped."),
    word_dropout=click.option("--word-dropout", type=_SHARE, help="Share of the words dropped."),
    l2=click.option("--l2", type=click.FloatRange(min=0), help="Weight penalty."),
    class_weights=click.option(
        "--class-weights/--no-class-weights", default=None, help="Make both classes count alike."
    ),
    validation=click.option(
        "--validation", type=_SHARE, help="Share held out to stop and calibrate."
    ),
    seed=click.option("--seed", type=options.SEED, help="[default: 0]"),
)


@click.command(
    epilog=options.example("train labelled.csv -o cam2.onnx", "train labelled.csv --folds 5")
)
@options.output("The model. Its checkpoint is kept beside it.")
@click.option("--preset", type=click.Choice(["paper"]), help="The papers' own settings and tokens.")
@options.tokenizer
@click.option("--vectors", type=PATH, multiple=True, help="A word2vec, GloVe or fastText file.")
@click.option("--init", type=PATH, help="Start from this checkpoint's weights.")
@click.option("--resume", is_flag=True, help="Go on with an interrupted run.")
@click.option("--folds", type=click.IntRange(min=2), help="Cross-validate, and print the figures.")
@options.as_json
@_settings
@options.precision
@options.labels
@options.corpus("label_column", metavar="LABELLED...")
@options.device
@options.threads
@options.progress
def train(
    corpus: Corpus,
    output: Path | None,
    folds: int | None,
    as_json: bool,
    labels: LabelOptions,
    precision: _choices.Precision,
    resume: bool,
    progress: Progress,
    **request: Any,
) -> None:
    """Train a model on labelled documents.

    docs/training.md gives each setting's default.
    """
    if not (output or folds):
        raise click.UsageError("name the model with -o, or cross-validate with --folds")
    with needs_extra("train", "lexicon train"):
        from lexicon._training.job import Request, TrainingJob

    job = TrainingJob(corpus, labels, Request(**request), output, precision, progress)
    if folds:
        show_figures(job.cross_validate(folds), as_json)
    if output:
        job.write_model(output, resume)
