from typing import Any

import click

import lexicon
from lexicon._base import choices as _choices
from lexicon._base.arguments import optional_path
from lexicon._cli import options
from lexicon._cli.commands.evaluate import show_figures
from lexicon._cli.options import PATH, choice


def numbers(text: str) -> tuple[int, ...]:
    try:
        return tuple(map(int, text.split(",")))
    except ValueError:
        raise ValueError("give whole numbers with commas, such as 3,4,5") from None


_settings = options.group(
    click.option("--arch", type=choice(_choices.Architecture), help="[default: cam2]"),
    click.option(
        "--variant", type=choice(_choices.Variant), help="Where the word vectors start from."
    ),
    click.option("--heights", type=numbers, help="CAM²'s filter heights, or the DCNN's widths."),
    click.option("--filters", type=numbers, help="Filters of each height, or maps of each layer."),
    click.option("--scoped", is_flag=True, default=None, help="The default model's kind of CAM²."),
    click.option(
        "--pieces/--no-pieces", default=None, help="Give unknown words vectors from their letters."
    ),
    click.option("--top-k", type=int, help="Positions that the DCNN's top layer keeps."),
    click.option("--vector-size", type=int, help="Numbers in a word vector."),
    click.option("--min-count", type=int, help="Rarer words get no vector."),
    click.option("--vocabulary-size", type=int, help="Most words that get a vector."),
    click.option("--max-words", type=int, help="Cut documents to this, in training only."),
    click.option(
        "--excerpts", type=int, help="With --max-words: random excerpts of a document an epoch."
    ),
    click.option(
        "--trainable-words",
        type=int,
        help="Train the vectors of this many commonest words.",
    ),
    click.option("--epochs", type=int, help="Most passes over the documents."),
    click.option("--patience", type=int, help="Stop after this many epochs without a gain."),
    click.option("--batch-size", type=int, help="Documents in a step."),
    click.option(
        "--learning-rate",
        type=float,
        help="At the start; it falls to zero.",
    ),
    click.option(
        "--vector-rate",
        type=float,
        help="The word vectors' share of that rate.",
    ),
    click.option("--dropout", type=float, help="Share of the features dropped."),
    click.option("--word-dropout", type=float, help="Share of the words dropped."),
    click.option("--l2", type=float, help="Weight penalty."),
    click.option(
        "--class-weights/--no-class-weights", default=None, help="Make both classes count alike."
    ),
    click.option("--validation", type=float, help="Share held out to stop and calibrate."),
    click.option("--seed", type=int, help="[default: 0]"),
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
@click.option("--folds", type=int, help="Cross-validate, and print the figures.")
@options.as_json
@_settings
@options.force
@options.precision
@options.labels
@options.corpus("label_column", metavar="LABELLED...")
@options.device
@options.threads
def train(
    output: str | None,
    folds: int | None,
    as_json: bool,
    precision: _choices.Precision,
    resume: bool,
    force: bool,
    **arguments: Any,
) -> None:
    """Train a model on labelled documents.

    docs/training.md gives each setting's default.
    """
    from lexicon._api.training import judged_and_trained, training_job

    figures: lexicon.Evaluation | None
    if output is not None:
        path, job = optional_path("output", output), training_job(**arguments)
        figures, _ = judged_and_trained(job, folds, path, precision, resume, force)
    elif folds is not None:
        figures = lexicon.cross_validate(folds=folds, **arguments)
    else:
        raise click.UsageError("name the model with -o, or cross-validate with --folds")
    if figures:
        show_figures(figures.to_dict(), as_json)
