#include "kernels/glove.h"

#include "bindings/bindings.h"

namespace lexicon {
namespace {

Glove make_glove(const Array<int32_t>& words, const Array<int64_t>& offsets, size_t word_count,
                 size_t window, size_t size, uint64_t seed, int threads) {
  const Documents documents = checked_words(words, offsets, word_count);
  require(word_count <= Glove::kMostWords && window <= Glove::kWidestWindow && size > 0,
          "GloVe takes up to 2^28 words and a window of up to 255");
  return without_gil(
      [&] { return Glove(words.data(), documents, word_count, window, size, seed, threads); });
}

Array<float> vectors(const Glove& glove) {
  auto result = new_array<float>({glove.word_count(), glove.size()});
  glove.vectors(result.mutable_data());
  return result;
}

}  // namespace

void bind_glove(py::module_& module) {
  py::class_<Glove>(module, "Glove")
      .def(py::init(&make_glove), "words"_a, "offsets"_a, "word_count"_a, "window"_a, "size"_a,
           "seed"_a, "threads"_a)
      .def("epoch", &Glove::epoch, "threads"_a, py::call_guard<py::gil_scoped_release>())
      .def("vectors", &vectors);
}

}  // namespace lexicon
