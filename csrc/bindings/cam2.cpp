#include <cmath>

#include "bindings/embedding.h"
#include "kernels/folded_cam2.h"
#include "kernels/mean_features.h"
#include "kernels/window_average.h"

namespace lexicon {
namespace {

using FilterArrays = std::array<Array<float>, 4>;  // Taps, biases, weights, peaks.

void check_height(size_t height) {
  require(height >= 1 && height <= kTallestFilter, "filter heights must be from 1 to 32");
}

Filters checked_filters(const FilterArrays& arrays, size_t vector_size) {
  const auto& [taps, biases, weights, peaks] = arrays;
  require(taps.ndim() == 3, "taps must be [filters, vector size, height]");
  const size_t count = taps.shape(0), height = taps.shape(2);
  check_height(height);
  require(count > 0 && has_shape(taps, {count, vector_size, height}) &&
              has_shape(biases, {count}) && has_shape(weights, {count}) &&
              has_shape(peaks, {count}),
          "filter shapes must agree");
  for (const Array<float>& array : arrays) {
    require(std::ranges::all_of(view(array), [](float x) { return std::isfinite(x); }),
            "weights must be finite");
  }
  return {height, count, taps.data(), biases.data(), weights.data(), peaks.data()};
}

struct BoundCam2 {
  BoundCam2(const py::array& vectors, const std::vector<FilterArrays>& banks,
            const std::optional<Array<float>>& scales)
      : words(vectors, scales) {
    require(!banks.empty(), "there must be filters");
    std::vector<Filters> filters;
    for (const auto& bank : banks) {
      filters.push_back(checked_filters(bank, words.embedding.vector_size));
    }
    folded = std::make_unique<FoldedCam2>(words.embedding, filters);
  }

  Array<float> convolve(const Array<int32_t>& ids, const Array<int64_t>& offsets, int threads,
                        const std::optional<Array<float>>& vectors) {
    const Embedding more = more_words(vectors, words.embedding.vector_size);
    const Documents documents = checked_documents(offsets);
    require(has_shape(ids, {documents.tokens()}), "offsets must end at the last id");
    const auto heights = folded->heights();
    auto v =
        new_array<float>({heights.size(), documents.stream_size(std::ranges::max(heights) - 1)});
    without_gil([&] { folded->convolve(ids.data(), documents, more, threads, v.mutable_data()); });
    return v;
  }

  HeldEmbedding words;
  std::unique_ptr<FoldedCam2> folded;
};

auto average_windows(const Array<float>& v, const std::vector<size_t>& heights,
                     const Array<int64_t>& offsets, float bias, int threads) {
  const Documents documents = checked_documents(offsets);
  require(!heights.empty(), "there must be heights");
  std::ranges::for_each(heights, check_height);
  require(has_shape(v, {heights.size(), documents.stream_size(std::ranges::max(heights) - 1)}),
          "v must be [heights, stream positions]");
  auto scores = new_array<float>({documents.tokens()});
  auto logits = new_array<float>({documents.size()});
  without_gil([&] {
    window_average(v.data(), heights, documents, bias, threads, scores.mutable_data(),
                   logits.mutable_data());
  });
  return std::pair(scores, logits);
}

auto features(const Array<float>& table, const Array<float>& biases, const Array<int32_t>& words,
              const Array<int64_t>& offsets, int threads) {
  require(table.ndim() == 3, "the table must be [words, height, filters]");
  const size_t height = table.shape(1), filters = table.shape(2);
  check_height(height);
  require(has_shape(biases, {filters}), "there must be a bias for each filter");
  const Documents documents = checked_words(words, offsets, table.shape(0));
  auto means = new_array<float>({documents.size(), filters});
  auto active = new_array<uint8_t>({documents.stream_size(height - 1), filters});
  without_gil([&] {
    mean_features(table.data(), biases.data(), {height, filters}, words.data(), documents, threads,
                  means.mutable_data(), active.mutable_data());
  });
  return std::pair(means, active);
}

auto features_gradient(const Array<float>& means_gradient, const Array<uint8_t>& active,
                       size_t rows, size_t height, const Array<int32_t>& words,
                       const Array<int64_t>& offsets, int threads) {
  check_height(height);
  const Documents documents = checked_words(words, offsets, rows);
  const size_t filters = means_gradient.shape(1);
  require(has_shape(means_gradient, {documents.size(), filters}) &&
              has_shape(active, {documents.stream_size(height - 1), filters}),
          "shapes must be those of mean_features");
  auto table = zeros<float>({rows, height, filters});
  auto biases = zeros<float>({filters});
  without_gil([&] {
    mean_features_gradient(means_gradient.data(), active.data(), {height, filters}, words.data(),
                           documents, threads, table.mutable_data(), biases.mutable_data());
  });
  return std::pair(table, biases);
}

}  // namespace

void bind_cam2(py::module_& module) {
  module.attr("TALLEST_FILTER") = kTallestFilter;
  py::class_<BoundCam2>(module, "FoldedCam2")
      .def(py::init<const py::array&, const std::vector<FilterArrays>&,
                    const std::optional<Array<float>>&>(),
           "embedding"_a, "filters"_a, "scales"_a = py::none())
      .def("convolve", &BoundCam2::convolve, "ids"_a, "offsets"_a, "threads"_a,
           "more"_a = py::none());
  module.def("window_average", &average_windows, "v"_a, "heights"_a, "offsets"_a, "bias"_a,
             "threads"_a);
  module.def("mean_features", &features, "table"_a, "biases"_a, "words"_a, "offsets"_a,
             "threads"_a);
  module.def("mean_features_gradient", &features_gradient, "means_gradient"_a, "active"_a, "rows"_a,
             "height"_a, "words"_a, "offsets"_a, "threads"_a);
}

}  // namespace lexicon
