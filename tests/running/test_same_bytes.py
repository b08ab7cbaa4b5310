"""However the work is divided, the output is the same."""

import json
import random
from pathlib import Path

import pytest
from support import reviews, run, texts, write, write_csv

from lexicon._base.progress import Progress
from lexicon._corpus import documents
from lexicon._corpus.input import chunk, source
from lexicon._corpus.input.corpus import Corpus
from lexicon._terms.counting import passes, tallies


@pytest.fixture
def corpus():
    rng = random.Random(0)
    lines = [
        (label, f"{text} rare{rng.randrange(500)} x{rng.random()}") for label, text in reviews(1500)
    ]
    return write_csv("a.csv", ["label", "text"], lines)


@pytest.mark.parametrize(
    "flags",
    ["build", "build --label-column label", "build --method top-k", "build --engine onnx", "score"],
)
def test_threads_and_chunks_change_nothing(corpus, monkeypatch, flags):
    if "onnx" in flags:
        monkeypatch.setattr(chunk, "CHUNK_CHARACTERS", 2000)
    expected = run(*flags.split(), corpus, "--threads", 1).stdout
    monkeypatch.setattr(chunk, "CHUNK_CHARACTERS", 2000)
    monkeypatch.setattr(passes, "_CHUNKS_IN_A_PART", 7)
    assert run(*flags.split(), corpus, "--threads", 5).stdout == expected


def test_a_tally_that_spills_stays_exact(corpus, monkeypatch):
    expected = run("build", corpus, "--min-docs", 2).stdout
    monkeypatch.setattr(chunk, "CHUNK_CHARACTERS", 1500)
    monkeypatch.setattr(source, "_MOST_GROWTH", 1)
    merged, merge = [], tallies.merge
    monkeypatch.setattr(
        tallies, "merge", lambda runs, *rest: merged.append(len(runs)) or merge(runs, *rest)
    )
    assert (
        run("build", corpus, "--min-docs", 2, "--memory", "1KB", "--threads", 1).stdout == expected
    )
    assert sum(count > tallies._RUNS_MERGED_AT_ONCE for count in merged) == 2  # Words, and phrases.


def test_instruction_sets_can_be_forced_and_change_nothing(corpus, monkeypatch, isa):
    expected = run("build", corpus).stdout
    monkeypatch.setenv("LEXICON_ISA", "portable")
    result = run("build", corpus, "--verbose")
    assert "native on cpu (portable)" in result.stderr
    assert result.stdout == expected


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl"])
def test_shards_hold_each_line_once(monkeypatch, name):
    lines = [json.dumps({"text": text + " é"}, ensure_ascii=False) for text in texts(100)]
    files = documents.Files.of(Corpus(write(name, "\r\n".join(lines))), Progress(), None)
    monkeypatch.setattr(documents, "SHARD_BYTES", 700)
    shards = list(files.shards(False))
    assert len(shards) > 10
    assert [t for shard in shards for c in shard.chunks([]) for t in c.texts] == [
        t for c in files.chunks([]) for t in c.texts
    ]


def test_resume_reuses_only_what_is_unchanged(corpus, monkeypatch, trained):
    monkeypatch.setattr(chunk, "CHUNK_CHARACTERS", 20_000)

    def fail():
        with monkeypatch.context() as patch, pytest.raises(InterruptedError):
            patch.setattr(
                passes.Passes, "term_sums", lambda *_, **__: (_ for _ in ()).throw(InterruptedError)
            )
            run("build", corpus, "-o", "d.csv", "--resume")

    def resume(*flags):
        messages = run("build", corpus, "-o", "d.csv", "--resume", *flags).stderr
        assert Path("d.csv").read_text("utf-8") == run("build", corpus, *flags).stdout
        assert sorted(path.name for path in Path().iterdir()) == ["a.csv", "d.csv", "d.csv.json"]
        return messages

    assert "Resumed" not in resume()
    fail()
    assert "Resumed: 1,500 documents" in resume("--min-docs", 3)
    fail()
    assert "Resumed" not in resume("--model", trained())
    fail()
    write(corpus, corpus.read_bytes().replace(b"great", b"awful", 1))
    assert "Resumed: 1,3" in resume()
