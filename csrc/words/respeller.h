#pragma once

#include <mutex>
#include <string_view>
#include <vector>

#include "words/sieve.h"
#include "words/word_table.h"

namespace lexicon {

// Finds the word of a vocabulary that a misspelling stands for. Thread-safe.
class Respeller {
 public:
  // The vocabulary has its commonest words first, and must outlive this object.
  explicit Respeller(const WordTable& vocabulary) : vocabulary_(vocabulary) {}

  // Its id, or WordTable::kMissing.
  int32_t meant(std::string_view word) const;

 private:
  int32_t undrawn(std::string_view word) const;
  int32_t corrected(std::string_view word) const;
  void index_common_words() const;

  const WordTable& vocabulary_;
  // The common words with one letter left out, and the commonest word that gives each.
  mutable std::once_flag indexed_;
  mutable WordTable shortened_;
  mutable std::vector<int32_t> sources_;
  // Of the common words, whole or shortened. It fits the cache, and spares most look-ups.
  mutable Sieve sieve_{21};
};

}  // namespace lexicon
