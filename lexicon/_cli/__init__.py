"""The commands. Each imports its job only when it runs, so that --help is quick."""

import gc
import io
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from itertools import chain
from typing import Any, NoReturn

import click

from lexicon import _native
from lexicon._base.arguments import ArgumentError
from lexicon._base.errors import LexiconError
from lexicon._base.visible import visible
from lexicon._cli.flags import Flags
from lexicon._cli.options import example, with_shared_options

# By what they are for; each with its main options.
_COMMANDS = {
    "Find what people say": {
        "findings": "--output --report --text-column --label-column --by --period --codebook",
        "themes": "--output --categories --text-column --by --period",
        "opinions": "--output --text-column",
        "compare": "--output --all",
    },
    "Score or code each document": {
        "score": "--output --categories --coded --dictionary --text-column --by --summary",
        "explain": "--dictionary --html --json",
        "evaluate": "--categories --coded --dictionary --label-column --json",
    },
    "Make a dictionary": {
        "build": "--output --report --categories --text-column --label-column --overrides",
        "report": "--output --codebook --coding-sheet --by",
        "convert": "--to --output",
    },
    "Make a model": {
        "train": "--output --text-column --label-column",
        "adapt": "--output --seed-words",
        "export": "--output --bundle",
        "info": "--json",
    },
}
_INTERRUPTED = 130


class _Command(click.Command):
    def format_options(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        main = next(own[self.name] for own in _COMMANDS.values() if self.name in own).split()
        records = {
            p.opts[-1]: found
            for p in self.get_params(context)
            if (found := p.get_help_record(context))
        }
        with formatter.section("Main options"):
            formatter.write_dl([records.pop(flag) for flag in main])
        with formatter.section("More options"):
            formatter.write_dl([*records.values()])


class _Commands(click.Group):
    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in _COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(name.ljust(8), self.commands[name].get_short_help_str(85)) for name in names]
                )

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except LexiconError as error:
            error.args = (Flags(context).named_in(str(error)),)
            raise


@click.group(
    cls=_Commands,
    epilog=example(
        "findings reviews.csv --report report.html", "build reviews.csv -o dictionary.csv"
    ),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="lexicon-toolkit")
def cli() -> None:
    """Find and count what people complain of, ask for and praise; code texts; build
    dictionaries."""


for _name in chain.from_iterable(_COMMANDS.values()):
    _declared = getattr(import_module(f"{__name__}.commands.{_name}"), _name)
    _declared = with_shared_options(_declared)
    cli.add_command(
        _Command(
            _name, None, _declared.callback, _declared.params, _declared.help, _declared.epilog
        )
    )


def _leave(status: int, message: str) -> NoReturn:
    with suppress(OSError):  # After a hang-up there is no terminal.
        click.echo(visible(message), err=True)
    # An ordinary exit would wait for threads that are still inside a kernel.
    os._exit(status)


def main() -> None:
    # Jobs make many small objects and few cycles, so the usual rate of collection is wasted.
    gc.set_threshold(1_000_000)
    _native.keep_freed_memory()
    for name in ("SIGTERM", "SIGHUP"):
        # Under nohup, a hang-up is to be ignored.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        cli.main(prog_name="lexicon", standalone_mode=False)
        gc.freeze()  # Or leaving would walk through all that the job made.
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        _leave(error.exit_code, f"Error: {' '.join(error.format_message().split())}")
    except click.Abort:
        _leave(_INTERRUPTED, "Interrupted.")
    except (LexiconError, OSError) as error:
        _leave(2 if isinstance(error, ArgumentError) else 1, f"Error: {error}")
    except MemoryError:
        _leave(1, "Error: out of memory; lower --threads or --memory, or give less at once")
    except Exception as error:
        if os.environ.get("LEXICON_TRACEBACK"):
            raise
        reason = " ".join(f"{type(error).__name__}: {error}".split())[:300]
        _leave(1, f"Error: lexicon has a fault ({reason}); LEXICON_TRACEBACK=1 shows where")
