#include <numeric>

#include "bindings/bindings.h"
#include "text/batch.h"
#include "words/foreignness.h"

namespace lexicon {
namespace {

Array<uint32_t> stored_hashes(const WordTable& words) {
  auto hashes = new_array<uint32_t>({words.size()});
  for (size_t i = 0; i < words.size(); ++i) hashes.mutable_data()[i] = stored_hash(words[i].view());
  return hashes;
}

Array<int8_t> foreignness_of(const WordTable& words, const Array<uint32_t>& foreign) {
  auto weights = new_array<int8_t>({words.size()});
  int8_t* out = weights.mutable_data();
  without_gil([&] {
    std::vector<uint32_t> hashes, latin;
    for (uint32_t i = 0; i < words.size(); ++i) {
      const auto [weight, is_latin] = foreignness(words[i].view());
      out[i] = weight;
      if (!is_latin) continue;
      hashes.push_back(stored_hash(words[i].view()));
      latin.push_back(i);
    }
    const std::vector<bool> is_listed = are_among(hashes, view(foreign));
    for (size_t i = 0; i < latin.size(); ++i) {
      if (is_listed[i]) out[latin[i]] = kForeign;
    }
  });
  return weights;
}

Array<int64_t> document_sums(const Array<int32_t>& ids, const Array<int64_t>& offsets,
                             const Array<int8_t>& weights) {
  const Documents documents = checked_words(ids, offsets, weights.size());
  auto sums = new_array<int64_t>({documents.size()});
  int64_t* out = sums.mutable_data();
  without_gil([&] {
    for (size_t i = 0; i < documents.size(); ++i) {
      const auto own = view(ids).subspan(documents.begin(i), documents.length(i));
      out[i] =
          std::accumulate(own.begin(), own.end(), int64_t{0},
                          [of = weights.data()](int64_t sum, int32_t id) { return sum + of[id]; });
    }
  });
  return sums;
}

auto translated(const Array<int32_t>& ids, const WordTable& vocabulary, const WordTable& new_words,
                const WordTable& other) {
  require(all_below(ids, vocabulary.size() + new_words.size()), "words must be in a table");
  auto result = new_array<int32_t>({static_cast<size_t>(ids.size())});
  int32_t* out = result.mutable_data();
  WordTable lacking =
      without_gil([&] { return translate(view(ids), vocabulary, new_words, other, out); });
  return std::pair(result, std::move(lacking));
}

}  // namespace

void bind_languages(py::module_& module) {
  module.def("stored_hashes", &stored_hashes, "words"_a);
  module.def("foreignness", &foreignness_of, "words"_a, "foreign"_a);
  module.def("document_sums", &document_sums, "ids"_a, "offsets"_a, "weights"_a);
  module.def("translated", &translated, "ids"_a, "vocabulary"_a, "new_words"_a, "other"_a);
}

}  // namespace lexicon
