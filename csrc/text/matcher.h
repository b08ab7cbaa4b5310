#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "text/word_table.h"

namespace lexicon {

// Finds terms, which are sequences of numbered words, in a document.
class Matcher {
 public:
  explicit Matcher(size_t words) : words_(words), nodes_(words) {}

  size_t words() const { return words_; }
  size_t terms() const { return terms_; }

  // Terms are numbered in the order of their adding. Of two that are alike, the later is found.
  void add(std::span<const int32_t> term) {
    size_t node = term[0];
    for (const int32_t word : term.subspan(1)) {
      nodes_[node].followers |= follower_bit(word);
      node = words_ + edges_.add(Edge(node, word));
      nodes_.resize(words_ + edges_.size());
    }
    nodes_[node].term = static_cast<int32_t>(terms_++);
  }

  // Calls found(term, position, length) from left to right. The longest term wins, and no term
  // crosses the start of a clause. Numbers that are no words match nothing.
  template <class Found>
  void match(const int32_t* words, const uint8_t* starts_clause, size_t begin, size_t end,
             Found found) const {
    for (size_t p = begin, length; p < end; p += length) {
      length = 1;
      if (static_cast<uint32_t>(words[p]) >= words_) continue;
      size_t node = words[p];
      int32_t term = nodes_[node].term;
      for (size_t q = p + 1; q < end && nodes_[node].followers & follower_bit(words[q]); ++q) {
        const int32_t edge = edges_.find(Edge(node, words[q]));
        if (edge == WordTable::kMissing || starts_clause[q]) break;
        node = words_ + edge;
        if (nodes_[node].term != kNoTerm) term = nodes_[node].term, length = q + 1 - p;
      }
      if (term != kNoTerm) found(term, p, length);
    }
  }

 private:
  static constexpr int32_t kNoTerm = -1;

  struct Node {
    uint64_t followers = 0;  // A filter that spares most words the look-up of an edge.
    int32_t term = kNoTerm;
  };

  struct Edge {
    Edge(size_t node, int32_t word) : key{uint64_t{node} << 32 | static_cast<uint32_t>(word), 0} {}
    operator PaddedWord() const { return {reinterpret_cast<const char*>(key.data()), 8}; }
    std::array<uint64_t, 2> key;
  };

  static uint64_t follower_bit(int32_t word) { return uint64_t{1} << (word & 63); }

  size_t words_, terms_ = 0;
  std::vector<Node> nodes_;
  WordTable edges_;
};

}  // namespace lexicon
