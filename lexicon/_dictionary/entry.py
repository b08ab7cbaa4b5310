from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import repeat

from lexicon._base.choices import Kind, Polarity


@dataclass(frozen=True, slots=True)
class Entry:
    """A term with its evidence. What a list from elsewhere does not say is None.

    `score` is above zero for a positive term, and `ci_low` and `ci_high` bound it. `polarity` is
    neutral where they enclose zero, as for any topic; `association` is the log-odds with which the
    term goes with praise, whatever it says itself. `specificity` is high for a domain's own
    opinions. `kind` is opinion, topic, name or other, and `family` is the commonest of the term's
    inflections.

    >>> entry = lexicon.build("examples/reviews.csv")["leaks"]
    >>> entry.ci_low < entry.score < entry.ci_high < 0
    True
    """

    rank: int
    term: str
    score: float
    polarity: Polarity
    ci_low: float | None = None
    ci_high: float | None = None
    documents: int | None = None
    occurrences: int | None = None
    specificity: float | None = None
    top_positive: int | None = None
    top_negative: int | None = None
    kind: Kind | None = None
    family: str | None = None
    theme: str | None = None
    association: float | None = None


COLUMNS = tuple(field.name for field in fields(Entry))


def entries_of(columns: Mapping[str, Sequence[object]]) -> list[Entry]:
    """A column at a time, as a frozen class's constructor is slow."""
    entries = [*map(Entry.__new__, repeat(Entry, len(columns["term"])))]
    for name in COLUMNS:
        deque(map(vars(Entry)[name].__set__, entries, columns.get(name, repeat(None))), 0)
    return entries


def polarity_of(low: float, high: float) -> Polarity:
    return "positive" if low > 0 else "negative" if high < 0 else "neutral"
