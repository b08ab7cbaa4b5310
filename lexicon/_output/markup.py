"""What all our HTML and pictures share."""

import html
from pathlib import Path

from lexicon._base.visible import visible

# From the Okabe-Ito palette, which the colour-blind can tell apart.
COLOURS = {"positive": "#0072b2", "negative": "#d55e00", "neutral": "#767676"}


def escaped(text: object) -> str:
    return html.escape(visible(str(text)))


def colour_of(score: float) -> str:
    return COLOURS["positive" if score > 0 else "negative" if score < 0 else "neutral"]


def stylesheet() -> str:
    return Path(__file__).with_name("page.css").read_text("utf-8")


def page(title: str, body: str, style: str = "", policy: str = "") -> str:
    """A whole file, which the browser itself keeps off the network."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" '
        f"content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'; {policy}\">\n"
        f'<link rel="icon" href="data:,"><title>{escaped(title)}</title>\n'
        f"<style>{style}</style></head>\n<body>{body}</body></html>\n"
    )


def framed(whole_page: str) -> str:
    """For a notebook, which the page's styles and scripts must not reach."""
    return (
        f'<iframe srcdoc="{html.escape(whole_page)}" sandbox="allow-scripts allow-downloads" '
        'style="width:100%;height:45em;border:0"></iframe>'
    )
