"""The options that several commands share."""

import functools
from collections.abc import Callable
from typing import Any, get_args

import click

from lexicon._base import choices as _choices
from lexicon._base.build_settings import DEFAULT_MEMORY
from lexicon._base.progress import reporting_to
from lexicon._cli.flags import Flags
from lexicon._cli.terminal import TerminalProgress

Command = Callable[..., None]
Decorator = Callable[[Command], Command]

_VERBOSE = "lexicon.verbose"
# Paths and numbers go on as they were typed: the library checks them.
PATH = click.Path(readable=False)


def choice(literal: object) -> click.Choice[str]:
    return click.Choice(get_args(literal))


def _only(_: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> str | None:
    if len(set(values)) > 1:
        raise click.UsageError(f"{parameter.opts[-1]} takes one value, and was given {len(values)}")
    return values[0] if values else None


def once(*names: str, **settings: Any) -> Decorator:
    """An option that names a column or a file, of which a second would silently replace the
    first."""
    return click.option(*names, multiple=True, callback=_only, **settings)


def example(*commands: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  lexicon {command}" for command in commands)


def bundle(name: str, make: Callable[..., object], **options: Decorator) -> Decorator:
    """Several options that reach the command as one argument, `make(**their values)`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def bundled(**values: Any) -> None:
            made = make(**{key: values.pop(key) for key in options})
            command(**values, **{name: made})

        decorated: Command = bundled
        for option in reversed(options.values()):
            decorated = option(decorated)
        return decorated

    return decorate


def _corpus(paths: tuple[str, ...], delimiter: str | None, no_header: bool, **rest: Any) -> object:
    from lexicon._corpus.input.corpus import Corpus

    delimiter = "\t" if delimiter in ("tab", r"\t") else delimiter
    given = {keyword: value for keyword, value in rest.items() if value is not None}
    return Corpus(paths, delimiter=delimiter, header=not no_header, **given) if paths else None


def _asks(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> dict[str, str] | None:
    if any("=" not in value for value in values):
        raise click.UsageError(
            "--question takes a question, then =, then likes, dislikes, wishes or anything"
        )
    return {
        name.strip(): ask.strip() for name, _, ask in (v.rpartition("=") for v in values)
    } or None


_COLUMNS = {
    "id_column": once("--id-column", metavar="NAME", help="Column of ids. [default: 1, 2, …]"),
    "label_column": once("--label-column", metavar="NAME", help="Column of labels or stars."),
    "weight_column": once("--weight-column", metavar="NAME", help="Column of a survey's weights."),
    "speaker": click.option(
        "--speaker", multiple=True, metavar="NAME", help="Whose words count, or all; repeatable."
    ),
    "question": click.option(
        "--question",
        multiple=True,
        metavar="TEXT=ASKS",
        callback=_asks,
        help="It asks for likes, dislikes, wishes or anything; repeatable.",
    ),
}


def corpus(*columns: str, metavar: str = "CORPUS...", required: bool = True) -> Decorator:
    return bundle(
        "corpus",
        _corpus,
        paths=click.argument("paths", nargs=-1, required=required, type=PATH, metavar=metavar),
        text_column=click.option(
            "--text-column", metavar="NAME", multiple=True, help="Of the texts; repeat to join."
        ),
        **{name: _COLUMNS[name] for name in columns},
        format=click.option(
            "--format", type=choice(_choices.Format), help="If the name does not tell."
        ),
        encoding=click.option("--encoding", metavar="NAME", help="Of the corpus. [default: utf-8]"),
        encoding_errors=click.option(
            "--encoding-errors",
            type=choice(_choices.EncodingErrors),
            help="What a bad byte does.",
        ),
        delimiter=click.option(
            "--delimiter", metavar="CHAR", help="Between cells: a character, or tab."
        ),
        quoting=click.option(
            "--quoting", type=choice(_choices.Quoting), help="Whether quotes enclose cells."
        ),
        no_header=click.option("--no-header", is_flag=True, help="The columns are named 1, 2, …"),
        sheet=once("--sheet", metavar="NAME", help="The sheet of a workbook."),
        skip_bad_rows=click.option(
            "--skip-bad-rows", is_flag=True, help="List broken rows and go on."
        ),
    )


def _listen(context: click.Context, _: click.Parameter, is_quiet: bool) -> None:
    # The root context is closed also when a later option is refused.
    context.find_root().with_resource(
        reporting_to(TerminalProgress(is_quiet, _VERBOSE in context.meta, Flags(context)))
    )


def _note_verbose(context: click.Context, _: click.Parameter, is_verbose: bool) -> None:
    if is_verbose:
        context.meta[_VERBOSE] = True


def with_shared_options(command: click.Command) -> click.Command:
    """Those that every command takes. One that works on one thread is within any `--threads`."""
    if not any("--threads" in parameter.opts for parameter in command.params):
        click.option(
            "--threads", type=click.IntRange(1), expose_value=False, help="The most to use."
        )(command)
    shown: dict[str, Any] = {"is_flag": True, "expose_value": False}
    click.option(
        "-v",
        "--verbose",
        **shown,
        is_eager=True,
        callback=_note_verbose,
        help="Also say which engine ran.",
    )(command)
    click.option("-q", "--quiet", **shown, callback=_listen, help="Show only warnings and errors.")(
        command
    )
    return command


def group(*options: Decorator) -> Decorator:
    return lambda command: functools.reduce(lambda c, option: option(c), reversed(options), command)


best_rating = click.option(
    "--best-rating", type=choice(_choices.BestRating), help="Which end of a scale is the best."
)
labels = group(
    once("--positive", metavar="LABEL", help="Which of two labels is positive."),
    click.option("--negative-max", type=float, help="Highest negative rating."),
    click.option("--positive-min", type=float, help="Lowest positive rating."),
    best_rating,
)
model = group(
    click.option("--model", type=PATH, help="An .onnx model. [default: the packaged ones]"),
    click.option("--language", metavar="CODE", help="Of all documents. [default: each its own]"),
)
device = click.option(
    "--device", type=choice(_choices.Device), default="auto", help="Where it runs."
)
threads = click.option("--threads", type=int, help="[default: all cores]")
model_choice = group(
    model,
    click.option(
        "--engine",
        type=choice(_choices.EngineName),
        default="auto",
        help="auto: native, but CUDA for the tagger or a DCNN where that works.",
    ),
    device,
)
grouping = group(
    once("--by", metavar="COLUMN", help="Compare the groups, or the dates, in this column."),
    click.option(
        "--period", type=choice(_choices.Period), help="What --by's dates are joined into."
    ),
    click.option("--day-first/--month-first", default=None, help="How to read 03/04/2015."),
)
groups = click.option("--groups", type=PATH, help="Write the terms that set each group apart.")
keep_columns = click.option(
    "--keep-column",
    "keep_columns",
    multiple=True,
    metavar="NAME",
    help="Carry a column along; repeatable.",
)
categories = group(
    once(
        "--categories", type=PATH, metavar="FRAME", help="A table of your categories, or: emotions."
    ),
    once("--coded", type=PATH, help="Texts that people have coded by those, to learn from."),
)
per_category = click.option(
    "--per-category", is_flag=True, help="Read the dictionary by its categories, not as polarity."
)
codebook = once("--codebook", type=PATH, help="Count by these findings, and mark what is new.")
themes = click.option("--themes", type=int, help="How many themes. [default: as the corpus has]")
keep_duplicates = click.option(
    "--keep-duplicates", is_flag=True, help="Also count repeated records and boilerplate."
)
show_personal_data = click.option(
    "--show-personal-data", is_flag=True, help="Leave addresses, long numbers and links unmasked."
)
force = click.option("--force", is_flag=True, help="Also replace an output that has been edited.")
workspace = group(
    click.option(
        "--memory",
        default=DEFAULT_MEMORY,
        metavar="SIZE",
        show_default=True,
        help="Cap on the tally.",
    ),
    click.option("--work-dir", type=PATH, help="For temporary files; a cluster must share it."),
)
list_encoding = click.option(
    "--list-encoding", metavar="NAME", help="Of word lists and codebooks. [default: utf-8]"
)


def dictionary(what: str) -> Decorator:
    """It may be given for each file of a list."""
    option = click.option(
        "--dictionary",
        type=PATH,
        multiple=True,
        callback=lambda _, __, paths: paths or None,
        help=what,
    )
    return group(option, list_encoding)


negate = click.option(
    "--negate/--no-negate",
    default=None,
    help='Whether "not" turns a dictionary\'s next term. [default: as it records]',
)
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="A Dask scheduler, or 'local' to start one."
)
precision = click.option(
    "--precision",
    type=choice(_choices.Precision),
    default="float32",
    help="int8 is small; float16 is for GPUs.",
)
tokenizer = click.option(
    "--tokenizer",
    type=choice(_choices.Segmenter),
    help="kiwi: Korean; icu: Chinese, Japanese, Thai.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def output(what: str, required: bool = False) -> Decorator:
    return click.option("-o", "--output", type=PATH, required=required, help=what)


def printed_output(what: str) -> Decorator:
    """Of a table, which goes to standard output unless a file is named."""
    return click.option(
        "-o",
        "--output",
        type=PATH,
        callback=lambda _context, _option, path: None if path == "-" else path,
        help=f"{what} [default: -, standard output]",
    )
