#include "kernels/k_max.h"

#include "bindings/bindings.h"

namespace lexicon {
namespace {

Array<int32_t> positions(const Array<float>& values, const Array<int64_t>& lengths,
                         const Array<int64_t>& ks, int threads) {
  require(values.ndim() == 3, "values must be [documents, positions, channels]");
  const size_t documents = values.shape(0), longest = values.shape(1), channels = values.shape(2);
  require(has_shape(lengths, {documents}) && has_shape(ks, {documents}) &&
              all_below(lengths, longest + 1),
          "each document needs a k and a length within the values");
  size_t widest = 0;
  for (size_t i = 0; i < documents; ++i) {
    require(ks.at(i) >= 0 && ks.at(i) <= lengths.at(i), "k must not exceed the length");
    widest = std::max<size_t>(widest, ks.at(i));
  }
  auto chosen = new_array<int32_t>({documents, widest, channels});
  without_gil([&] {
    k_max_positions(values.data(), longest, channels, view(lengths), view(ks), widest, threads,
                    chosen.mutable_data());
  });
  return chosen;
}

}  // namespace

void bind_k_max(py::module_& module) {
  module.def("k_max_positions", &positions, "values"_a, "lengths"_a, "ks"_a, "threads"_a);
}

}  // namespace lexicon
