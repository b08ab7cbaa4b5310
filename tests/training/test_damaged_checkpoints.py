import json
import pickle
from contextlib import suppress
from pathlib import Path

import pytest
import safetensors.torch
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import STORED, write

from lexicon import LexiconError
from lexicon._model.file import ModelFile
from lexicon.export import export

VALUES = st.sampled_from([None, "x", -1, 0, 2**40, 1e300, [], [0], [2**40], {}, True])


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("sprung"),)


def test_a_pickle_is_never_opened():
    with pytest.raises(LexiconError, match="not a lexicon checkpoint"):
        export(write("c", pickle.dumps(Trap())), "m.onnx")
    assert not Path("sprung").exists()


@given(st.sampled_from(["cam2-1", "dcnn-1"]), st.data())
def test_a_damaged_checkpoint_gives_a_model_or_a_refusal(name, data):
    path = STORED / f"{name}.checkpoint"
    tensors = safetensors.torch.load_file(path)
    with safetensors.safe_open(path, "pt") as file:
        fields = json.loads(file.metadata()["lexicon"])
    holder = data.draw(
        st.sampled_from([tensors, fields, fields["training"]["settings"], fields["calibration"]])
    )
    key = data.draw(st.sampled_from(sorted(holder)))
    if holder is tensors:
        holder[key] = data.draw(
            st.sampled_from(
                [torch.zeros(0), torch.ones(3, 3), tensors[key] * torch.nan, tensors[key].long()]
            )
        )
    else:
        holder[key] = data.draw(VALUES)
    with suppress(LexiconError):
        export(
            write("c", safetensors.torch.save(tensors, {"lexicon": json.dumps(fields)})), "m.onnx"
        )
        assert ModelFile.load(Path("m.onnx")).card.architecture == name[:4]
