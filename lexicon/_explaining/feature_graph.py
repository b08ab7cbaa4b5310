"""The graph that a DCNN's pooling induces over a text, as SVG."""

from collections.abc import Iterator
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

import numpy as np

from lexicon._base.errors import LexiconError
from lexicon._engines.native import NativeDcnn
from lexicon._explaining.explanation import Explanation
from lexicon._model.file import ModelFile
from lexicon._model.weights import DcnnWeights
from lexicon._output.markup import colour_of, escaped

_MOST_WORDS = 500
_LAYER_HEIGHT, _MARGIN, _LETTER_WIDTH, _NODE_GAP = 110, 30, 9, 22


class Node(NamedTuple):
    inputs: range  # Among the nodes of the layer below.
    relevance: float


def induced_layers(text: str, model: ModelFile) -> list[list[Node]]:
    """Each channel pools on its own, so this follows the most relevant one down from the top."""
    rows_of_words, more = model.vectors.rows(model.card.tokenizer.encode([text], model.vocabulary))
    trace = NativeDcnn(model).network.trace(rows_of_words, more)
    sizes = [len(rows_of_words), *(len(positions) for positions, _ in trace)]
    layers: list[list[Node]] = []
    channels = np.arange(trace[-1][0].shape[1])
    for depth, taps in reversed(list(enumerate(DcnnWeights.from_tensors(model.tensors).taps))):
        rows = model.tensors["embedding"].shape[1] >> (depth + 1)
        # The engine keeps channels map by map, and the weights are row by row.
        by_row = np.arange(len(taps)).reshape(-1, rows).T.ravel()
        positions, relevance = (values[:, by_row] for values in trace[depth])
        channel = channels[np.abs(relevance[:, channels]).sum(axis=0).argmax()]
        _, inputs, width = taps.shape
        kept = zip(positions[:, channel].tolist(), relevance[:, channel].tolist(), strict=True)
        layers.insert(
            0, [Node(range(max(p - width + 1, 0), min(p + 1, sizes[depth])), r) for p, r in kept]
        )
        channels = channel // (len(taps) // rows) * inputs + np.arange(inputs)
    return layers


def _shapes(layers: list[list[Node]], xs: list[float], y: int) -> Iterator[str]:
    for layer in layers:
        centres = [fmean(xs[i] for i in node.inputs) for node in layer]
        above = list(accumulate(centres, lambda left, x: max(x, left + _NODE_GAP)))
        strongest = max(abs(node.relevance) for node in layer) or 1
        for node, x in zip(layer, above, strict=True):
            colour, weight = colour_of(node.relevance), abs(node.relevance) / strongest
            edges = "".join(f"M{x:.0f} {y - _LAYER_HEIGHT}L{xs[i]:.0f} {y}" for i in node.inputs)
            yield f'<path d="{edges}" stroke="{colour}" opacity="{0.15 + 0.6 * weight:.2f}"/>'
            yield (
                f'<circle cx="{x:.0f}" cy="{y - _LAYER_HEIGHT}" r="{4 + 5 * weight:.1f}" '
                f'fill="{colour}">'
                f"<title>{node.relevance:+.3f}</title></circle>"
            )
        xs, y = above, y - _LAYER_HEIGHT


def feature_graph(explanation: Explanation, model: ModelFile) -> str:
    if model.card.architecture != "dcnn":
        raise LexiconError(
            "only a DCNN has a feature graph; pass one with `model`, or leave out `graph`"
        )
    if len(explanation.words) > _MOST_WORDS:
        raise LexiconError(f"a feature graph shows up to {_MOST_WORDS} words; give a shorter text")
    layers = induced_layers(explanation.text, model)
    edges = list(
        accumulate(((len(w.word) + 3) * _LETTER_WIDTH for w in explanation.words), initial=_MARGIN)
    )
    xs = [fmean(edges[i : i + 2]) for i in range(len(explanation.words))]
    floor = _MARGIN + len(layers) * _LAYER_HEIGHT
    labels = (
        f'<text x="{x:.0f}" y="{floor + 20}" '
        f'fill="{colour_of(word.score)}">{escaped(word.word)}</text>'
        for x, word in zip(xs, explanation.words, strict=True)
    )
    width, height = edges[-1] + _MARGIN + _NODE_GAP * len(layers[-1]), floor + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 '
        f'{width} {height}" '
        'font-family="sans-serif" font-size="15" text-anchor="middle">\n'
        f'<title>Feature graph. {explanation._verdict()}</title><rect width="100%" height="100%" '
        'fill="white"/>\n' + "\n".join([*_shapes(layers, xs, floor), *labels, "</svg>\n"])
    )
