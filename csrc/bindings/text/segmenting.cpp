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
  const size_t children =
      std::reduce(child_counts.data(), child_counts.data() + child_counts.size(), size_t{0});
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
  std::vector<int32_t> numbers;
  std::vector<std::array<int32_t, 2>> spans;
  std::vector<int64_t> offsets{0};
  without_gil([&] {
    numbers.reserve(tokens.words().bytes() / 8), spans.reserve(numbers.capacity());
    std::optional<Segmenter> segmenter;
    if (words) segmenter.emplace(*words);
    std::string padded;
    const auto add = [&](PaddedWord form, uint32_t start, uint32_t end) {
      numbers.push_back(forms.add(form));
      spans.push_back({static_cast<int32_t>(start), static_cast<int32_t>(end)});
    };
    for (size_t i = 0; i < tokens.size(); ++i, offsets.push_back(std::ssize(numbers))) {
      const std::string_view token = tokens[i].view();
      // All scripts that are cut take three bytes for a letter.
      if (std::ranges::none_of(token, [](char byte) { return (byte & 0xF0) == 0xE0; })) {
        add(tokens[i], 0, static_cast<uint32_t>(std::ranges::count_if(token, starts_character)));
        continue;
      }
      Segmenter::Place start = {};
      for (const auto end : words ? segmenter->cut(token) : std::span<const Segmenter::Place>()) {
        const std::string_view piece = token.substr(start.bytes, end.bytes - start.bytes);
        // Whole numbers, as a load of bytes that were just copied would stall.
        uint64_t chunks[2] = {tokens[i].chunk(start.bytes), 0};
        chunks[0] &= ~uint64_t{0} >> 8 * (8 - std::min<size_t>(piece.size(), 8));
        const PaddedWord form =
            piece.size() > 8 ? pad(padded = piece)
                             : PaddedWord{reinterpret_cast<const char*>(chunks), piece.size()};
        add(form, start.characters, end.characters);
        start = end;
      }
      if (start.bytes) continue;
      for (const auto& [form, first, last] : otherwise(token)) add(pad(padded = form), first, last);
    }
  });
  const Array<int32_t> table({spans.size(), size_t{2}}, reinterpret_cast<int32_t*>(spans.data()));
  return std::tuple(std::move(forms), copied(numbers), copied(offsets), table);
}

}  // namespace

void bind_segmenting(py::module_& module) {
  py::class_<WordTrie>(module, "WordTrie")
      .def(py::init(&make_trie), "letters"_a, "costs"_a, "child_counts"_a);
  module.def("segment", &segment, "tokens"_a, "words"_a, "otherwise"_a);
}

}  // namespace lexicon
