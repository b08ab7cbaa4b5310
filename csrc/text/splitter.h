#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "text/word_table.h"

namespace lexicon {

// Cuts words into pieces. Thread-safe. All that it is given must outlive it.
class Splitter {
 public:
  Splitter(const WordTable& pieces, const float* likelihoods);

  // Appends the pieces of " word" whose log-likelihoods have the highest sum, the last first. It
  // passes over characters that no piece holds, and reads only the start of a very long word.
  void split(std::string_view word, std::vector<int32_t>& found) const;

 private:
  const WordTable& pieces_;
  const float* likelihoods_;
  // Two bits for each hash of some bytes: whether a piece may start with them, and may be them.
  // It fits the cache, and spares most look-ups in a table that does not.
  std::vector<uint8_t> sieve_;
};

}  // namespace lexicon
