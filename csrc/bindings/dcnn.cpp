#include "kernels/dcnn.h"

#include "bindings/embedding.h"
#include "parallel.h"

namespace lexicon {
namespace {

using LayerArrays = std::array<Array<float>, 2>;  // Taps and biases.

Dcnn checked_dcnn(const Array<float>& embedding, const std::vector<LayerArrays>& arrays,
                  const Array<float>& output) {
  require(embedding.ndim() == 2 && embedding.size() > 0, "the embedding must be [words, size]");
  require(!arrays.empty(), "there must be layers");
  size_t rows = embedding.shape(1), maps = 1;
  std::vector<DcnnLayer> layers;
  for (const auto& [taps, biases] : arrays) {
    require(taps.ndim() == 3 && taps.size() > 0 && rows % 2 == 0, "each layer must fold its rows");
    const size_t inputs = 2 * maps, width = taps.shape(2);
    rows /= 2;
    maps = taps.shape(0) / rows;
    require(has_shape(taps, {rows * maps, inputs, width}) && has_shape(biases, {rows * maps}),
            "layer shapes must agree");
    layers.push_back({rows, inputs, maps, width, taps.data(), biases.data()});
  }
  const size_t k_top = output.size() / (rows * maps);
  require(k_top > 0 && has_shape(output, {rows * maps, k_top}), "the output must be [channels, k]");
  return Dcnn(embedding.data(), embedding.shape(0), layers, output.data(), k_top);
}

struct BoundDcnn {
  BoundDcnn(const Array<float>& words, const std::vector<LayerArrays>& layers,
            const Array<float>& output)
      : embedding(words), dcnn(checked_dcnn(embedding, layers, output)) {}

  auto infer(const Array<int32_t>& ids, const Array<int64_t>& offsets, int threads,
             const std::optional<Array<float>>& vectors) const {
    const Embedding more = more_words(vectors, embedding.shape(1));
    const Documents documents = checked_documents(offsets);
    require(has_shape(ids, {documents.tokens()}), "offsets must end at the last id");
    auto relevance = new_array<float>({documents.tokens()});
    auto logits = new_array<float>({documents.size()});
    without_gil([&] {
      parallel_for(documents.size(), 16, threads, [&](size_t first, size_t last) {
        Dcnn::Scratch scratch;
        for (size_t i = first; i < last; ++i) {
          const auto document = view(ids).subspan(documents.begin(i), documents.length(i));
          logits.mutable_data()[i] = dcnn.forward(document, more, scratch);
          dcnn.backward(scratch, relevance.mutable_data() + documents.begin(i));
        }
      });
    });
    return std::pair(relevance, logits);
  }

  // For each layer, the positions that pooling kept and their relevance, both as [k][channel].
  auto trace(const Array<int32_t>& ids, const std::optional<Array<float>>& vectors) const {
    const Embedding more = more_words(vectors, embedding.shape(1));
    Dcnn::Scratch scratch;
    std::vector<float> of_words(ids.size());
    without_gil([&] {
      dcnn.forward(view(ids), more, scratch);
      dcnn.backward(scratch, of_words.data());
    });
    std::vector<std::pair<Array<int32_t>, Array<float>>> layers;
    for (const Dcnn::Stage& stage : scratch.stages) {
      const size_t channels = stage.positions.size() / std::max<size_t>(stage.k, 1);
      auto relevance = new_array<float>({stage.k, channels});
      std::transform(stage.values.begin(), stage.values.begin() + relevance.size(),
                     stage.gradient.begin(), relevance.mutable_data(), std::multiplies());
      layers.emplace_back(Array<int32_t>({stage.k, channels}, stage.positions.data()), relevance);
    }
    return layers;
  }

  Array<float> embedding;
  Dcnn dcnn;
};

}  // namespace

void bind_dcnn(py::module_& module) {
  py::class_<BoundDcnn>(module, "Dcnn")
      .def(py::init<const Array<float>&, const std::vector<LayerArrays>&, const Array<float>&>(),
           "embedding"_a, "layers"_a, "output"_a)
      .def("infer", &BoundDcnn::infer, "ids"_a, "offsets"_a, "threads"_a, "more"_a = py::none())
      .def("trace", &BoundDcnn::trace, "ids"_a, "more"_a = py::none());
}

}  // namespace lexicon
