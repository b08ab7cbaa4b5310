"""A comparison as one HTML file, with a plot of one dictionary's scores against the other's."""

from collections.abc import Iterator

from lexicon._dictionary.entry import Entry
from lexicon._exchange.differences import Differences
from lexicon._output.markup import escaped, page, stylesheet

_ROWS_SHOWN, _POINTS_SHOWN, _LABELS_TRIED = 5000, 5000, 40
_SIZE, _REACH = 600, 250


def _marks(comparison: Differences) -> Iterator[str]:
    kinds = {c.term: c.kind for c in comparison.terms if comparison.is_listed(c)}
    scores = [(c, c.a.score, c.b.score) for c in comparison.terms if c.a and c.b]
    widest_a = max((abs(a) for _, a, _ in scores), default=0) or 1
    widest_b = max((abs(b) for _, _, b in scores), default=0) or 1
    for value in (-1, 1):
        yield (
            f'<text x="{300 + value * _REACH}" y="316" class="tick">{value * widest_a:+.1f}</text>'
        )
        yield (
            f'<text x="280" y="{304 - value * _REACH}" class="tick">{value * widest_b:+.1f}</text>'
        )
    scores.sort(key=lambda row: kinds.get(row[0].term) or "~")
    labelled: list[tuple[float, float]] = []
    labels = []
    for number, (change, a, b) in enumerate(scores[:_POINTS_SHOWN]):
        x, y = _SIZE / 2 + a / widest_a * _REACH, _SIZE / 2 - b / widest_b * _REACH
        kind = kinds.get(change.term)
        title = f"<title>{escaped(change.term)}: {a:+.2f} and {b:+.2f}</title>"
        if kind == "sign":
            yield f'<path d="M{x:.0f} {y - 5:.0f}l5 5-5 5-5-5z" fill="currentColor">{title}</path>'
        else:
            look = 'r="3.5" fill="#cc79a7"' if kind else 'r="2" fill="#767676" opacity=".3"'
            yield f'<circle cx="{x:.0f}" cy="{y:.0f}" {look}>{title}</circle>'
        is_clear = all(abs(x - u) > 80 or abs(y - v) > 16 for u, v in labelled)
        if kind and number < _LABELS_TRIED and is_clear:
            labelled.append((x, y))
            labels.append(
                f'<text x="{x:.0f}" y="{y - 8:.0f}" '
                f'class="label">{escaped(change.term[:20])}</text>'
            )
    yield from labels


def _plot(comparison: Differences) -> str:
    a, b = map(escaped, comparison.names)
    shared = comparison.shared
    cut = f" It shows {_POINTS_SHOWN:,} terms, those that differ first." * (
        len(shared) > _POINTS_SHOWN
    )
    return (
        f'<figure><svg viewBox="0 0 {_SIZE} {_SIZE}" role="img" aria-label="Scores in {a} against '
        f'scores in {b}">'
        '<path d="M30 300H570M300 30V570" stroke="#767676"/>'
        f'<text x="300" y="592">Score in {a}</text><text transform="translate(16 300) '
        f'rotate(-90)">Score in {b}</text>'
        f"{''.join(_marks(comparison))}</svg><figcaption>Diamonds change sign, and pink dots "
        f"differ in strength or usage.{cut}</figcaption></figure>"
    )


def _cell(entry: Entry | None, share: float | None) -> str:
    if entry is None:
        return "<td>–</td>"
    interval = (
        ""
        if entry.ci_low is None
        else f" <small>{entry.ci_low:+.2f} to {entry.ci_high:+.2f}</small>"
    )
    used = "" if share is None else f"<br><small>in {share:.1%} of the documents</small>"
    return f'<td><b class="{entry.polarity}">{entry.score:+.2f}</b>{interval}{used}</td>'


def comparison_page(comparison: Differences) -> str:
    a, b = map(escaped, comparison.names)
    body = [
        f"<h1>{a} and {b}</h1><p>They share {len(comparison.shared):,} terms. "
        f"{comparison.caveat or ''}</p>",
        _plot(comparison),
    ]
    for title, changes in comparison.sections():
        body.append(f"<h2>{escaped(title)}: {len(changes):,}</h2>")
        if len(changes) > _ROWS_SHOWN:
            body.append(f"<p>These are the {_ROWS_SHOWN:,} strongest; the CSV output has all.</p>")
        if rows := "".join(
            f"<tr><th><bdi>{escaped(c.term)}</bdi></th>"
            f"{_cell(c.a, c.share_a)}{_cell(c.b, c.share_b)}</tr>"
            for c in changes[:_ROWS_SHOWN]
        ):
            body.append(
                f'<div class="scrolls" tabindex="0"><table><thead><tr><th>Term</th><th>{a}</th>'
                f"<th>{b}</th></tr></thead>{rows}</table></div>"
            )
    return page(
        " and ".join(comparison.names), f'<main class="narrow">{"".join(body)}</main>', stylesheet()
    )
