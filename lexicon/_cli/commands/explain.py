from __future__ import annotations

import json
import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

import lexicon
from lexicon._base.arguments import optional_path, path_of
from lexicon._base.visible import visible
from lexicon._cli import options
from lexicon._cli.summary import opinion_cells
from lexicon._cli.terminal import coloured, has_colour, say, table
from lexicon._dictionary.replacing import check_outputs
from lexicon._output.files import atomic_write

if TYPE_CHECKING:
    from lexicon._explaining.explanation import Explanation

_FAINT, _STRONG = 0.2, 0.6


def _highlighted(explanation: Explanation, marked_only: bool) -> str:
    parts = []
    for text, score, strength in explanation._stretches(marked_only):
        shown = "\n".join(map(visible, text.replace("\t", " ").replace("\r\n", "\n").split("\n")))
        if score is not None and strength > _FAINT:
            if has_colour(sys.stdout):
                shown = coloured(shown, score, bold=strength > _STRONG, underline=score < 0)
            elif strength > _STRONG:
                shown = f"[{'+' if score > 0 else '-'}{shown}]"
        parts.append(shown)
    return "".join(parts)


def _for_terminal(explanation: Explanation, marked_only: bool) -> str:
    rows = [
        [
            visible(w.word),
            coloured(f"{w.score:+.2f}", w.score),
            (marked_only and w.mark) or "",
            "" if w.known else "(no term)" if explanation.probability is None else "(unknown word)",
        ]
        for w in explanation.words
    ]
    parts = [explanation._verdict(), _highlighted(explanation, marked_only), table(rows, "<><<")]
    if opinions := [*map(opinion_cells, explanation.opinions)]:
        parts.append(table([["target", "opinion", "polarity"], *opinions], "<<<"))
    return "\n\n".join(parts)


@click.command(epilog=options.example('explain "Not bad, but the lid leaks." --html why.html'))
@click.argument("text")
@click.option("--mark", is_flag=True, help="Highlight only the top and bottom 10% of the words.")
@options.as_json
@click.option("--html", type=options.PATH, help="Also write the highlighted text as HTML.")
@click.option("--graph", type=options.PATH, help="Also draw a DCNN's feature graph as SVG.")
@options.dictionary("Show this dictionary's matches instead.")
@options.force
@options.negate
@options.model_choice
def explain(text: str, mark: bool, as_json: bool, force: bool, **given: Any) -> None:
    """Show why a text got its score. A TEXT of - is read from standard input."""
    from lexicon._corpus.input.source import STANDARD_INPUT, open_source
    from lexicon._dictionary.record import record_path
    from lexicon._explaining.feature_graph import feature_graph
    from lexicon._model.file import DEFAULT_MODEL, ModelFile
    from lexicon._output.markup import page

    if text == "-":
        with open_source(STANDARD_INPUT, cure="pass it as UTF-8") as source:
            text = "".join(source.lines()).rstrip("\r\n")
    html, graph = (optional_path(name, given.pop(name)) for name in ("html", "graph"))
    model_path = optional_path("model", given["model"])
    lists = [path_of("dictionary", path) for path in given["dictionary"] or ()]
    if graph and lists:
        raise click.UsageError("a dictionary has no feature graph; leave out --graph")
    inputs = [model_path or DEFAULT_MODEL, *lists, *map(record_path, lists)]
    check_outputs([html, graph], inputs, force)
    explanation = lexicon.explain(text, **given)
    files = {graph: feature_graph(explanation, ModelFile.load(model_path))} if graph else {}
    if html:
        style = ":root{color-scheme:light dark}"
        style += "body{font:18px system-ui,sans-serif;max-width:45em;margin:2em auto;padding:0 1em}"
        files[html] = page("Explanation", f"<main>{explanation._html(mark)}</main>", style)
    for path, content in files.items():
        with atomic_write(path) as file:
            file.write(content.encode())
    say(json.dumps(asdict(explanation), indent=2) if as_json else _for_terminal(explanation, mark))
