#include "tally/fingerprints.h"

#include "bindings/bindings.h"

namespace lexicon {
namespace {

Array<uint64_t> text_hashes(const py::object& texts) {
  const HeldTexts held(texts);
  auto hashes = new_array<uint64_t>({held.views.size()});
  uint64_t* out = hashes.mutable_data();
  without_gil([&] { std::ranges::transform(held.views, out, text_hash); });
  return hashes;
}

// A first word whose hash is `passed_over` counts for nothing.
Array<uint16_t> signatures(const Array<int32_t>& ids, const Array<int64_t>& offsets,
                           const Array<uint32_t>& word_hashes, uint32_t passed_over) {
  const Documents documents = checked_words(ids, offsets, word_hashes.size());
  auto result = new_array<uint16_t>({documents.size(), Signature().size()});
  uint16_t* out = result.mutable_data();
  without_gil([&] {
    for (size_t i = 0; i < documents.size(); ++i) {
      const auto own = view(ids).subspan(documents.begin(i), documents.length(i));
      const bool skips = !own.empty() && word_hashes.data()[own[0]] == passed_over;
      out = std::ranges::copy(signature_of(own.subspan(skips), word_hashes.data()), out).out;
    }
  });
  return result;
}

}  // namespace

void bind_fingerprints(py::module_& module) {
  module.def("text_hashes", &text_hashes, "texts"_a);
  module.def("signatures", &signatures, "ids"_a, "offsets"_a, "word_hashes"_a, "passed_over"_a);
}

}  // namespace lexicon
