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

// For each row, the direction of its items' weighted sum, with a length of 127. The sums are whole
// numbers, so every machine gives the same.
Array<int8_t> summed_directions(const Array<int16_t>& vectors, const Array<int32_t>& items,
                                const Array<uint8_t>& weights, const Array<int64_t>& offsets) {
  require(vectors.ndim() == 2 && weights.size() == items.size(), "each item needs a weight");
  const Documents rows = checked_words(items, offsets, vectors.shape(0));
  const size_t size = vectors.shape(1);
  auto directions = zeros<int8_t>({rows.size(), size});
  without_gil([&, out = directions.mutable_data()] {
    std::vector<int64_t> sum(size);
    std::vector<int32_t> part(size);
    for (size_t i = 0; i < rows.size(); ++i) {
      std::ranges::fill(sum, 0);
      // So many terms fit 32 bits, which add up faster.
      for (size_t p = rows.begin(i), end = rows.begin(i + 1); p < end;) {
        std::ranges::fill(part, 0);
        for (const size_t last = std::min(p + 256, end); p < last; ++p) {
          const int16_t* vector = vectors.data() + items.data()[p] * size;
          const int16_t weight = weights.data()[p];
          for (size_t k = 0; k < size; ++k) part[k] += weight * vector[k];
        }
        for (size_t k = 0; k < size; ++k) sum[k] += part[k];
      }
      double square = 0;
      for (const int64_t each : sum) square += static_cast<double>(each) * each;
      const double scale = square > 0 ? 127 / std::sqrt(square) : 0;
      for (size_t k = 0; k < size; ++k) {
        const double scaled = sum[k] * scale;
        out[i * size + k] = static_cast<int8_t>(scaled + std::copysign(0.5, scaled));
      }
    }
  });
  return directions;
}

}  // namespace

void bind_sums(py::module_& module) {
  module.def("row_totals", &row_totals, "items"_a, "offsets"_a, "weights"_a);
  module.def("row_maxima", &row_maxima, "items"_a, "offsets"_a, "weights"_a);
  module.def("add_to_items", &add_to_items, "items"_a, "offsets"_a, "pairs"_a,
             "sums"_a.noconvert());
  module.def("summed_directions", &summed_directions, "vectors"_a, "items"_a, "weights"_a,
             "offsets"_a);
}

}  // namespace lexicon
