#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "words/word_table.h"

namespace lexicon {

// Cuts words into subwords. Thread-safe.
class Splitter {
 public:
  Splitter(const WordList& subwords, const float* likelihoods);

  size_t size() const { return size_; }
  bool has_subword(std::string_view text) const;

  // Appends the subwords of " word" whose log-likelihoods have the highest sum, the last first. It
  // passes over characters that no subword holds, and reads only the start of a very long word.
  void split(std::string_view word, std::vector<int32_t>& found) const;

 private:
  // A subword is known by a hash of 64 bits, which grows a byte at a time.
  struct Slot {
    uint64_t hash = 0;
    int32_t subword = WordTable::kMissing;
    float likelihood = 0;
  };

  size_t slot_of(uint64_t hash) const;

  size_t size_;
  int shift_;
  Table<Slot> slots_;
  // Two bits for each hash of some bytes: whether a subword may start with them, and may be them.
  // It fits the cache, and spares most look-ups in a table that does not.
  std::vector<uint8_t> sieve_;
};

}  // namespace lexicon
