"""The folder that holds a build's spool and sums. Its files are no stored format."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from lexicon._errors import naming_file

_REMOVING_THREADS = 4  # Deleting a large spool mostly waits for the disk.


def digest(*parts: object) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        content = part if isinstance(part, bytes) else repr(part).encode()
        hashed.update(len(content).to_bytes(8) + content)
    return hashed.hexdigest()[:32]


def random_name() -> str:
    return os.urandom(16).hex()


@dataclass(frozen=True)
class Workspace:
    """A file's name stands for all that went into it, so one that exists need not be made again."""

    folder: Path
    is_kept: bool  # After a failure, for `resume`.

    @contextmanager
    def writing(self, name: str) -> Iterator[Path]:
        draft = self.folder / f"{random_name()}.part"
        with naming_file("write to", f"{self.folder} (`work_dir` moves it)"):
            yield draft
            draft.replace(self.folder / name)

    def remove(self) -> None:
        # Once it is renamed, no thread that still runs can add to it.
        with suppress(OSError):
            gone = self.folder.rename(self.folder.with_name(f"lexicon-{random_name()}"))
            with ThreadPoolExecutor(_REMOVING_THREADS) as pool:
                pool.map(Path.unlink, list(gone.iterdir()))
            shutil.rmtree(gone, ignore_errors=True)


@contextmanager
def open_workspace(parent: Path | None, resumable_name: str | None = None) -> Iterator[Workspace]:
    with naming_file("write to", parent or "the temporary folder"):
        if parent:
            parent.mkdir(parents=True, exist_ok=True)
        if parent and resumable_name:
            folder = parent / resumable_name
            folder.mkdir(exist_ok=True)
        else:
            folder = Path(tempfile.mkdtemp(prefix="lexicon-", dir=parent))
    workspace = Workspace(folder.absolute(), bool(resumable_name))
    try:
        yield workspace
    except BaseException:
        if not workspace.is_kept:
            workspace.remove()
        raise
    workspace.remove()
