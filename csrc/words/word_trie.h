#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "huge_pages.h"

namespace lexicon {

// Words with their costs, as a trie whose edges stand in one hash table.
class WordTrie {
 public:
  static constexpr uint8_t kNoWord = 255;
  static constexpr size_t kMostNodes = 1 << 20;

  struct Node {
    uint32_t branch = 0;  // Zero where no word goes on.
    uint8_t cost = kNoWord;
  };

  // The nodes breadth first, without the root. The root's children are those that no other has.
  WordTrie(std::span<const uint16_t> letters, std::span<const uint8_t> costs,
           std::span<const uint16_t> child_counts, size_t of_root)
      : shift_(std::countl_zero(uint64_t{3 * letters.size() / 2 + 1})),
        edges_(size_t{1} << (64 - shift_)) {
    for (uint64_t node = 0, parent = 0, left = of_root; node < letters.size(); ++node, --left) {
      while (left == 0) left = child_counts[parent++];
      const uint64_t key = parent << 16 | letters[node];
      const uint64_t branch = child_counts[node] ? node + 1 : 0;
      edges_[slot_of(key)] = key << kValueBits | branch << 8 | (kNoWord - costs[node]);
    }
  }

  // From the root, the branch is zero.
  Node step(uint32_t branch, char16_t letter) const {
    const uint64_t edge = edges_[slot_of(uint64_t{branch} << 16 | letter)];
    return {static_cast<uint32_t>(edge >> 8 & (kMostNodes - 1)), static_cast<uint8_t>(~edge)};
  }

  void prefetch(uint32_t branch, char16_t letter) const {
    __builtin_prefetch(&edges_[home_of(uint64_t{branch} << 16 | letter)]);
  }

 private:
  static constexpr int kValueBits = 28;  // An empty slot is zero, and reads as a dead end.

  size_t home_of(uint64_t key) const { return key * 0x9E3779B97F4A7C15 >> shift_; }
  size_t slot_of(uint64_t key) const {
    size_t i = home_of(key);
    while (edges_[i] && edges_[i] >> kValueBits != key) i = (i + 1) & (edges_.size() - 1);
    return i;
  }

  int shift_;
  Table<uint64_t> edges_;
};

}  // namespace lexicon
