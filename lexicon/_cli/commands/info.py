import json
from collections.abc import Iterator
from typing import Any

import click

import lexicon
from lexicon._base.visible import visible
from lexicon._cli import options
from lexicon._cli.terminal import say, table


def _rows(fields: dict[str, Any], indent: str = "") -> Iterator[list[str]]:
    for name, value in fields.items():
        label = indent + visible(name.replace("_", " "))
        if isinstance(value, dict):
            yield [label, ""]
            yield from _rows(value, indent + "  ")
        else:
            yield [label, visible(value if isinstance(value, str) else json.dumps(value))]


@click.command(epilog=options.example("info cam2.onnx"))
@click.argument("model", type=options.PATH, required=False)
@options.as_json
def info(model: str | None, as_json: bool) -> None:
    """Describe a model, or the default one."""
    loaded = lexicon.Model(model)
    fields = loaded.info()
    with loaded._loaded.file.checking():
        say(json.dumps(fields, indent=2) if as_json else table(list(_rows(fields)), "<<"))
