#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "words/word_trie.h"

namespace lexicon {

// Cuts Chinese, Japanese and Thai into the words that ICU gives, by ICU's word lists, and far
// faster. Each thread needs its own.
class Segmenter {
 public:
  struct Place {
    uint32_t bytes, characters;
  };

  explicit Segmenter(const WordTrie& words) : words_(words) {}

  // Where each piece of a token ends. None for a token that needs more of ICU's rules: one with a
  // rare letter, or with Thai that is no listed word.
  std::span<const Place> cut(std::string_view token);

 private:
  struct Growing {
    WordTrie::Node node;
    uint32_t start;
  };

  size_t find_costs(std::u16string_view run);
  void cut_ideographs(size_t first, size_t end);
  bool cut_thai();
  uint32_t word_lengths(size_t at) const;
  size_t thai_word_end(size_t at) const;
  void end_at(size_t character) {
    ends_.push_back({starts_[character], static_cast<uint32_t>(character)});
  }

  const WordTrie& words_;
  std::u16string letters_;
  std::vector<uint32_t> starts_;  // Of each letter, in bytes.
  std::vector<Growing> growing_;
  std::vector<uint16_t> costs_;  // [length - 1][start]
  std::vector<uint64_t> paths_;  // To each place: the least cost, and its last word's start.
  std::vector<Place> ends_;
};

}  // namespace lexicon
