"""Settling one layout for a whole column of dates."""

from collections import Counter
from collections.abc import Mapping

from lexicon._base.choices import Period
from lexicon._base.errors import LexiconError
from lexicon._corpus.values.dates import (
    BUDDHIST,
    DAY_FIRST,
    MONTH_FIRST,
    YEAR_FIRST,
    Readings,
    Stretch,
    period_of,
)

_ORDERS = DAY_FIRST, MONTH_FIRST, YEAR_FIRST
_FAR_FEWER_YEARS = 3

Cells = Mapping[str, Readings]  # By where each stands, and as what.


def _first_difference(cells: Cells, layouts: list[str], period: Period) -> str | None:
    named = ((at, {period_of(cell[x], period) for x in layouts}) for at, cell in cells.items())
    return next((at for at, names in named if len(names) > 1), None)


def _possible_orders(cells: Cells, day_first: bool | None) -> list[str]:
    against = {o: next((at for at, cell in cells.items() if o not in cell), "") for o in _ORDERS}
    if day_first is not None:
        order = DAY_FIRST if day_first else MONTH_FIRST
        if against[order]:
            raise LexiconError(f"{against[order]} cannot have the {order} first; check that date")
        return [order]
    if all(against.values()):
        raise LexiconError(
            f"{against[MONTH_FIRST]} has the day first, but {against[DAY_FIRST]} the month; write "
            "all dates alike"
        )
    return [order for order in _ORDERS if not against[order]]


def _order(cells: Cells, period: Period, day_first: bool | None) -> str:
    if all(BUDDHIST in cell for cell in cells.values()):
        if all(len(cell) > 1 for cell in cells.values()):
            place, cell = next(iter(cells.items()))
            years = " or ".join(sorted({str(stretch.start.year) for stretch in cell.values()}))
            raise LexiconError(f"{place} may be in {years}; write the years with four digits")
        return BUDDHIST
    if at := next((at for at, cell in cells.items() if cell.keys() == {BUDDHIST}), None):
        raise LexiconError(f"{at} is far from the other dates; write its year with four digits")
    orders = _possible_orders(cells, day_first)
    if YEAR_FIRST in orders[1:]:
        # A corpus spans far fewer years than a month has days.
        last, first = (
            len({cell[order].start.year for cell in cells.values()})
            for order in (orders[0], YEAR_FIRST)
        )
        if _FAR_FEWER_YEARS * first <= last:
            return YEAR_FIRST
        if _FAR_FEWER_YEARS * last > first and (at := _first_difference(cells, orders, period)):
            readings = " or ".join(dict.fromkeys(str(cells[at][order].start) for order in orders))
            raise LexiconError(
                f"{at} may be {readings}; write the years with four digits, or, if the year comes "
                "last, pass `day_first=True` or `day_first=False`"
            )
        orders.remove(YEAR_FIRST)
    if at := _first_difference(cells, orders, period):
        raise LexiconError(
            f"{at} may have the day or the month first; pass `day_first=True` or `day_first=False`"
        )
    return orders[0]


def settled(cells: Cells, period: Period, day_first: bool | None) -> dict[str, Stretch]:
    """A month's name is of the language that explains most of the column: "listopad" is November
    in Polish, and October in Croatian."""
    numeric = {
        at: cell for at, cell in cells.items() if not cell.keys().isdisjoint((*_ORDERS, BUDDHIST))
    }
    order = _order(numeric, period, day_first) if numeric else ""
    uses, found = Counter(layout for cell in cells.values() for layout in cell), {}
    for at, cell in cells.items():
        most = max(uses[layout] for layout in cell)
        layouts = [order] if at in numeric else [x for x in cell if uses[x] == most]
        if _first_difference({at: cell}, layouts, period):
            readings = " or ".join(sorted({str(cell[layout].start) for layout in layouts}))
            raise LexiconError(f"{at} may be {readings}, by its language; write it in numbers")
        found[at] = cell[layouts[0]]
    return found
