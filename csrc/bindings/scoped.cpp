#include "bindings/embedding.h"
#include "kernels/scoped_cam2.h"
#include "simd/loops.h"
#include "text/marks.h"

namespace lexicon {
namespace {

struct BoundScoped {
  BoundScoped(const py::array& vectors, const Scales& scales, const BoundPieces* pieces,
              const Array<float>& weights, const Array<float>& biases)
      : words(vectors, scales) {
    const size_t filters = biases.size() / kScopedCells, size = words.embedding.vector_size;
    require(filters > 0 && filters <= ScopedCam2::kMostFilters &&
                has_shape(biases, {kScopedCells * filters}) &&
                has_shape(weights, {kScopedCells * filters, size}),
            "its cells do not fit its vectors");
    require(words.embedding.words >= ScopedCam2::kFirstWord, "its vocabulary lacks the marks");
    require(!pieces || pieces->vectors->vector_size() == size, "its vectors do not fit its pieces");
    network =
        std::make_unique<ScopedCam2>(words.embedding, pieces ? pieces->vectors.get() : nullptr,
                                     filters, weights.data(), biases.data());
  }

  auto score(const Array<int32_t>& ids, const Array<uint8_t>& marks, const Array<uint8_t>& endings,
             const Array<int64_t>& offsets, const WordTable& new_words, int threads) {
    const Documents documents =
        checked_words(ids, offsets, words.embedding.words + new_words.size());
    require(has_shape(marks, {documents.tokens()}) && has_shape(endings, {documents.size()}) &&
                all_below(marks, kQuestion + 1) && all_below(endings, kQuestion + 1),
            "each token needs a mark, and each document an ending");
    auto scores = new_array<float>({documents.tokens()});
    auto polarities = new_array<double>({documents.size()});
    auto opinions = new_array<double>({documents.size()});
    without_gil([&] {
      network->score({documents, ids.data(), marks.data(), endings.data(), new_words}, threads,
                     {scores.mutable_data(), polarities.mutable_data(), opinions.mutable_data()});
    });
    return std::tuple(scores, polarities, opinions);
  }

  HeldEmbedding words;
  std::unique_ptr<ScopedCam2> network;
};

}  // namespace

void bind_scoped(py::module_& module) {
  module.attr("SCOPE_REACH") = kScopeReach;
  module.attr("MOST_SCOPED_FILTERS") = ScopedCam2::kMostFilters;
  py::class_<BoundScoped>(module, "ScopedCam2")
      .def(py::init<const py::array&, const Scales&, const BoundPieces*, const Array<float>&,
                    const Array<float>&>(),
           "embedding"_a, "scales"_a, "pieces"_a, "weights"_a, "biases"_a, py::keep_alive<1, 4>())
      .def("score", &BoundScoped::score, "ids"_a, "marks"_a, "endings"_a, "offsets"_a,
           "new_words"_a, "threads"_a);
}

}  // namespace lexicon
