#pragma once

#include <filesystem>
#include <span>

#include "tally/phrases.h"
#include "tally/tally.h"
#include "words/word_table.h"

namespace lexicon {

// A tally by key, for terms that are not known beforehand. It empties itself into sorted runs.
class SpillingTally {
 public:
  // The tokens number the words of `vocabulary`, which is the same in each call, then of `unknown`.
  void add_words(const ScoredTokens& tokens, const WordTable& vocabulary, const WordTable& unknown);

  // Counts the phrases whose two counters of the sketch have their bits set in `common`.
  void add_phrases(const ScoredTokens& tokens, Edges edges, size_t longest,
                   std::span<const uint64_t> common);

  size_t bytes() const { return keys_.bytes() + tally_.bytes(); }

  void spill(const std::filesystem::path& run);

 private:
  int32_t term_of(PaddedWord key);

  WordTable keys_;
  TermTally tally_;
  std::vector<int32_t> term_of_word_;
};

}  // namespace lexicon
