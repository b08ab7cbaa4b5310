"""Finding a table's columns by the names that people give them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from lexicon._base.errors import LexiconError, suggestion

SENTENCE_END = re.compile(r"[.!?…。！？][\"'”’)]*\s*\Z")
_TITLES = {"title", "headline", "summary", "subject", "pros", "cons"}


def _plain(name: str) -> str:
    return "".join(c for c in name.casefold() if c not in " _-.\t\xa0\ufeff")


@dataclass(frozen=True)
class Column:
    """A column to find: by the user's name for it, or else by the first tier with a usual name."""

    role: str
    name: str | None = None
    usual_names: Sequence[str] = ()

    def matches(self, header: Sequence[str]) -> list[int]:
        if self.name is not None and self.name in header:
            return [i for i, cell in enumerate(header) if cell == self.name]
        tiers = [[_plain(self.name)]] if self.name else map(str.split, self.usual_names)
        for tier in tiers:
            # A nested field such as "review.text" goes by its last part too.
            for names in (header, [c if " " in c else c.rpartition(".")[2] for c in header]):
                if found := [i for i, cell in enumerate(names) if _plain(cell) in tier]:
                    return found
        return []

    def index(self, header: Sequence[str], file_name: str) -> int:
        found = self.matches(header)
        if len(found) == 1:
            return found[0]
        if not found and (self.name or "").isdecimal() and 0 < int(self.name or 0) <= len(header):
            return int(self.name or 0) - 1
        columns = ", ".join(repr(cell[:40]) for cell in header[:30])
        keyword = "by" if self.role == "group" else f"{self.role}_column"
        if not self.name:
            problem = f"{'several columns' if found else 'no column'} that could be the {self.role}"
            cure = f"choose with `{keyword}`"
            if not found and self.role == "text":
                cure += ", and pass `header=False` if the first row is a document"
        elif found:
            problem, cure = f"several columns named {self.name!r}", "rename all but one"
        else:
            problem = f"no column {self.name!r}"
            cure = suggestion(self.name, header) or f"correct `{keyword}`"
        raise LexiconError(f"{file_name} has {problem} (its columns: {columns}); {cure}")


# No column of the file: the cells that tell one record from another with the same text.
RECORD = Column("record")


def text_column(name: str | None) -> Column:
    first_choice = (
        "text texts review reviews reviewtext reviewstext reviewbody reviewcontent comment "
        "comments commenttext body content message tweet tweets tweettext fulltext sentence "
        "document feedback"
    )
    return Column("text", name, [first_choice, "post response description phrase"])


def is_question(name: str) -> bool:
    """Whether a column's name is a survey's wording: a question, or a sentence."""
    words = len(name.split()) + len(re.findall("[\u0e00-\u109f\u3040-\u9fff]", name)) / 2
    return bool(re.search("[?？؟]", name)) or words > (
        2 if name.rstrip().endswith((".", ":", "。")) else 3
    )


def is_title(name: str) -> bool:
    words = re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    is_of_a_thing = not {"product", "item", "job", "book", "movie"}.isdisjoint(words)
    return not _TITLES.isdisjoint(words) and not is_of_a_thing


def label_column(name: str | None) -> Column:
    ratings = "rating ratings stars star starrating overall score"
    return Column("label", name, ["label labels sentiment polarity class target", ratings, "nps"])
