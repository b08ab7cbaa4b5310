#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "huge_pages.h"
#include "kernels/documents.h"

namespace lexicon {

// Scores are summed as integers, in units of 1 / kScoreScale, so that the order does not matter.
constexpr float kScoreScale = 128;

// Numbers that a document hands to each of its terms, such as its probability of being positive.
using Evidence = std::array<int32_t, 4>;

struct ScoredTokens {
  Documents documents;
  const int32_t* words;
  const uint8_t* punctuation;
  const int16_t* scores;
  const Evidence* evidence;
};

struct TermSums {
  int64_t documents = 0, occurrences = 0;
  int64_t scores = 0, squares = 0;  // Of the term's mean score in each document.
  std::array<int64_t, Evidence().size()> evidence = {};

  using Numbers = std::array<int64_t, 8>;
  Numbers numbers() const {
    return {documents,   occurrences, scores,      squares,
            evidence[0], evidence[1], evidence[2], evidence[3]};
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
class TermTally {
 public:
  explicit TermTally(size_t terms = 0) : rows_(terms) {}

  size_t size() const { return rows_.size(); }
  size_t bytes() const { return size() * sizeof(Row); }
  void resize(size_t terms) { rows_.resize(terms); }
  TermSums operator[](size_t term) const {
    const Row& row = rows_[term];
    return {row.documents, row.occurrences, row.scores, row.squares, row.evidence};
  }

  // Uses wait in a queue while their rows are fetched.
  void see(int32_t term, int64_t score) {
    __builtin_prefetch(rows_.data() + term, 1);
    queue_[queued_++] = {score, 1, term};
    if (queued_ == queue_.size()) drain();
  }

  void end_document(const Evidence& evidence) {
    drain();
    for (Met& met : std::span(met_).subspan(1, distinct_)) {
      // Within sixteen bits, the squares of billions of documents still fit.
      const auto mean = static_cast<int64_t>(
          std::clamp(static_cast<double>(met.score) / met.occurrences, -32767., 32767.));
      Row& row = rows_[met.term];
      ++row.documents;
      row.occurrences += met.occurrences;
      row.scores += mean;
      row.squares += mean * mean;
      for (size_t i = 0; i < evidence.size(); ++i) row.evidence[i] += evidence[i];
      row.place = 0;
      met = {};
    }
    distinct_ = 0;
  }

 private:
  // One cache line. A tally sees a part of the spool, far fewer documents than 32 bits hold.
  struct alignas(64) Row {
    int64_t occurrences = 0, scores = 0, squares = 0;
    std::array<int64_t, Evidence().size()> evidence = {};
    uint32_t documents = 0;
    uint32_t place = 0;  // In `met_`, or zero if the document has not used the term.
  };
  struct Met {
    int64_t score = 0;
    uint32_t occurrences = 0;
    int32_t term = 0;
  };

  void drain() {
    if (distinct_ + queued_ >= met_.size()) met_.resize(2 * (distinct_ + queued_));
    auto distinct = static_cast<uint32_t>(distinct_);
    for (const Met& use : std::span(queue_).first(queued_)) {
      uint32_t& place = rows_[use.term].place;
      const uint32_t is_new = place == 0;
      distinct += is_new;
      place |= distinct & -is_new;
      Met& met = met_[place];
      met = {met.score + use.score, met.occurrences + 1, use.term};
    }
    distinct_ = distinct;
    queued_ = 0;
  }

  Table<Row> rows_;
  std::array<Met, 256> queue_;
  std::vector<Met> met_ = std::vector<Met>(1);
  size_t queued_ = 0, distinct_ = 0;
};

}  // namespace lexicon
