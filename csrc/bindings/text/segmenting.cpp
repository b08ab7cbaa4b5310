#include <pybind11/functional.h>

#include <numeric>

#include "bindings/bindings.h"
#include "unicode/unicode.h"
#include "words/segmenter.h"
#include "words/word_table.h"

namespace lexicon {
namespace {

WordTrie make_trie(const Array<uint16_t>& letters, const Array<uint8_t>& costs,
                   const Array<uint16_t>& child_counts) {
  const size_t size = letters.size();
  const size_t children = std::reduce(child_counts.data(), child_counts.data() + child_counts.size(), size_t{0});
  require(size < WordTrie::kMostNodes && has_shape(costs, {size}) &&
              has_shape(child_counts, {size}) && children < size,
          "these are not the nodes of a trie");
  py::gil_scoped_release released;
  return {view(letters), view(costs), view(child_counts), size - children};
}

// Each one's form, and its start and end in characters of its token.
using Pieces = std::vector<std::tuple<std::string, int32_t, int32_t>>;

// The distinct forms; each piece's number among them; each token's first piece; and each piece's
// start and end. `otherwise` cuts the tokens that the listed words do not settle.
auto segment(const WordTable& tokens, const WordTrie* words,
             const std::function<Pieces(std::string_view)>& otherwise) {
  WordTable forms;
  std::vector<int32_t> numbers, spans;
  std::vector<int64_t> offsets{0};
  without_gil([&] {
    std::optional<Segmenter> segmenter;
    if (words) segmenter.emplace(*words);
    std::string padded;
    const auto add = [&](std::string_view form, uint32_t start, uint32_t end) {
      padded.resize(std::max(padded.size(), form.size() + kWordPadding));
      std::memset(std::ranges::copy(form, padded.data()).out, 0, kWordPadding);
      numbers.push_back(forms.add({padded.data(), form.size()}));
      spans.push_back(static_cast<int32_t>(start));
      spans.push_back(static_cast<int32_t>(end));
    };
    for (size_t i = 0; i < tokens.size(); ++i, offsets.push_back(std::ssize(numbers))) {
      const std::string_view token = tokens[i].view();
      // All scripts that are cut take three bytes for a letter.
      if (std::ranges::none_of(token, [](char byte) { return (byte & 0xF0) == 0xE0; })) {
        add(token, 0, static_cast<uint32_t>(std::ranges::count_if(token, starts_character)));
        continue;
      }
      Segmenter::Place start = {};
      for (const auto end : words ? segmenter->cut(token) : std::span<const Segmenter::Place>()) {
        add(token.substr(start.bytes, end.bytes - start.bytes), start.characters, end.characters);
        start = end;
      }
      if (start.bytes) continue;
      for (const auto& [form, first, last] : otherwise(token)) add(form, first, last);
    }
  });
  return std::tuple(std::move(forms), copied(numbers), copied(offsets), copied(spans));
}

}  // namespace

void bind_segmenting(py::module_& module) {
  py::class_<WordTrie>(module, "WordTrie")
      .def(py::init(&make_trie), "letters"_a, "costs"_a, "child_counts"_a);
  module.def("segment", &segment, "tokens"_a, "words"_a, "otherwise"_a);
}

}  // namespace lexicon
