"""Scoring, building and training on CUDA, beside the CPU. It needs the extras gpu and bench."""

import os
from pathlib import Path

from harness.common import LEXICON, WORK, lexicon, print_table, run_parts
from harness.corpora import Corpus
from harness.paper_models import imdb_model, kitchen_model
from harness.timing import hardware, time_job, time_process


def inference(data: Path) -> None:
    corpus = Corpus.made(data, "reviews", 50)
    model, half = imdb_model(data), WORK / "imdb-float16.onnx"
    lexicon("export", model.with_suffix(".checkpoint"), "-o", half, "--precision", "float16")
    dcnn = kitchen_model(data, "dcnn")
    models = {"packaged": "", "CAM²": f"--model {model}", "DCNN": f"--model {dcnn}"}
    ways = {
        f"{name}, {on}": f"{flags} --device {on}"
        for name, flags in models.items()
        for on in ("cpu", "cuda")
    }
    ways["CAM², cuda, float16"] = f"--model {half} --device cuda"

    def row(job: str, way: str) -> list[object]:
        command, _, flags = job.partition(" ")
        timing = time_job(command, corpus.text, f"{flags} {ways[way]} --threads {os.cpu_count()}")
        return [f"{job}, {way}", timing, f"{corpus.words / timing.seconds / 1e6:.1f}"]

    jobs = [(job, way) for job in ("score", "build") for way in ways]
    packaged = "opinions", "findings", "score --categories emotions"
    jobs += [(job, way) for job in packaged for way in ways if "packaged" in way]
    rows = (row(*each) for each in jobs)
    print_table(f"Reviews. {hardware()}", ["", "seconds", "M words/s"], rows)


def training(data: Path) -> None:
    command = [*LEXICON, "train", data / "imdb/train.tsv.gz", "-o", WORK / "timed.onnx", "--quiet"]
    kinds = {"fine-tuning": [], "CAM²": ["--variant", "rand"], "DCNN": ["--arch", "dcnn"]}
    rows = (
        [f"{kind}, {on}", time_process([*command, *flags, "--epochs", 1, "--device", on], 1)]
        for kind, flags in kinds.items()
        for on in ("cpu", "cuda")
    )
    print_table("One epoch on imdb/train", ["", "seconds"], rows)


if __name__ == "__main__":
    run_parts(__doc__, inference, training)
