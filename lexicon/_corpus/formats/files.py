"""From the paths, folders and globs that users give to the files behind them."""

import glob
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path, PurePath
from typing import NamedTuple
from urllib.parse import unquote

from lexicon._base.choices import Format
from lexicon._base.errors import LexiconError
from lexicon._base.progress import Progress
from lexicon._corpus.formats.archives import members_of
from lexicon._corpus.input.source import STANDARD_INPUT

_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_FORMATS: dict[str, Format] = {
    **dict.fromkeys([".csv", ".tsv", ".tab"], "csv"),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl"),
    **dict.fromkeys([".vtt", ".srt"], "vtt"),
    **dict.fromkeys([".parquet", ".pq"], "parquet"),
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], "xlsx"),
}
_TEXT = (".txt", ".text", "")
_PACKED = (".tar", ".tgz", ".7z", ".rar", ".zip")
_UNSUPPORTED = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".xlsb", ".numbers", ".sav", ".dta")
_CLASS_FOLDERS = ("pos", "positive", "neg", "negative")
_ABOUT_THE_DATA = ("readme", "license", "licence")
_NO_VALUE = "__HIVE_DEFAULT_PARTITION__"


class File(NamedTuple):
    path: Path
    member: str | None = None  # Its name in that zip archive,
    size: int | None = None  # and its size there.
    span: tuple[int, int] | None = None  # Only these bytes of it.

    @property
    def place(self) -> Path:
        return self.path / self.member.lstrip("/") if self.member else self.path

    @property
    def label(self) -> str | None:
        """The name of its pos/ or neg/ folder."""
        name = self.place.parent.name
        return name if name.lower() in _CLASS_FOLDERS else None

    @property
    def partition(self) -> dict[str, str]:
        """The columns that folders such as stars=5/ stand for."""
        folders = takewhile(lambda name: "=" in name[1:], self.place.parts[-2::-1])
        pairs = (name.split("=", 1) for name in folders)
        return {unquote(k): "" if v == _NO_VALUE else unquote(v) for k, v in pairs}

    def bytes(self) -> int:
        if self.span:
            return self.span[1] - self.span[0]
        return self.path.stat().st_size if self.size is None else self.size


def suffix_of(path: PurePath) -> str:
    suffix = path.suffix.lower()
    return PurePath(path.stem).suffix.lower() if suffix in _COMPRESSED else suffix


def format_of(path: Path) -> Format | None:
    """Kinds that one reader tells apart by their content have one name here."""
    suffix = suffix_of(path)
    if suffix in _PACKED + _UNSUPPORTED:
        cure = f"unpack {path}" if suffix in _PACKED else f"save {path} as CSV or text"
        raise LexiconError(f"cannot read {suffix} files; {cure}")
    return _FORMATS.get(suffix)


def _documents_among(
    names: Iterable[PurePath], holder: Path, any_name: bool, progress: Progress
) -> list[PurePath]:
    """Of the files in a folder or an archive."""
    shown = [n for n in sorted(names) if not any(p.startswith((".", "_", "~$")) for p in n.parts)]
    # Beside pos/ and neg/, data sets keep unlabelled texts and lists of links.
    levels = zip(*(name.parts[:-2] for name in shown), strict=False)
    depth = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
    tops = {name.parts[depth] for name in shown if len(name.parts) > depth + 1}
    classes = {top for top in tops if top.lower() in _CLASS_FOLDERS}
    kept, left_out = list[PurePath](), list[PurePath]()
    for name in shown:
        is_readable = any_name or suffix_of(name) in (*_FORMATS, *_TEXT, ".zip")
        is_readable &= len(shown) == 1 or name.stem.lower() not in _ABOUT_THE_DATA
        is_inside = len(classes) < 2 or name.parts[depth] in classes
        (kept if is_readable and is_inside else left_out).append(name)
    if left_out:
        reason = "outside pos/ and neg/" if len(classes) > 1 else "of other kinds"
        progress.warn(f"left out {len(left_out):,} files {reason}, such as {holder / left_out[0]}")
    return kept


def _files_at(path: Path, any_name: bool, progress: Progress) -> Iterator[File]:
    if path != STANDARD_INPUT and path.is_dir():
        names = (inner.relative_to(path) for inner in path.rglob("*") if inner.is_file())
        for name in _documents_among(names, path, any_name, progress):
            yield from _files_at(path / name, any_name, progress)
    elif path.suffix.lower() == ".zip":
        members = {
            PurePath(name): File(path, name, size) for name, size in members_of(path).items()
        }
        yield from map(members.__getitem__, _documents_among(members, path, any_name, progress))
    else:
        yield File(path)


def _absent(path: Path) -> LexiconError:
    if len(path.name.split()) > 1 and not path.suffix[1:].isalnum():
        return LexiconError(
            f"there is no file {str(path)[:60]!r}; if that is a text and no path, put it in a file "
            "or a list"
        )
    return LexiconError(f"there is no file {path}; check the path")


def find_files(paths: Iterable[Path], any_name: bool, progress: Progress) -> list[File]:
    found: list[File] = []
    for given in paths:
        if given == STANDARD_INPUT or given.exists():
            matches = [given]
        elif not (matches := sorted(map(Path, glob.glob(str(given), recursive=True)))):  # noqa: PTH207
            raise _absent(given)
        files = [file for path in matches for file in _files_at(path, any_name, progress)]
        if not files:
            raise LexiconError(f"{given} holds no files to read; check the path, or pass `format`")
        found += dict.fromkeys(files)
    return found
