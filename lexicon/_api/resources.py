"""What the jobs that spool a corpus need around them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexicon._base.arguments import byte_size, optional_path
from lexicon._base.build_settings import DEFAULT_MEMORY
from lexicon._base.choices import PathLike
from lexicon._base.progress import current_progress
from lexicon._engines.loaded import LoadedModel
from lexicon._running.cluster import open_runner
from lexicon._running.workspace import open_workspace
from lexicon._spool.spool import Resources


@contextmanager
def open_resources(
    model: LoadedModel,
    threads: int | None,
    memory: int | str = DEFAULT_MEMORY,
    work_dir: PathLike | None = None,
    output: Path | None = None,
    resume: bool = False,
    scheduler: str | None = None,
) -> Iterator[Resources]:
    progress, size, folder = (
        current_progress(),
        byte_size("memory", memory),
        optional_path("work_dir", work_dir),
    )
    if not folder and (resume or scheduler not in (None, "local")):
        # The temporary folder is one machine's own, and may not outlast a restart.
        folder = output.parent if output else Path()
    name = f".{output.name[:100] if output else 'lexicon'}.resume"
    kept = (folder or (output.parent if output else Path())) / name if output or resume else None
    with (
        open_workspace(folder, kept, resume) as workspace,
        open_runner(scheduler, threads, progress) as runner,
    ):
        yield Resources(model, runner, workspace, size, progress)
