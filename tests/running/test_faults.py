"""Real processes, really killed."""

import os
import random
import resource
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from support import COMMAND, process, texts, write

from lexicon import LexiconError
from lexicon._running import cluster as on_cluster
from lexicon._running.workspace import open_workspace

EARLIER = b"the earlier output"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    lines = texts(5000)
    for part in range(12):
        write(
            folder / f"{part:02}.txt",
            "".join(f"{line} p{part} n{copy}\n" for copy in range(4) for line in lines),
        )
    return folder


@pytest.fixture(scope="module")
def expected(corpus):
    return process("build", corpus).stdout


def start(*words, **options):
    return subprocess.Popen(
        [*COMMAND, *map(str, words)], stderr=subprocess.PIPE, text=True, **options
    )


def wait_until(condition, running):
    deadline = time.monotonic() + 120
    while not condition() and running.poll() is None:
        assert time.monotonic() < deadline
        time.sleep(0.002)


def spooled(folder="."):
    return sum(not name.endswith(".part") for _, _, names in os.walk(folder) for name in names)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupt_leaves_the_earlier_output_and_no_litter(corpus, stop):
    write("d.csv", EARLIER)
    words = "build", corpus, "-o", "d.csv", "--work-dir", ".", "--threads", 1, "--quiet"
    # Under nohup, or in the background, the child would inherit an ignored signal.
    running = start(*words, preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL))
    wait_until(lambda: spooled() > 1, running)
    running.send_signal(stop)
    assert (running.communicate()[1].strip(), running.returncode) == ("Interrupted.", 130)
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"d.csv": EARLIER}


@pytest.mark.slow
def test_kills_at_random_moments_resume_to_the_same_bytes(corpus, expected):
    write("d.csv", EARLIER)
    rng, kills = random.Random(0), 0
    while True:
        running, goal = (
            start("build", corpus, "-o", "d.csv", "--resume"),
            spooled() + rng.randint(1, 8),
        )
        wait_until(lambda: spooled() >= goal, running)  # noqa: B023
        time.sleep(rng.random() / 100)
        running.kill()
        running.communicate()
        assert Path("d.csv").read_bytes() in (EARLIER, expected.encode())
        if running.returncode == 0:
            break
        assert running.returncode == -signal.SIGKILL
        kills += 1
    assert kills > 1
    assert Path("d.csv").read_text("utf-8") == expected


@pytest.mark.parametrize("command", ["build", "score"])
def test_a_full_disk_leaves_the_earlier_output(corpus, command):
    write("out.csv", EARLIER)
    result = process(
        command,
        corpus,
        "-o",
        "out.csv",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000,) * 2),
    )
    assert result.returncode == 1
    assert result.stderr.startswith("Error: cannot write")
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"out.csv": EARLIER}


def test_a_closed_pipe_ends_the_run_quietly(corpus):
    running = start("score", corpus, stdout=subprocess.PIPE)
    assert running.stdout.readline().startswith("id,label")
    running.stdout.close()
    assert running.stderr.read() == ""
    assert running.wait() != 0


@pytest.fixture
def cluster():
    """A scheduler and two worker processes on loopback."""
    from distributed import Client

    with ExitStack() as stack:

        def started(program, *flags):
            command = [sys.executable, "-m", f"distributed.cli.{program}", *flags]
            command += [
                "--no-dashboard",
                "--host",
                "127.0.0.1",
                "--dashboard-address",
                "127.0.0.1:0",
            ]
            running = subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd="/")
            stack.callback(running.wait)
            stack.callback(running.kill)
            return running

        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        address = f"tcp://127.0.0.1:{port}"
        scheduler = started("dask_scheduler", "--port", str(port))
        workers = [started("dask_worker", address, "--nthreads", "1", "--no-nanny") for _ in "ab"]
        with Client(address, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, workers, scheduler


@pytest.mark.parametrize("lost", ["workers", "scheduler"])
@pytest.mark.slow
def test_a_cluster_that_fails_says_so_and_the_build_resumes(corpus, expected, cluster, lost):
    address, workers, scheduler = cluster
    running = start("build", corpus, "-o", "d.csv", "--resume", "--scheduler", address, "--quiet")
    wait_until(lambda: spooled() > 3, running)
    for each in workers if lost == "workers" else [scheduler]:
        each.kill()
    said = running.communicate(timeout=120)[1]
    assert said.count("\n") == running.returncode == 1, said
    assert lost in said
    assert "--resume" in said
    assert spooled() > 3
    assert process("build", corpus, "-o", "d.csv", "--resume").returncode == 0
    assert Path("d.csv").read_text("utf-8") == expected


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_same_bytes(corpus, cluster):
    address, workers, _ = cluster
    twice = [corpus, corpus]  # More than one shard.
    running = start("build", *twice, "-o", "d.csv", "--scheduler", address, "--work-dir", "work")
    wait_until(lambda: spooled("work") > 3, running)
    assert running.poll() is None
    workers[0].kill()
    assert running.wait() == 0, running.stderr.read()
    assert Path("d.csv").read_text("utf-8") == process("build", *twice).stdout

    for flags in ([], ["--dictionary", "d.csv"]):
        part = write("part.txt", "\n".join(texts(50)))
        assert (
            process("score", part, *flags, "--scheduler", address).stdout
            == process("score", part, *flags).stdout
            != ""
        )
    refused = process("score", write("bad.txt", b"\xff\n"), "--scheduler", address, "--quiet")
    assert refused.stderr.count("\n") == refused.returncode == 1
    assert "--encoding" in refused.stderr


@pytest.mark.slow
def test_opinions_and_findings_are_the_same_on_a_cluster(cluster):
    corpus, flags = write("a.txt", "\n".join(texts(300))), ["--scheduler", cluster[0]]
    for command in ("opinions", "findings"):
        assert process(command, corpus, *flags).stdout == process(command, corpus).stdout != ""


@pytest.mark.slow
def test_paused_workers_do_not_hang_a_job_and_late_ones_are_used(cluster, monkeypatch):
    from distributed import Client, Status, get_worker

    def set_status(dask_worker, status):
        dask_worker.memory_manager.memory_pause_fraction = False
        dask_worker.status = status

    def work(_):
        time.sleep(0.1)
        return get_worker().address

    monkeypatch.setattr(on_cluster, "_SECONDS_TO_REPLACE_WORKERS", 2)
    with Client(cluster[0], set_as_default=False) as client:
        first, second = client.nthreads()
        runner = on_cluster.Cluster(client)
        runner.threads, results = 1, runner.map(work, range(40))
        assert {next(results) for _ in range(20)} == {first, second}
        assert runner.threads == 2
        client.run(set_status, status=Status.paused, workers=[first])
        assert [*results][-1] == second
        client.run(set_status, status=Status.paused)
        with pytest.raises(LexiconError, match="paused for lack of memory"):
            list(runner.map(work, range(3)))


def test_a_second_run_to_the_same_output_is_told_of_the_first(corpus):
    with open_workspace(Path(), Path(".d.csv.resume"), resume=True):
        said = process("build", corpus, "-o", "d.csv", "--resume").stderr
    assert "another run with --resume" in said


@pytest.mark.slow
def test_a_local_cluster_starts_by_itself(corpus, expected):
    assert process("build", corpus, "--scheduler", "local", "--threads", 2).stdout == expected
