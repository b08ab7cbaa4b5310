#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "kernels/documents.h"

namespace lexicon {

// Scores are summed as integers, in units of 1 / kScoreScale, so that the order does not matter.
constexpr float kScoreScale = 128;

// Numbers that a document hands to each of its terms, such as its probability of being positive.
using Evidence = std::array<int32_t, 3>;

struct ScoredTokens {
  Documents documents;
  const int32_t* words;
  const uint8_t* starts_clause;
  const int16_t* scores;
  const Evidence* evidence;
};

struct alignas(64) TermSums {
  int64_t documents = 0, occurrences = 0;
  int64_t scores = 0, squares = 0;  // Of the term's mean score in each document.
  std::array<int64_t, Evidence().size()> evidence = {};

  using Numbers = std::array<int64_t, 7>;
  Numbers numbers() const {
    return {documents, occurrences, scores, squares, evidence[0], evidence[1], evidence[2]};
  }

  void operator+=(const TermSums& other) {
    documents += other.documents;
    occurrences += other.occurrences;
    scores += other.scores;
    squares += other.squares;
    for (size_t i = 0; i < evidence.size(); ++i) evidence[i] += other.evidence[i];
  }
};

// Sums over documents for terms numbered from zero. Tallies of parts of a corpus add up exactly.
class Tally {
 public:
  static constexpr size_t kBytesPerTerm = sizeof(TermSums) + 20;

  explicit Tally(size_t terms = 0) { resize(terms); }

  void resize(size_t terms) {
    sums_.resize(terms);
    in_document_.resize(terms);
    met_.resize(terms + 1);
  }

  void see(int32_t term, int64_t score) {
    InDocument& here = in_document_[term];
    met_[distinct_] = term;
    distinct_ += here.occurrences++ == 0;
    here.score += score;
  }

  void end_document(const Evidence& evidence) {
    for (size_t i = 0; i < distinct_; ++i) {
      InDocument& here = in_document_[met_[i]];
      // Within sixteen bits, the squares of billions of documents still fit.
      const auto mean = static_cast<int64_t>(
          std::clamp(static_cast<double>(here.score) / static_cast<double>(here.occurrences),
                     -32767., 32767.));
      sums_[met_[i]] +=
          {1, here.occurrences, mean, mean * mean, {evidence[0], evidence[1], evidence[2]}};
      here = {};
    }
    distinct_ = 0;
  }

  const std::vector<TermSums>& sums() const { return sums_; }

 private:
  struct InDocument {
    int64_t score = 0, occurrences = 0;
  };

  std::vector<TermSums> sums_;
  std::vector<InDocument> in_document_;
  std::vector<int32_t> met_;
  size_t distinct_ = 0;
};

}  // namespace lexicon
