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
  module.def("sparse_product", &sparse_product, "items"_a, "values"_a, "offsets"_a, "table"_a);
}

}  // namespace lexicon
