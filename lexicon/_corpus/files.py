"""From the paths, folders and globs that users give to the files behind them."""

import glob
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lexicon._choices import Format
from lexicon._corpus.source import STANDARD_INPUT
from lexicon._errors import LexiconError
from lexicon._progress import Progress

_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_FORMATS: dict[str, Format] = {
    **dict.fromkeys([".csv", ".tsv", ".tab"], "csv"),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl"),
    **dict.fromkeys([".parquet", ".pq"], "parquet"),
    **dict.fromkeys([".xlsx", ".xlsm"], "xlsx"),
}
_TEXT = (".txt", ".text", "")
_UNSUPPORTED = (".xls", ".ods", ".zip", ".tar", ".tgz", ".7z", ".pdf", ".doc", ".docx")
_CLASS_FOLDERS = ("pos", "positive", "neg", "negative")


class File(NamedTuple):
    path: Path
    label: str | None = None  # The name of its pos/ or neg/ folder.
    span: tuple[int, int] | None = None  # Only these bytes of it.
    copy: Path | None = None  # Where its bytes are, if it was a pipe.


def suffix_of(path: Path) -> str:
    suffix = path.suffix.lower()
    return Path(path.stem).suffix.lower() if suffix in _COMPRESSED else suffix


def format_of(path: Path) -> Format | None:
    suffix = suffix_of(path)
    if suffix in _UNSUPPORTED:
        raise LexiconError(f"cannot read {suffix} files; unpack {path}, or save it as CSV or text")
    return _FORMATS.get(suffix)


def _is_class_folder(path: Path) -> bool:
    return path.name.lower() in _CLASS_FOLDERS and path.is_dir()


def _in_folder(folder: Path, any_name: bool, progress: Progress) -> Iterator[Path]:
    # Beside pos/ and neg/, data sets keep unlabelled texts and lists of links.
    classes = sorted(filter(_is_class_folder, folder.iterdir()))
    left_out = []
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if not path.is_file() or any(part.startswith((".", "_", "~$")) for part in parts):
            continue
        is_readable = any_name or suffix_of(path) in (*_FORMATS, *_TEXT)
        if is_readable and (len(classes) < 2 or folder / parts[0] in classes):
            yield path
        else:
            left_out.append(path)
    if left_out:
        reason = "outside pos/ and neg/" if len(classes) > 1 else "of unknown kinds"
        progress.warn(f"left out {len(left_out):,} files {reason}, such as {left_out[0]}")


def _absent(path: Path) -> LexiconError:
    if len(path.name.split()) > 1 and not path.suffix[1:].isalnum():
        return LexiconError(
            f"there is no file {str(path)[:60]!r}; if that is a text and no path, put it in a file "
            "or a list"
        )
    return LexiconError(f"there is no file {path}; check the path")


def find_files(paths: Iterable[Path], any_name: bool, progress: Progress) -> list[File]:
    found: list[Path] = []
    for given in paths:
        if given == STANDARD_INPUT or given.exists():
            matches = [given]
        elif not (matches := sorted(map(Path, glob.glob(str(given), recursive=True)))):  # noqa: PTH207
            raise _absent(given)
        files: list[Path] = []
        for path in matches:
            is_folder = path != STANDARD_INPUT and path.is_dir()
            files += _in_folder(path, any_name, progress) if is_folder else [path]
        if not files:
            raise LexiconError(f"{given} holds no files to read; check the path, or pass `format`")
        found += dict.fromkeys(files)
    return [File(p, p.parent.name if _is_class_folder(p.parent) else None) for p in found]
