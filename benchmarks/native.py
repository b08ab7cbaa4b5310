"""The C++ kernels alone on one thread, and how closely the two engines agree."""

from collections.abc import Iterator
from itertools import repeat
from pathlib import Path

import numpy as np
import torch
from harness.common import print_table, read_rows, run_parts
from harness.corpora import Corpus
from harness.paper_models import kitchen_model
from harness.timing import hardware, time_call
from scipy.stats import spearmanr

import lexicon
from lexicon import _native
from lexicon._api.model import loaded
from lexicon._base.choices import EngineName
from lexicon._model.tokenizer import NO_WORDS
from lexicon._statements.tagging import tag

_ENGINES: tuple[EngineName, ...] = ("native", "onnx")
_CHUNK, _CACHED_WORDS = 800, 60


def pace(data: Path) -> None:
    model, lines = loaded(None, "native"), Corpus.made(data, "reviews", 5).lines()
    chunks = [lines[start : start + _CHUNK] for start in range(0, len(lines), _CHUNK)]
    vocabulary = model.file.vocabulary
    batches = [model.tokenizer.encode(chunk, vocabulary) for chunk in chunks]
    words = sum(len(batch.ids) for batch in batches)
    reading = time_call(lambda: [model.tokenizer.encode(chunk, vocabulary) for chunk in chunks], 7)
    kernel = time_call(lambda: [model.engine.infer(b) for b in batches], 7)
    # If reading the rows held the kernel back, it would be far quicker on words that stay cached.
    few = [batch._replace(ids=batch.ids % _CACHED_WORDS, new_words=NO_WORDS) for batch in batches]
    cached = time_call(lambda: [model.engine.infer(b) for b in few], 7)
    none_foreign = [np.zeros(len(batch.lengths), bool) for batch in batches]
    tagging = time_call(lambda: [*map(tag, batches, repeat(model), none_foreign)])
    timings = {
        "tokenizer and look-up": reading,
        "CAM² kernel": kernel,
        f"CAM² kernel, on {_CACHED_WORDS} distinct words": cached,
        "tagger, with its decoding": tagging,
    }
    rows = ([name, f"{words / each.seconds / 1e6:.3g}"] for name, each in timings.items())
    print_table(f"The default model. {hardware()}", ["", "M words/s"], rows)


def _kitchen(data: Path) -> list[str]:
    return [row["text"] for row in read_rows(data / "domains/kitchen/train.tsv.gz")]


def dcnn(data: Path) -> None:
    def seconds(engine: EngineName) -> float:
        model = loaded(kitchen_model(data, "dcnn"), engine, "cpu")
        batch = model.tokenizer.encode(_kitchen(data), model.file.vocabulary)
        return time_call(lambda: model.engine.infer(batch)).seconds

    ours, theirs = map(seconds, _ENGINES)
    header = ["native, s", "ONNX Runtime, s", "ratio"]
    print_table("The DCNN on kitchen/train", header, [[ours, theirs, f"{theirs / ours:.1f}"]])


def k_max(_: Path) -> None:
    def row(channels: int, length: int, k: int) -> list[object]:
        by_position = torch.randn(32, length, channels)
        values = by_position.transpose(1, 2).contiguous()
        lengths, ks, array = np.full(32, length), np.full(32, k), by_position.numpy()

        def with_torch() -> object:
            return values.gather(2, values.topk(k, sorted=False).indices.sort().values)

        def with_ours() -> object:
            positions = _native.k_max_positions(array, lengths, ks, 1)
            return by_position.gather(1, torch.from_numpy(positions).long())

        ours, theirs = (1000 * time_call(call, 30).seconds for call in (with_ours, with_torch))
        return [f"{channels} × {length}, k = {k}", ours, theirs, f"{theirs / ours:.1f}"]

    torch.set_num_threads(1)
    # The two layers of the default DCNN, on documents of 20 and of 100 words.
    shapes = [(144, 26, 10), (168, 14, 4), (144, 106, 50), (168, 54, 4)]
    header = ["channels × positions", "ours, ms", "torch, ms", "ratio"]
    print_table("k-max pooling of 32 documents", header, (row(*shape) for shape in shapes))


def _agreement(texts: list[str]) -> Iterator[str]:
    models = [loaded(None, engine, "cpu") for engine in _ENGINES]
    batch = models[0].tokenizer.encode(texts, models[0].file.vocabulary)
    ours, theirs = (s.engine.infer(batch).scores for s in models)
    yield f"{np.linalg.norm(ours - theirs) / np.linalg.norm(theirs):.2%}"
    a, b = (lexicon.build(texts, engine=engine, device="cpu") for engine in _ENGINES)
    shared = a.keys() & b.keys()
    yield f"{len(shared) / len(a.keys() | b.keys()):.1%}"
    yield f"{spearmanr([(a[term].score, b[term].score) for term in shared]).statistic:.5f}"


def parity(data: Path) -> None:
    header = ["token scores, rms error", "terms in both", "rank correlation"]
    print_table(
        "Native against ONNX Runtime on kitchen/train", header, [list(_agreement(_kitchen(data)))]
    )


if __name__ == "__main__":
    run_parts(__doc__, pace, dcnn, k_max, parity)
