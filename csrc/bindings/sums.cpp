#include <cmath>

#include "bindings/bindings.h"

// Sums over ragged rows, for which NumPy would first copy all the items. Each adds in one order.
namespace lexicon {
namespace {

Array<double> row_totals(const Array<int32_t>& items, const Array<int64_t>& offsets,
                         const Array<double>& weights) {
  const Documents rows = checked_words(items, offsets, weights.size());
  auto totals = new_array<double>({rows.size()});
  without_gil([&, out = totals.mutable_data(), item = items.data(), of = weights.data()] {
    for (size_t i = 0; i < rows.size(); ++i) {
      double sums[4] = {};
      size_t p = rows.begin(i);
      for (const size_t end = rows.begin(i + 1); p + 4 <= end; p += 4) {
        for (size_t k = 0; k < 4; ++k) sums[k] += of[item[p + k]];
      }
      for (; p < rows.begin(i + 1); ++p) sums[0] += of[item[p]];
      out[i] = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }
  });
  return totals;
}

// Of weights that are not below zero.
Array<float> row_maxima(const Array<int32_t>& items, const Array<int64_t>& offsets,
                        const Array<float>& weights) {
  const Documents rows = checked_words(items, offsets, weights.size());
  auto maxima = new_array<float>({rows.size()});
  without_gil([&, out = maxima.mutable_data(), item = items.data(), of = weights.data()] {
    for (size_t i = 0; i < rows.size(); ++i) {
      float greatest = 0;
      for (size_t p = rows.begin(i), end = rows.begin(i + 1); p < end; ++p)
        greatest = std::max(greatest, of[item[p]]);
      out[i] = greatest;
    }
  });
  return maxima;
}

// Adds each row's pair of numbers to those of each of its items.
void add_to_items(const Array<int32_t>& items, const Array<int64_t>& offsets,
                  const Array<int64_t>& pairs, Array<int64_t>& sums) {
  using Pair = int64_t __attribute__((vector_size(16), aligned(8), may_alias));
  require(sums.ndim() == 2 && sums.shape(1) == 2, "sums must be [items, 2]");
  const Documents rows = checked_words(items, offsets, sums.shape(0));
  require(has_shape(pairs, {rows.size(), 2}), "each row needs a pair");
  without_gil([&, out = reinterpret_cast<Pair*>(sums.mutable_data()), item = items.data()] {
    for (size_t i = 0; i < rows.size(); ++i) {
      const Pair pair = {pairs.data()[2 * i], pairs.data()[2 * i + 1]};
      for (size_t p = rows.begin(i), end = rows.begin(i + 1); p < end; ++p) out[item[p]] += pair;
    }
  });
}

// For each of `count` rows, the sum of the vectors `items[i]` with `rows[i]` equal to it.
Array<float> summed_vectors(const Array<float>& vectors, const Array<int32_t>& items,
                            const Array<int32_t>& rows, size_t count) {
  require(vectors.ndim() == 2 && all_below(items, vectors.shape(0)) && all_below(rows, count) &&
              items.size() == rows.size(),
          "each item needs a vector and a row");
  const size_t size = vectors.shape(1);
  auto sums = zeros<float>({count, size});
  without_gil([&, out = sums.mutable_data()] {
    for (py::ssize_t i = 0; i < items.size(); ++i) {
      const float* vector = vectors.data() + items.data()[i] * size;
      float* sum = out + rows.data()[i] * size;
      for (size_t k = 0; k < size; ++k) sum[k] += vector[k];
    }
  });
  return sums;
}

// For each item, the sum over its rows of the direction of the row's other vectors.
Array<float> company(const Array<float>& vectors, const Array<int32_t>& items,
                     const Array<int32_t>& rows, size_t count) {
  const Array<float> totals = summed_vectors(vectors, items, rows, count);
  const size_t size = vectors.shape(1);
  auto sums = zeros<float>({static_cast<size_t>(vectors.shape(0)), size});
  without_gil([&, out = sums.mutable_data()] {
    constexpr size_t kLanes = 8;
    std::vector<float> others((size + kLanes - 1) / kLanes * kLanes);
    for (py::ssize_t i = 0; i < items.size(); ++i) {
      const size_t own = items.data()[i] * size;
      const float* total = totals.data() + rows.data()[i] * size;
      std::transform(total, total + size, vectors.data() + own, others.begin(), std::minus());
      float squares[kLanes] = {}, square = 0;
      for (size_t k = 0; k < others.size(); k += kLanes) {
        for (size_t lane = 0; lane < kLanes; ++lane)
          squares[lane] += others[k + lane] * others[k + lane];
      }
      for (const float part : squares) square += part;
      const float share = square > 0 ? 1 / std::sqrt(square) : 0;
      for (size_t k = 0; k < size; ++k) out[own + k] += others[k] * share;
    }
  });
  return sums;
}

}  // namespace

void bind_sums(py::module_& module) {
  module.def("row_totals", &row_totals, "items"_a, "offsets"_a, "weights"_a);
  module.def("row_maxima", &row_maxima, "items"_a, "offsets"_a, "weights"_a);
  module.def("add_to_items", &add_to_items, "items"_a, "offsets"_a, "pairs"_a,
             "sums"_a.noconvert());
  module.def("summed_vectors", &summed_vectors, "vectors"_a, "items"_a, "rows"_a, "count"_a);
  module.def("company", &company, "vectors"_a, "items"_a, "rows"_a, "count"_a);
}

}  // namespace lexicon
