"""Damaged files give a result or a LexiconError, never a crash. LEXICON_FUZZ=long tries more."""

import json
import warnings
from contextlib import contextmanager, suppress

import numpy as np
import onnx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import STORED, texts, write

import lexicon
from lexicon._base.progress import Progress
from lexicon._corpus.documents import documents_of

MODELS = st.sampled_from(["cam2-1.onnx", "dcnn-1.onnx"]).map(lambda name: STORED / name)
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 4), st.binary(max_size=4)), min_size=1, max_size=3
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)
TABLE_SUBWORDS = st.sampled_from(
    [
        b"text",
        b"term",
        b"score",
        b"1",
        b"-2,5",
        b"inf",
        b"a b",
        b"\xff",
        b"\0",
        b'{"text":',
        b"}",
        b"[",
        *(c.encode() for c in ',;\t"\r\n\n é'),
    ]
)


@contextmanager
def result_or_refusal():
    with suppress(lexicon.LexiconError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


def edited(content, edits):
    for share, removed, added in edits:
        at = int(share * len(content))
        content = content[:at] + (added * 4)[:removed] + content[at + removed :]
    return content


def use(model):
    with result_or_refusal():
        assert len(lexicon.score(["great pan", ""], model=model, engine="native")) == 2
        dictionary = lexicon.build(texts(8), model=model, engine="native", threads=1)
        assert np.isfinite([entry.score for entry in dictionary.values()]).all()


@given(MODELS, EDITS)
def test_damaged_bytes_of_a_model(model, edits):
    use(write("m.onnx", edited(model.read_bytes(), edits)))


@given(MODELS, st.data())
def test_wrong_shapes_in_a_model(path, data):
    model = onnx.load(path)
    tensor = data.draw(
        st.sampled_from([t for t in model.graph.initializer if not t.name.startswith("constant")])
    )
    shape = data.draw(
        st.lists(st.sampled_from([0, 1, 2, 40, *tensor.dims]), max_size=4)
        | st.just(list(tensor.dims))
    )
    kind, value = data.draw(
        st.sampled_from([("f4", 1), ("f4", 3e38), ("f4", 0), ("i1", 1), ("i8", 2**62)])
    )
    tensor.CopyFrom(onnx.numpy_helper.from_array(np.full(shape, value, kind), tensor.name))
    use(write("m.onnx", model.SerializeToString()))


def with_one_field_changed(fields, data):
    holder = fields
    key = data.draw(st.sampled_from(sorted(fields)))
    if isinstance(fields[key], dict | list) and fields[key] and data.draw(st.booleans()):
        holder = fields[key]
        key = data.draw(
            st.sampled_from(sorted(holder) if isinstance(holder, dict) else range(len(holder)))
        )
    holder[key] = data.draw(JSON)
    return json.dumps(fields)


@given(MODELS, st.data())
def test_wrong_metadata_in_a_model(path, data):
    model = onnx.load(path)
    model.metadata_props[0].value = with_one_field_changed(
        json.loads(model.metadata_props[0].value), data
    )
    use(write("m.onnx", model.SerializeToString()))


@given(st.data())
def test_wrong_fields_in_a_dictionarys_record(data):
    write(
        "d.csv.json",
        with_one_field_changed(json.loads((STORED / "dictionary-1.csv.json").read_text()), data),
    )
    with result_or_refusal():
        assert lexicon.score(["good"], dictionary=write("d.csv", "good,1\n"))[0].score == 1


@given(
    st.sampled_from(["a.csv", "a.txt", "a.jsonl"]),
    st.lists(TABLE_SUBWORDS, max_size=25).map(b"".join),
)
def test_any_bytes_as_a_corpus_or_a_list(name, content):
    path = write(name, content)
    with result_or_refusal():
        for chunk in documents_of(lexicon.Corpus(path, skip_bad_rows=True), Progress()).chunks([]):
            assert len(chunk.texts) == len(chunk.lines)
    with result_or_refusal():
        assert len(lexicon.score(["a b"], dictionary=path)) == 1


@pytest.mark.parametrize("engine", ["native", "onnx"])
def test_a_model_that_names_another_file_is_refused(engine):
    onnx.save(
        onnx.load(STORED / "cam2-1.onnx"),
        "m.onnx",
        save_as_external_data=True,
        location="weights",
        size_threshold=0,
    )
    with pytest.raises(lexicon.LexiconError, match="not self-contained"):
        lexicon.score(["great"], model="m.onnx", engine=engine)
