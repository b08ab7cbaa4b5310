import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import STORED, texts

import lexicon


def test_a_loaded_model_needs_its_file_no_more_and_neither_does_its_pickle():
    path = Path(shutil.copy(STORED / "cam2-1.onnx", "m.onnx"))
    expected, model = lexicon.score(texts(20), model=path), lexicon.Model(path)
    path.unlink()
    for each in (model, pickle.loads(pickle.dumps(model))):
        assert lexicon.score(texts(20), model=each) == expected


def test_threads_share_a_model():
    model, parts = lexicon.Model(), [texts(50, seed) for seed in range(16)]
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda part: lexicon.score(part, model=model), parts))
    assert found == [lexicon.score(part, model=model) for part in parts]


def test_a_model_keeps_its_engine_unless_another_is_named():
    def engine(**options):
        return lexicon.build(texts(20), **options).record["model"]["engine"].split()[0]

    model = lexicon.Model(engine="onnx", device="cpu")
    assert (engine(model=model), engine(model=model, engine="native")) == ("onnx", "native")
