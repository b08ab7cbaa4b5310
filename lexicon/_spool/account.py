"""What became of a corpus's rows."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Account(NamedTuple):
    """The rows that were `read` are the sum of the others."""

    read: int
    skipped: int
    empty: int
    set_aside: int
    without_group: int
    counted: int

    def __str__(self) -> str:
        reasons = {
            "skipped as broken": self.skipped,
            "empty": self.empty,
            "set aside": self.set_aside,
            "without a group": self.without_group,
        }
        lost = "".join(f"{count:,} {reason}, " for reason, count in reasons.items() if count)
        return f"{self.read:,} read: {lost}{self.counted:,} counted"


def what_was_set_aside(counts: Mapping[str, Any]) -> str:
    def documents(key: str) -> str:
        return f"{counts[key]:,} document{'s' * (counts[key] != 1)}"

    parts = []
    if "copies" in counts:
        kind = "record or retweet" if counts["copies"] == 1 else "records or retweets"
        parts.append(f'{counts["copies"]:,} repeated {kind}, such as "{counts["copy_example"]}"')
    if "boilerplate" in counts:
        example = counts["boilerplate_example"]
        parts.append(f'boilerplate in {documents("boilerplate")}, such as "{example}"')
    if "quoted_replies" in counts:
        parts.append(f"quoted replies in {documents('quoted_replies')}")
    return "; ".join(parts)
