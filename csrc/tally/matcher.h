#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "words/word_table.h"

namespace lexicon {

// Finds terms, which are sequences of numbered words, in a document.
class Matcher {
 public:
  explicit Matcher(size_t words)
      : words_(words), term_at_(words, kNoTerm), may_follow_(1 << kFilterBits) {}

  size_t words() const { return words_; }
  size_t terms() const { return terms_; }

  // Terms are numbered in the order of their adding. Of two that are alike, the later is found.
  void add(std::span<const int32_t> term) {
    size_t node = term[0];
    for (const int32_t word : term.subspan(1)) {
      may_follow_[Edge(node, word).hash()] = true;
      node = words_ + edges_.add(Edge(node, word));
      term_at_.resize(words_ + edges_.size(), kNoTerm);
    }
    term_at_[node] = static_cast<int32_t>(terms_++);
  }

  // Calls found(term, position, length) from left to right. The longest term wins, and no term
  // crosses the start of a clause. Numbers that are no words match nothing.
  template <class Found>
  void match(const int32_t* words, const uint8_t* punctuation, size_t begin, size_t end,
             Found found) const {
    for (size_t p = begin, length; p < end; p += length) {
      length = 1;
      if (p + kAhead + 1 < end) {
        const Edge coming(static_cast<uint32_t>(words[p + kAhead]), words[p + kAhead + 1]);
        edges_.prefetch(coming, may_follow_[coming.hash()]);
      }
      if (static_cast<uint32_t>(words[p]) >= words_) continue;
      size_t node = words[p];
      int32_t term = term_at_[node];
      for (size_t q = p + 1; q < end && may_follow_[Edge(node, words[q]).hash()]; ++q) {
        const int32_t edge = edges_.find(Edge(node, words[q]));
        if (edge == WordTable::kMissing || punctuation[q]) break;
        node = words_ + edge;
        if (term_at_[node] != kNoTerm) term = term_at_[node], length = q + 1 - p;
      }
      if (term != kNoTerm) found(term, p, length);
    }
  }

 private:
  static constexpr int32_t kNoTerm = -1;

  static constexpr size_t kAhead = 8;
  static constexpr int kFilterBits = 20;

  struct Edge {
    Edge(size_t node, int32_t word) : key{uint64_t{node} << 32 | static_cast<uint32_t>(word), 0} {}
    operator PaddedWord() const { return {reinterpret_cast<const char*>(key.data()), 8}; }
    size_t hash() const { return key[0] * 0x9E3779B97F4A7C15 >> (64 - kFilterBits); }
    std::array<uint64_t, 2> key;
  };

  size_t words_, terms_ = 0;
  std::vector<int32_t> term_at_;  // Of each node of the trie. The first nodes are the words.
  std::vector<bool> may_follow_;  // Spares most words the look-up of an edge.
  WordTable edges_;
};

}  // namespace lexicon
