#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "huge_pages.h"
#include "words/sieve.h"

namespace lexicon {

// Words with their costs, as a trie whose edges stand in one hash table.
class WordTrie {
 public:
  static constexpr uint8_t kNoWord = 255;
  static constexpr size_t kMostNodes = 1 << 20;

  struct Node {
    uint32_t bits = 0;

    uint32_t branch() const { return bits >> 8; }  // Zero where no word goes on.
    uint8_t cost() const { return static_cast<uint8_t>(~bits); }
  };

  // The nodes breadth first, without the root. The root's children are all letters, the commonest
  // first. Any other node's letter is given as the step, in that order, from its elder sibling's,
  // which packs well.
  WordTrie(std::span<const uint16_t> letters, std::span<const uint8_t> costs,
           std::span<const uint16_t> child_counts, size_t of_root)
      : shift_(std::countl_zero(uint64_t{letters.size() / 4 + 1})),
        buckets_(size_t{1} << (64 - shift_)),
        firsts_(1 << 16) {
    std::vector<uint8_t> sizes(buckets_.size());
    size_t parent = 0, left = of_root, rank = 0;
    for (uint32_t node = 0; node < letters.size(); ++node, --left) {
      while (left == 0) left = child_counts[parent++], rank = 0;
      const uint32_t bits = (child_counts[node] ? node + 1 : 0) << 8 | (kNoWord - costs[node]);
      rank = parent ? std::min(rank + letters[node], of_root - 1) : node;
      if (!parent) firsts_[letters[rank]] = {bits};
      const uint64_t key = key_of(parent, letters[rank]);
      sieve_.add(hash_of(key));
      size_t i = home_of(key);
      while (sizes[i] == kBucketSize) i = after(i);
      buckets_[i][sizes[i]++] = key << kValueBits | bits;
    }
  }

  Node first(char16_t letter) const { return firsts_[letter]; }

  Node step(Node node, char16_t letter) const {
    const uint64_t key = key_of(node.branch(), letter);
    for (size_t i = home_of(key);; i = after(i)) {
      // Only the edge with this key is left with its value alone, and is then the least.
      uint64_t least = ~uint64_t{0};
      for (const uint64_t edge : buckets_[i]) least = std::min(least, edge ^ key << kValueBits);
      const bool is_found = least >> kValueBits == 0;
      if (is_found | !buckets_[i].back()) return {static_cast<uint32_t>(least) * is_found};
    }
  }

  // False only where that step leads nowhere. Otherwise it fetches what the step reads.
  bool may_step(Node node, char16_t letter) const {
    const uint64_t key = key_of(node.branch(), letter);
    const bool passes = sieve_.may_hold(hash_of(key)), may = (node.branch() != 0) & passes;
    __builtin_prefetch(&buckets_[home_of(key) * may]);
    return may;
  }

 private:
  static constexpr int kValueBits = 28;
  static constexpr size_t kBucketSize = 8;  // One cache line, which is searched without a branch.

  static uint64_t key_of(uint64_t branch, char16_t letter) { return branch << 16 | letter; }
  static uint64_t hash_of(uint64_t key) { return key * 0x9E3779B97F4A7C15; }
  size_t home_of(uint64_t key) const { return hash_of(key) >> shift_; }
  size_t after(size_t bucket) const { return (bucket + 1) & (buckets_.size() - 1); }

  int shift_;
  Table<std::array<uint64_t, kBucketSize>> buckets_;
  std::vector<Node> firsts_;
  Sieve sieve_{22};
};

}  // namespace lexicon
