"""The JSON file beside a dictionary, which tells how it was made."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lexicon._base.errors import LexiconError, naming_file
from lexicon._model.card import parse_versioned
from lexicon._model.neutrality import Neutrality
from lexicon._model.tokenizer import Tokenizer
from lexicon._output.files import atomic_write

FORMAT = 3
_FINGERPRINT = "file_sha256"
_SECTIONS = ("model", "tokenizer", "corpus", "settings", "negators", "neutrality", "words")

Negators = Mapping[str, list[str]]  # By where they stand to the term that they turn.


def record_path(path: Path) -> Path:
    return path.with_name(path.name + ".json")


def write_record(dictionary: Path, record: Mapping[str, Any]) -> None:
    with atomic_write(record_path(dictionary)) as file:
        file.write(json.dumps({"format": FORMAT, **record}, indent=2).encode() + b"\n")


def bound(record: Mapping[str, Any], table: str, content: bytes) -> dict[str, Any]:
    """To a table and its bytes. A stored record gains no field, so that it is saved as it was."""
    if "table" in record and _FINGERPRINT not in record:
        return {**record, "table": table}
    return {**record, "table": table, _FINGERPRINT: hashlib.sha256(content).hexdigest()}


def is_as_written(dictionary: Path) -> bool:
    """Far quicker than reading the terms. A file that was saved again may still be unedited."""
    with naming_file("read", dictionary):
        found = hashlib.sha256(dictionary.read_bytes()).hexdigest()
    return found == read_record(dictionary).get(_FINGERPRINT)


def read_record(dictionary: Path) -> dict[str, Any]:
    """Empty for a dictionary that has none."""
    path = record_path(dictionary)
    if not path.is_file():
        return {}
    try:
        with naming_file("read", path):
            record = parse_versioned(path.read_bytes(), FORMAT, path)
        if not all(isinstance(record.get(section, {}), dict) for section in _SECTIONS):
            raise ValueError("a section is no object")
        Tokenizer(**record.get("tokenizer", {}))
        Neutrality(**record.get("neutrality", {}))
        for words in (*record.get("negators", {}).values(), record.get("words", {}).values()):
            "".join(words).encode()
    except (LookupError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise LexiconError(
            f"{path} is not the record of a dictionary; restore or delete it"
        ) from error
    return record


def recorded_settings(dictionary: Path) -> dict[str, Any]:
    try:
        return dict(read_record(dictionary).get("settings", {})) if dictionary.is_file() else {}
    except LexiconError:
        return {}
