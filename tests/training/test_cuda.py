"""The CUDA path without a GPU: its graphs, and its way with a runtime that stands in for one."""

import os
import subprocess
import sys

import numpy as np
import onnx
import onnxruntime
import pandas
import pytest
import torch
from support import refusal, run, texts, write

import lexicon
from lexicon._api.model import loaded
from lexicon._engines import runtime
from lexicon._engines.perceptrons import OnnxPerceptrons, start_perceptrons
from lexicon._grouping.categories import emotions
from lexicon._model.file import DEFAULT_MODEL, MULTILINGUAL_MODEL
from lexicon._model.tagger import tagger_path
from lexicon._training.networks.cam2 import Cam2
from lexicon.export import export

DCNN, SCOPED = "--arch dcnn", "--scoped --variant rand --epochs 8"
CUDA = "CUDAExecutionProvider"

# Of the types that a graph of ours can hold, those that CUDA's kernels take at opset 18, by
# ONNX Runtime's docs/OperatorKernels.md. CastLike becomes a Cast when a graph is loaded.
OPERATORS_BY_TYPES = {
    "FLOAT FLOAT16 INT64 INT8 BOOL": "Cast CastLike Concat Gather GatherElements Identity Reshape "
    "ScatterElements Shape Slice Split Transpose Unsqueeze",
    "FLOAT FLOAT16 INT64 INT8": "Abs Clip",
    "FLOAT FLOAT16 INT64": "Add Div Greater Less Max Min Mul ReduceMax ReduceSum Sub TopK Where",
    "FLOAT FLOAT16 BOOL": "Pad",
    "FLOAT FLOAT16": "Conv ConvTranspose Flatten Gemm MatMul Relu Round Sqrt Tanh",
    "FLOAT INT64": "Range",
    "INT32 UINT8": "Cast Gather Shape",
    "INT32 INT64": "Equal",
    "BOOL": "And Not",
}
KERNELS = {
    (operator, kind)
    for kinds, operators in OPERATORS_BY_TYPES.items()
    for operator in operators.split()
    for kind in kinds.split()
}


def left_to_the_cpu(path):
    model = onnx.shape_inference.infer_shapes(onnx.load(path), strict_mode=True)
    assert [(each.domain, each.version) for each in model.opset_import] == [("", 18)]
    graph = model.graph
    types = {each.name: each.data_type for each in graph.initializer}
    for value in (*graph.input, *graph.value_info, *graph.output):
        types[value.name] = value.type.tensor_type.elem_type
    for node in graph.node:
        kind = onnx.TensorProto.DataType.Name(types[node.input[node.op_type == "Where"]])
        pads = {pad for each in node.attribute if each.name == "pads" for pad in each.ints}
        # The shape of a stored tensor is found once, at loading.
        is_folded = node.op_type == "Shape" and node.input[0] in {t.name for t in graph.initializer}
        if ((node.op_type, kind) not in KERNELS and not is_folded) or (
            node.op_type == "ConvTranspose" and len(pads) > 1
        ):
            yield node.op_type


@pytest.mark.parametrize("kind", ["--variant rand", DCNN, f"{DCNN} --pieces", SCOPED])
def test_cuda_has_a_kernel_for_every_node(trained, kind):
    for precision in ["float32", "int8"] + ["float16"] * (DCNN not in kind):
        export(trained(kind).with_suffix(".checkpoint"), "m.onnx", precision=precision)
        assert list(left_to_the_cpu("m.onnx")) == []


def test_it_has_for_the_packaged_models_and_not_for_an_early_dcnn(request):
    assert [*left_to_the_cpu(DEFAULT_MODEL), *left_to_the_cpu(MULTILINGUAL_MODEL)] == []
    early = request.config.rootpath / "tests/stored/dcnn-1.onnx"
    assert set(left_to_the_cpu(early)) == {"ConvTranspose"}


@pytest.fixture
def gpu(monkeypatch):
    """The runtime's session on the CPU, which claims to be on CUDA, and notes what it is given."""

    class Gpu(onnxruntime.InferenceSession):
        error, loads, options, shapes = None, True, None, set()

        def __init__(self, model, options, providers, **more):
            Gpu.options = dict(providers[:-1]).get(CUDA)
            super().__init__(model, options, providers[-1:], **more)

        def get_providers(self):
            return [CUDA] * Gpu.loads + super().get_providers()

        def io_binding(self):
            binding = super().io_binding()
            bind_input, bind_output = binding.bind_cpu_input, binding.bind_output

            def noting(name, array):
                if Gpu.error and Gpu.options:
                    raise RuntimeError(Gpu.error)
                if name == "lengths":
                    Gpu.shapes.add((len(array), array.max()))
                bind_input(name, array)

            binding.bind_cpu_input = noting
            binding.bind_output = lambda name, _: bind_output(name, "cpu")
            return binding

    monkeypatch.setattr(onnxruntime, "InferenceSession", Gpu)
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [CUDA])
    monkeypatch.setattr(runtime, "_has_driver", lambda: True)
    monkeypatch.setattr("lexicon._engines.session._BATCH_TOKENS", {"cpu": 4096, "cuda": 4096})
    return Gpu


@pytest.mark.parametrize("model", [DEFAULT_MODEL, MULTILINGUAL_MODEL])
def test_the_taggers_leave_no_node_to_the_cpu(model):
    assert list(left_to_the_cpu(tagger_path(model))) == []


