import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support import reviews, run, write_csv

from lexicon import _native

# Some tests import it before lexicon does.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long", settings.get_profile("seeded"), derandomize=False, max_examples=5000
)
settings.load_profile(os.environ.get("LEXICON_FUZZ", "seeded"))


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=_native.supported_isas())
def isa(request):
    before = _native.current_isa()
    _native.use_isa(request.param)
    yield request.param
    _native.use_isa(before)


@pytest.fixture(scope="session")
def labelled(tmp_path_factory):
    return write_csv(
        tmp_path_factory.mktemp("corpus") / "labelled.csv", ["label", "text"], reviews(600)
    )


@pytest.fixture(scope="session")
def trained(labelled, tmp_path_factory):
    """Gives a small model for some flags of lexicon train, training each once."""
    models = {}

    def model(flags="--variant rand"):
        if flags not in models:
            models[flags] = tmp_path_factory.mktemp("model") / "model.onnx"
            run(
                "train",
                labelled,
                "-o",
                models[flags],
                "--vector-size",
                16,
                "--threads",
                1,
                *flags.split(),
            )
        return models[flags]

    return model


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("LEXICON_DATA"):
        pytest.skip("LEXICON_DATA does not name the folder of real data")
    return Path(os.environ["LEXICON_DATA"])
