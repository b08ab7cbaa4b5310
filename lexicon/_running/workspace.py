"""The folder that holds a build's spool and sums. Its files are no stored format."""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from lexicon._base.errors import LexiconError, naming_file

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


def _is_ours(folder: Path) -> bool:
    is_owned = not hasattr(os, "geteuid") or folder.lstat().st_uid == os.geteuid()
    return is_owned and not folder.is_symlink()


def _claimed(folder: Path, stack: ExitStack) -> bool:
    """False if another run works in it. The system drops the lock when a run is killed."""
    if sys.platform != "win32":
        import fcntl

        handle = os.open(folder, os.O_RDONLY)
        stack.callback(os.close, handle)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # Some network file systems have no locks.
            return not isinstance(error, BlockingIOError)
    return True


def _private(folder: Path, stack: ExitStack) -> Path:
    """It holds the corpus's words."""
    folder.mkdir(0o700, exist_ok=True)
    if not _is_ours(folder):
        raise LexiconError(f"{folder} is someone else's, or a link; choose another `work_dir`")
    folder.chmod(0o700)
    if not _claimed(folder, stack):
        raise LexiconError(
            f"another run with `resume` is working in {folder}; wait for it, or name another output"
        )
    return folder


@contextmanager
def open_workspace(parent: Path | None, kept: Path | None, resume: bool) -> Iterator[Workspace]:
    """`kept` is where `resume` keeps this job's progress. A job that succeeds leaves none."""
    with ExitStack() as stack:
        with naming_file("write to", parent or "the temporary folder"):
            if parent:
                parent.mkdir(parents=True, exist_ok=True)
            if kept and resume:
                folder = _private(kept, stack)
            else:
                folder = Path(tempfile.mkdtemp(prefix="lexicon-", dir=parent))
        workspace = Workspace(folder.absolute(), resume)
        try:
            yield workspace
        except BaseException:
            if not resume:
                workspace.remove()
            raise
        workspace.remove()
        if kept and kept.is_dir() and _is_ours(kept) and _claimed(kept, stack):
            Workspace(kept, False).remove()
