"""What people praise and complain of: the rows, and all that was counted for them."""

from dataclasses import dataclass, fields
from typing import Literal, NamedTuple

from lexicon._analysis.evidence.quoting import Quotation
from lexicon._base.choices import Period
from lexicon._base.percentages import percent
from lexicon._output.tables import Table, table_of

Differs = Literal["higher", "lower"]
Trend = Literal["rising", "falling"]


@dataclass(frozen=True, slots=True)
class Finding:
    """One complaint, request or praise, by its `kind`: the `documents` that state it, and their
    `share` with its interval.

    With ratings, `rating` is the mean of those documents, and `impact` how far the mean of all
    would rise without it. With groups there is one for each `group`, and `differs` says if its
    share is really higher or lower than the others'. With periods, `trend` says if it is rising or
    falling. `status` is "new" for one that the codebook lacked, or "rejected". `wordings`,
    `more_wordings`, `excluded` and `method` define it for a codebook.

    >>> finding = lexicon.findings("examples/reviews.csv")[0]
    >>> finding.polarity, finding.ci_low < finding.share < finding.ci_high
    ('negative', True)
    """

    finding: str
    polarity: str
    theme: str | None
    documents: int
    share: float
    ci_low: float
    ci_high: float
    wordings: str
    example: str
    rating: float | None = None
    impact: float | None = None
    impact_low: float | None = None
    impact_high: float | None = None
    group: str | None = None
    differs: Differs | None = None
    trend: Trend | None = None
    more_wordings: str = ""
    status: str = ""
    kind: str = ""
    excluded: str = ""
    method: str = ""

    @property
    def _is_felt(self) -> bool:
        """Whether its impact is more than chance."""
        return (self.impact_low or 0) * (self.impact_high or 0) > 0


@dataclass(frozen=True, slots=True)
class Theme:
    """A theme: the `documents` that speak of it, their `share`, and how many praise it,
    complain of it, and make `requests` about it. One document can do all three.

    With groups there is one for each `group`. `complaint_share` is the share of the group's
    documents that complain of it, with its interval, and `differs` says if it is really higher or
    lower than the others'. With periods, `trend` says if it is rising or falling.

    >>> theme = lexicon.themes("examples/reviews.csv")[0]
    >>> theme.negative <= theme.documents
    True
    """

    theme: str
    documents: int
    share: float
    positive: int
    negative: int
    terms: str
    example: str
    group: str | None = None
    complaint_share: float | None = None
    ci_low: float | None = None
    ci_high: float | None = None
    differs: Differs | None = None
    trend: Trend | None = None
    requests: int = 0


@dataclass(frozen=True, slots=True)
class GroupTerm:
    """A polar term, with its inflections, that a group's documents use more than the others do.

    >>> texts = ["The lid leaks", "A sturdy pan"] * 20
    >>> found = lexicon.themes(texts, by=["A", "B"] * 20, keep_duplicates=True).group_terms
    >>> [(each.group, each.share) for each in found if each.term == "leaks"]
    [('A', 1.0)]
    """

    group: str
    term: str
    score: float
    documents: int
    share: float
    share_elsewhere: float


THEME_COLUMNS = [field.name for field in fields(Theme)]
GROUP_COLUMNS = [field.name for field in fields(GroupTerm)]


class Cell(NamedTuple):
    """A count of documents."""

    kind: Literal["finding", "theme"]
    name: str
    side: str
    group: str | None = None


class Movement(NamedTuple):
    """How a share moves over the periods, beyond chance and its own noise."""

    trend: Trend | None
    periods: tuple[str, str]  # Where the fitted line starts and ends,
    shares: tuple[float, float]  # and its shares there.
    spikes: list[str]


class Analysis(NamedTuple):
    documents: int  # That were counted.
    findings: list[Finding]
    themes: list[Theme]
    examples: dict[Cell, Quotation]  # The clearest of each count,
    samples: dict[Cell, list[Quotation]]  # a random sample,
    missed: dict[Cell, list[Quotation]]  # and the nearest statements that a finding did not take.
    statements: dict[str, int]  # By side;
    unjoined: dict[str, int]  # and those of them that join no finding.
    sides: dict[str, str]
    mean_rating: float | None
    rating_unit: str  # With two labels it is "%", of positive documents.
    column: str | None
    period: Period | None
    sizes: dict[str, int]  # Of the groups.
    findings_by_group: list[Finding]
    themes_by_group: list[Theme]
    group_terms: list[GroupTerm]
    movements: dict[Cell, Movement]
    stray_periods: list[str]  # Too far from the others to bear on a trend.
    shares: dict[Cell, float]  # Of all documents.
    effective_size: float | None  # Where they are weighted.

    def cost(self, finding: Finding, with_interval: bool = True) -> str:
        """Such as "costs 0.10 stars (0.04 to 0.16)". Every view says it so, and none with a
        sign."""
        if finding.impact is None or finding.impact_low is None or finding.impact_high is None:
            return ""
        sign = (
            -1
            if finding.impact < 0 or (not finding.impact and finding.polarity == "positive")
            else 1
        )
        factor, decimals = (
            (100, 1) if self.rating_unit == "%" else (1, 2 if abs(finding.impact) >= 0.0095 else 3)
        )
        size, low, high = (
            f"{x:z.{decimals}f}"
            for x in (
                factor * abs(finding.impact),
                *sorted(sign * factor * x for x in (finding.impact_low, finding.impact_high)),
            )
        )
        said = (
            f"{'costs' if sign > 0 else 'adds'} {size} {self.rating_unit.replace('%', '% points')}"
        )
        return said + f" ({low} to {high})" * with_interval

    def weighting_note(self) -> str:
        return (
            "Shares, ratings and impacts are weighted, and counts are not. "
            "Intervals and tests go by "
            f"the effective sample size, {self.effective_size:,.0f}."
            if self.effective_size
            else ""
        )

    @property
    def verbs(self) -> dict[str, str]:
        """What the documents of each side are called."""
        is_named = self.sides["negative"] != "negative"
        return self.sides if is_named else {"positive": "praise", "negative": "complaints"}

    def not_counted(self, side: str) -> str:
        every, left = self.statements[side], self.unjoined[side]
        kinds = "complaints and requests" if side == "negative" else "statements of praise"
        if every == 1:
            return f"The one {side} statement joins {'no' if left else 'a'} finding."
        return (
            f"Of {every:,} {kinds}, {left:,} ({percent(left / every)}) "
            f"join{'s' * (left == 1)} no finding."
            if every
            else ""
        )

    def stray_note(self) -> str:
        count = sum(self.sizes[period] for period in self.stray_periods)
        named = ", ".join(self.stray_periods[:3]) + ", …" * (len(self.stray_periods) > 3)
        lie = "document lies" if count == 1 else "documents lie"
        return (
            f"{count:,} {lie} far from the other dates ({named}), and no trend rests on them."
            * bool(count)
        )

    def leading(self, side: str) -> list[Finding]:
        return [each for each in self.findings if each.polarity == side and each.documents]

    def group_table(self) -> Table:
        return table_of(self.group_terms, GROUP_COLUMNS)
