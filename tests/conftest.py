import os
import sys
from importlib.util import find_spec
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


# The extra `train` does not install on this Python.
_CANNOT_TRAIN = sys.version_info >= (3, 14) and not find_spec("gensim")
collect_ignore = ["training"] * _CANNOT_TRAIN


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except Exception as error:
        if _CANNOT_TRAIN and "lexicon-toolkit[train]" in str(error):
            pytest.skip("it needs the extra train")
        raise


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
    if _CANNOT_TRAIN:
        pytest.skip("it needs the extra train")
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