def test_emotions_run_on_cuda_and_agree(gpu, request):
    said = ["I am furious with them", "What a lovely surprise!", "I was so scared", ""]
    assert list(left_to_the_cpu(emotions.PATH)) == []
    native = lexicon.score(said, categories="emotions", device="cpu").to_frame()
    start_perceptrons.cache_clear()
    request.addfinalizer(start_perceptrons.cache_clear)
    on_cuda = lexicon.score(said, categories="emotions", device="cuda").to_frame()
    assert isinstance(start_perceptrons(emotions.PATH, "auto", "cuda"), OnnxPerceptrons)
    assert start_perceptrons.cache_info().misses == 1  # So the job had started it.
    pandas.testing.assert_frame_equal(native, on_cuda, atol=0.03)


def test_auto_takes_cuda_only_where_it_can_win(trained, labelled, request):
    models = [], ["--model", trained()], ["--model", trained(DCNN)], ["--engine", "onnx"]
    request.getfixturevalue("gpu")
    said = [run("score", labelled, "--verbose", *flags).stderr for flags in models]
    assert ["Engine: onnx on cuda" in each for each in said] == [False, False, True, True]


def test_a_failure_at_the_first_batch_is_one_whole_line(trained, labelled, request):
    model = trained(DCNN)
    request.getfixturevalue("gpu").error = (
        "[ONNXRuntimeError] : 11 : EP_FAIL : /src/cuda_call.cc:154 void CudaCall(T, int) [with T = "
        "cudaError] cuDNN is unavailable:\nlibcudnn.so.9: no such file ; GPU=0 ; line=390"
    )
    line = "cannot run on CUDA: cuDNN is unavailable: libcudnn.so.9: no such file; or use"
    assert line in refusal("score", labelled, "--model", model, "--device", "cuda")
    result = run("score", labelled, "--model", model, "--verbose")
    assert "Engine: native" in result.stderr
    assert result.stdout == run("score", labelled, "--model", model, "--device", "cpu").stdout


def test_cuda_that_is_listed_but_does_not_load_is_refused(labelled, gpu):
    gpu.loads = False
    assert "could not load CUDA's libraries" in refusal("score", labelled, "--device", "cuda")


@pytest.mark.parametrize("kind", ["--variant rand", DCNN])
def test_batches_come_in_few_shapes_with_the_same_results(trained, kind, request):
    path, words = trained(kind), " ".join(texts(400)).split()
    gpu = request.getfixturevalue("gpu")
    documents = [" ".join(words[: int(1.3**power)]) for power in range(29) for _ in range(power)]
    models = [loaded(path, "onnx", device) for device in ("cuda", "cpu")]
    batch = models[0].tokenizer.encode(documents, models[0].file.vocabulary)
    found = models[0].engine.infer(batch).logits
    assert 5 < len(gpu.shapes) <= 8
    np.testing.assert_allclose(found, models[1].engine.infer(batch).logits, atol=1e-4)


def test_a_graph_with_no_convolution_is_not_padded_for_cudnn(gpu):
    lexicon.score(["The lid is awful"], device="cuda")
    assert {rows for rows, _ in gpu.shapes} <= {1}
    assert lexicon.score(["The lid is awful"], device="cuda", model=DEFAULT_MODEL)[0].score < 0


@pytest.mark.parametrize(("precision", "allowed"), [("float32", "0"), ("float16", "1")])
def test_float16_keeps_the_tensor_cores(trained, request, precision, allowed):
    export(trained().with_suffix(".checkpoint"), "m.onnx", precision=precision)
    gpu = request.getfixturevalue("gpu")
    assert loaded("m.onnx", "onnx", "cuda").engine.description == "onnx on cuda"
    assert gpu.options["use_tf32"] == allowed


def test_telemetry_is_off_before_the_runtime_is_imported():
    stand_in = "import os, sys\nsys.exit(os.environ.get('ORT_DISABLE_TELEMETRY') != '1' or 7)"
    write("onnxruntime.py", stand_in)
    environment = {k: v for k, v in os.environ.items() if not k.startswith("ORT_")}
    program = "import lexicon; lexicon.score(['good'], engine='onnx')"
    assert subprocess.run([sys.executable, "-c", program], env=environment).returncode == 7


def with_room_for(documents, monkeypatch):
    forward = Cam2.forward

    def limited(network, ids, lengths):
        if network.training and len(ids) > documents:
            raise torch.OutOfMemoryError("CUDA out of memory.\nTried to allocate 2 GiB.")
        return forward(network, ids, lengths)

    monkeypatch.setattr(Cam2, "forward", limited)


def test_training_halves_a_batch_that_does_not_fit_and_learns_the_same(labelled, monkeypatch):
    def scores():
        model = lexicon.train(labelled, variant="rand", epochs=1, dropout=0, l2=0.1, vector_size=8)
        return [score.score for score in lexicon.score(texts(20), model=model)]

    expected = scores()
    with_room_for(5, monkeypatch)
    assert scores() == pytest.approx(expected, abs=0.05)


def test_training_that_cannot_fit_ends_in_one_line(labelled, monkeypatch):
    with_room_for(0, monkeypatch)
    assert "ran out of memory" in refusal("train", labelled, "-o", "m.onnx", "--variant", "rand")
