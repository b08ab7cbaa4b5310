"""Checks of what callers pass.

Messages name a keyword in backticks, as `min_docs` or `engine='onnx'`. The commands show its flag.
"""

import math
import os
import re
from collections.abc import Iterable
from numbers import Integral, Real
from pathlib import Path

from lexicon._base.errors import LexiconError

_LONGEST_NAME, _LONGEST_PATH = 255, 4000  # In bytes.


class ArgumentError(LexiconError):
    """An argument that would be wrong with any input."""


def _refusal(keyword: str, wanted: str, value: object) -> ArgumentError:
    return ArgumentError(f"`{keyword}` must be {wanted}, not {value!r:.60}")


def check_choice(keyword: str, value: object, choices: Iterable[object]) -> None:
    allowed = list(choices)
    if value not in allowed:
        listed = ", ".join(str(choice) for choice in allowed if choice is not None)
        raise _refusal(keyword, f"one of {listed}", value)


def check_count(keyword: str, value: object, least: int = 1, most: int | None = None) -> int:
    if not isinstance(value, Integral) or int(value) < least or (most and int(value) > most):
        span = f"from {least} to {most}" if most else f"of at least {least}"
        raise _refusal(keyword, f"a whole number {span}", value)
    return int(value)


def check_number(
    keyword: str,
    value: object,
    wanted: str = "a number",
    least: float = -math.inf,
    below: float = math.inf,
) -> float:
    if not isinstance(value, Real) or not least <= float(value) < below or math.isinf(value):
        raise _refusal(keyword, wanted, value)
    return float(value)


def path_of(keyword: str, given: object) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise ArgumentError(f"`{keyword}` must be a path, not a {type(given).__name__}")
    name = os.fsdecode(given)
    if not name:
        raise ArgumentError(f"`{keyword}` is an empty path; name a file")
    spelled = name.encode(errors="replace")
    is_long = len(spelled) > _LONGEST_PATH or max(map(len, spelled.split(b"/"))) > _LONGEST_NAME
    if is_long or "\0" in name:
        raise ArgumentError(f"`{keyword}` must be a path, but {name[:40]!r}… looks like a text")
    return Path(name)


def optional_path(keyword: str, given: object) -> Path | None:
    return None if given is None else path_of(keyword, given)


def byte_size(keyword: str, given: object) -> int:
    if isinstance(given, Integral):
        return check_count(keyword, given)
    found = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?([kmgt])i?b?", str(given).strip().lower())
    if not found:
        raise _refusal(keyword, "a size such as 500MB or 2GB", given)
    return int(float(found[1]) * 1024 ** " kmgt".index(found[2]))
