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

// With a length of 127. The squares add up in a fixed order, which compilers can still vectorise.
void write_direction(const float* vector, size_t size, int8_t* __restrict out) {
  double squares[8] = {}, square = 0;
  size_t k = 0;
  for (; k + 8 <= size; k += 8) {
    for (size_t j = 0; j < 8; ++j) squares[j] += static_cast<double>(vector[k + j]) * vector[k + j];
  }
  for (; k < size; ++k) square += static_cast<double>(vector[k]) * vector[k];
  for (const double each : squares) square += each;
  if (!(square > 1e-30 && square < 1e60)) return;
  const float scale = 127 / std::sqrt(square);
  for (k = 0; k < size; ++k) {
    const float scaled = vector[k] * scale;
    out[k] = static_cast<int8_t>(static_cast<int32_t>(scaled + std::copysign(0.5f, scaled)));
  }
}

Array<int8_t> directions(const Array<float>& vectors) {
  require(vectors.ndim() == 2, "vectors must be rows");
  const size_t rows = vectors.shape(0), size = vectors.shape(1);
  auto found = zeros<int8_t>({rows, size});
  without_gil([&, out = found.mutable_data(), in = vectors.data()] {
    for (size_t i = 0; i < rows; ++i) write_direction(in + i * size, size, out + i * size);
  });
  return found;
}

template <typename Weight>
void sum_row(const int16_t* vectors, const int32_t* items, size_t p, size_t end, Weight weight_of,
             std::vector<int32_t>& part, std::vector<float>& sum) {
  const size_t size = sum.size();
  std::ranges::fill(sum, 0);
  while (p < end) {
    std::ranges::fill(part, 0);
    // So many terms fit 32 bits, which add up exactly and fast.
    for (const size_t last = std::min(p + 256, end); p < last; ++p) {
      const int16_t *vector = vectors + items[p] * size, weight = weight_of(p);
      for (size_t k = 0; k < size; ++k) part[k] += weight * vector[k];
    }
    for (size_t k = 0; k < size; ++k) sum[k] += part[k];
  }
}

// For each row, the direction of its items' weighted sum, with a length of 127. Every machine gives
// the same.
Array<int8_t> summed_directions(const Array<int16_t>& vectors, const Array<int32_t>& items,
                                const Array<uint8_t>& weights, const Array<int64_t>& offsets) {
  require(vectors.ndim() == 2 && weights.size() == items.size(), "each item needs a weight");
  const Documents rows = checked_words(items, offsets, vectors.shape(0));
  const size_t size = vectors.shape(1);
  auto found = zeros<int8_t>({rows.size(), size});
  without_gil([&, out = found.mutable_data()] {
    std::vector<float> sum(size);
    std::vector<int32_t> part(size);
    for (size_t i = 0; i < rows.size(); ++i) {
      const auto weight = [of = weights.data()](size_t p) { return of[p]; };
      sum_row(vectors.data(), items.data(), rows.begin(i), rows.begin(i + 1), weight, part, sum);
      write_direction(sum.data(), size, out + i * size);
    }
  });
  return found;
}

// The directions of the plain sums of rows, and of groups of rows, in one pass over the items.
py::tuple nested_directions(const Array<int16_t>& vectors, const Array<int32_t>& items,
                            const Array<int64_t>& offsets, const Array<int64_t>& groups) {
  require(vectors.ndim() == 2, "vectors must be rows");
  const Documents rows = checked_words(items, offsets, vectors.shape(0));
  const std::span<const int64_t> firsts(groups.data(), groups.size());
  require(!firsts.empty() && firsts[0] == 0 && std::ranges::is_sorted(firsts) &&
              static_cast<size_t>(firsts.back()) == rows.size(),
          "groups must cover the rows");
  const size_t size = vectors.shape(1);
  auto of_rows = zeros<int8_t>({rows.size(), size}),
       of_groups = zeros<int8_t>({firsts.size() - 1, size});
  without_gil([&, out = of_rows.mutable_data(), outer = of_groups.mutable_data()] {
    std::vector<float> sum(size), total(size);
    std::vector<int32_t> part(size);
    for (size_t g = 0; g + 1 < firsts.size(); ++g) {
      std::ranges::fill(total, 0);
      for (int64_t i = firsts[g]; i < firsts[g + 1]; ++i) {
        sum_row(
            vectors.data(), items.data(), rows.begin(i), rows.begin(i + 1),
            [](size_t) { return 1; }, part, sum);
        write_direction(sum.data(), size, out + i * size);
        for (size_t k = 0; k < size; ++k) total[k] += sum[k];
      }
      write_direction(total.data(), size, outer + g * size);
    }
  });
  return py::make_tuple(of_rows, of_groups);
}

// A sparse matrix, whose rows' columns are `items`, times a dense one.
Array<float> sparse_product(const Array<int32_t>& items, const Array<float>& values,
                            const Array<int64_t>& offsets, const Array<float>& table) {
  require(table.ndim() == 2 && values.size() == items.size(), "each item needs a value");
  const Documents rows = checked_words(items, offsets, table.shape(0));
  const size_t size = table.shape(1);
  auto product = zeros<float>({rows.size(), size});
  without_gil([&, out = product.mutable_data()] {
    for (size_t i = 0; i < rows.size(); ++i) {
      for (size_t p = rows.begin(i), end = rows.begin(i + 1); p < end; ++p) {
        const float* row = table.data() + items.data()[p] * size;
        const float value = values.data()[p];
        for (size_t k = 0; k < size; ++k) out[i * size + k] += value * row[k];
      }
    }
  });
  return product;
}

}  // namespace

void bind_sums(py::module_& module) {
  module.def("row_totals", &row_totals, "items"_a, "offsets"_a, "weights"_a);
  module.def("row_maxima", &row_maxima, "items"_a, "offsets"_a, "weights"_a);
  module.def("add_to_items", &add_to_items, "items"_a, "offsets"_a, "pairs"_a,
             "sums"_a.noconvert());
  module.def("summed_directions", &summed_directions, "vectors"_a, "items"_a, "weights"_a,
             "offsets"_a);
  module.def("nested_directions", &nested_directions, "vectors"_a, "items"_a, "offsets"_a,
             "groups"_a);
  module.def("directions", &directions, "vectors"_a);
  module.def("sparse_product", &sparse_product, "items"_a, "values"_a, "offsets"_a, "table"_a);
}

}  // namespace lexicon
