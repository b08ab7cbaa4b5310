#include "bindings/embedding.h"
#include "kernels/scoped_cam2.h"
#include "simd/loops.h"
#include "text/punctuation.h"

namespace lexicon {
namespace {

struct BoundScoped {
  BoundScoped(const py::array& vectors, const Scales& scales, const BoundSubwords* subwords,
              const Array<float>& weights, const Array<float>& biases)
      : words(vectors, scales) {
    const size_t filters = biases.size() / kScopedProjections, size = words.embedding.vector_size;
    require(filters > 0 && filters <= kMostScopedFilters &&
                has_shape(biases, {kScopedProjections * filters}) &&
                has_shape(weights, {kScopedProjections * filters, size}),
            "its projections do not fit its vectors");
    require(words.embedding.words >= ScopedCam2::kFirstWord,
            "its vocabulary lacks the punctuation");
    require(!subwords || subwords->vectors->vector_size() == size,
            "its vectors do not fit its subwords");
    network =
        std::make_unique<ScopedCam2>(words.embedding, subwords ? subwords->vectors.get() : nullptr,
                                     filters, weights.data(), biases.data());
  }

  auto score(const Array<int32_t>& ids, const Array<uint8_t>& punctuation,
             const Array<uint8_t>& endings, const Array<int64_t>& offsets,
             const WordTable& new_words, int threads) {
    const Documents documents =
        checked_words(ids, offsets, words.embedding.words + new_words.size());
    require(has_shape(punctuation, {documents.tokens()}) &&
                has_shape(endings, {documents.size()}) && all_below(punctuation, kQuestion + 1) &&
                all_below(endings, kQuestion + 1),
            "each token needs a mark, and each document an ending");
    auto scores = new_array<float>({documents.tokens()});
    auto polarities = new_array<double>({documents.size()});
    auto opinions = new_array<double>({documents.size()});
    without_gil([&] {
      network->score({documents, ids.data(), punctuation.data(), endings.data(), new_words},
                     threads,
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
  module.attr("MOST_SCOPED_FILTERS") = kMostScopedFilters;
  py::class_<BoundScoped>(module, "ScopedCam2")
      .def(py::init<const py::array&, const Scales&, const BoundSubwords*, const Array<float>&,
                    const Array<float>&>(),
           "embedding"_a, "scales"_a, "subwords"_a, "weights"_a, "biases"_a, py::keep_alive<1, 4>())
      .def("score", &BoundScoped::score, "ids"_a, "punctuation"_a, "endings"_a, "offsets"_a,
           "new_words"_a, "threads"_a);
}

}  // namespace lexicon
