#pragma once

#include <array>
#include <cstring>
#include <string_view>

#include "unicode/unicode.h"
#include "words/word_table.h"

namespace lexicon {

constexpr size_t kShortestRun = 3, kLongestRun = 5, kMostCharactersInRuns = 48;
constexpr size_t kMostNgrams = (kLongestRun - kShortestRun + 1) * (kMostCharactersInRuns + 2);

// Calls take(run) for each run of three to five characters of "<word>", in which no character
// stands more than twice in a row. Only the start of a very long word is read. A run is padded to
// 32 bytes.
template <class Take>
void for_each_ngram(std::string_view word, Take take) {
  constexpr size_t kMostCharacters = kMostCharactersInRuns, kLongestCharacter = 4;
  std::array<char, kMostCharacters * kLongestCharacter + 2 + 24> text{'<'};
  std::array<size_t, kMostCharacters + 3> starts{0, 1};
  size_t count = 1, repeats = 0;
  std::string_view last;
  while (!word.empty() && count <= kMostCharacters) {
    size_t size = 1;
    while (size < word.size() && size < kLongestCharacter && !starts_character(word[size])) ++size;
    const std::string_view character = word.substr(0, size);
    word.remove_prefix(size);
    repeats = character == last ? repeats + 1 : 0;
    last = character;
    if (repeats > 1) continue;
    std::memcpy(&text[starts[count]], character.data(), size);
    starts[count + 1] = starts[count] + size;
    ++count;
  }
  text[starts[count]] = '>';
  starts[count + 1] = starts[count] + 1;
  ++count;
  for (size_t first = 0; first < count; ++first) {
    for (size_t end = first + kShortestRun; end <= std::min(first + kLongestRun, count); ++end) {
      const size_t size = starts[end] - starts[first];
      // Whole numbers, as a load of bytes that were just copied would stall.
      std::array<uint64_t, 4> run = {};
      for (size_t i = 0; 8 * i < size; ++i) {
        std::memcpy(&run[i], &text[starts[first] + 8 * i], 8);
        run[i] &= ~uint64_t{0} >> 8 * (8 - std::min<size_t>(size - 8 * i, 8));
      }
      take(PaddedWord{reinterpret_cast<const char*>(run.data()), size});
    }
  }
}

}  // namespace lexicon
