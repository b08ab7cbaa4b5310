"""How a dictionary shows itself in a notebook."""

from collections.abc import Sequence

from lexicon._dictionary.entry import Entry
from lexicon._output.markup import COLOURS, escaped


def _table(title: str, entries: Sequence[Entry]) -> str:
    rows = "".join(
        f'<tr><td>{escaped(e.term)}</td><td style="color:{COLOURS[e.polarity]}">{e.score:+.2f}</td>'
        f"<td>{'' if e.ci_low is None else f'{e.ci_low:+.2f} to {e.ci_high:+.2f}'}</td>"
        f"<td>{'' if e.documents is None else f'{e.documents:,}'}</td></tr>"
        for e in entries
    )
    return (
        f"<table><tr><th>{title}</th><th>Score</th><th>Interval</th><th>Documents</th>"
        f"</tr>{rows}</table>"
    )


def dictionary_html(size: int, positive: Sequence[Entry], negative: Sequence[Entry]) -> str:
    return (
        f'<p>A dictionary of {size:,} terms</p><div class="tex2jax_ignore mathjax_ignore" '
        'style="display:flex;flex-wrap:wrap;gap:2em;align-items:start">'
        f"{_table('Most positive', positive)}{_table('Most negative', negative)}</div>"
    )
