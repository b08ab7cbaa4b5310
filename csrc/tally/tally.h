#pragma once

#include <cstdint>
#include <vector>

#include "text/batch.h"

namespace lexicon {

// Scores are summed as integers, in units of 1 / kScoreScale, so that the order does not matter.
constexpr float kScoreScale = 256;
constexpr float kLargestScore = 1 << 20;

__extension__ typedef __int128 WideSum;

struct TermSums {
  int64_t documents = 0, occurrences = 0;
  int64_t scores = 0;  // Of the term's mean score in each document.
  WideSum squares = 0;

  void operator+=(const TermSums& other);
};

// The evidence on each term. Each thread fills its own, and they merge exactly.
class Tally {
 public:
  explicit Tally(size_t known) : known_(known), sums_(known) {}

  void add(const Batch& batch, const float* scores);
  void merge(const Tally& other);

  // The vocabulary's terms come first, then those of unknown().
  const std::vector<TermSums>& sums() const { return sums_; }
  const WordTable& unknown() const { return unknown_; }
  size_t known() const { return known_; }

 private:
  struct InDocument {
    int64_t score = 0, occurrences = 0;
  };

  std::vector<int32_t> adopt(const WordTable& words);

  size_t known_;
  WordTable unknown_;
  std::vector<TermSums> sums_;
  std::vector<InDocument> in_document_;
};

}  // namespace lexicon
