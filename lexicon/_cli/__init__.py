"""The commands. Each imports its job only when it runs, so that --help is quick."""

import gc
import io
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from lexicon._base.arguments import ArgumentError
from lexicon._base.errors import LexiconError
from lexicon._base.visible import visible
from lexicon._cli.flags import Flags
from lexicon._cli.options import example

_COMMANDS = (
    "build findings themes opinions report score explain evaluate compare convert adapt train "
    "export info"
)
_INTERRUPTED = 130


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except LexiconError as error:
            error.args = (Flags(context).named_in(str(error)),)
            raise


@click.group(
    cls=_Commands,
    epilog=example("build reviews.csv -o dictionary.csv --report report.html"),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="lexicon-toolkit")
def cli() -> None:
    """Ranked polarity dictionaries for any domain, with evidence for every term."""


for _name in _COMMANDS.split():
    cli.add_command(getattr(import_module(f"{__name__}.commands.{_name}"), _name))


def _leave(status: int, message: str) -> NoReturn:
    with suppress(OSError):  # After a hang-up there is no terminal.
        click.echo(visible(message), err=True)
    # An ordinary exit would wait for threads that are still inside a kernel.
    os._exit(status)


def main() -> None:
    # Jobs make many small objects and few cycles, so the usual rate of collection is wasted.
    gc.set_threshold(100_000)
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
