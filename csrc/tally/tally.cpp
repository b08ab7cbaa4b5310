#include "tally/tally.h"

#include <utility>

#include "simd/isa.h"

namespace lexicon {

void TermSums::operator+=(const TermSums& other) {
  documents += other.documents;
  occurrences += other.occurrences;
  scores += other.scores;
  squares += other.squares;
}

std::vector<int32_t> Tally::adopt(const WordTable& words) {
  std::vector<int32_t> terms(words.size());
  for (size_t i = 0; i < words.size(); ++i) {
    terms[i] = static_cast<int32_t>(known_) + unknown_.add(words[i]);
  }
  sums_.resize(known_ + unknown_.size());
  return terms;
}

void Tally::add(const Batch& batch, const float* scores) {
  const std::vector<int32_t> adopted = adopt(batch.unknown);
  std::vector<int32_t> fixed(batch.terms.size()), met(batch.terms.size() + 1);
  loops().to_fixed(scores, fixed.size(), kScoreScale, kLargestScore, fixed.data());
  in_document_.resize(known_ + adopted.size());
  for (size_t i = 0; i < batch.documents(); ++i) {
    size_t distinct = 0;
    for (int64_t p = batch.offsets[i]; p < batch.offsets[i + 1]; ++p) {
      InDocument& here = in_document_[batch.terms[p]];
      met[distinct] = batch.terms[p];
      distinct += here.occurrences++ == 0;
      here.score += fixed[p];
    }
    for (const int32_t term : std::span(met).first(distinct)) {
      const InDocument here = std::exchange(in_document_[term], {});
      const int64_t mean = here.score / here.occurrences;
      sums_[term < batch.known ? term : adopted[term - batch.known]] +=
          {1, here.occurrences, mean, mean * mean};
    }
  }
}

void Tally::merge(const Tally& other) {
  const std::vector<int32_t> adopted = adopt(other.unknown_);
  for (size_t term = 0; term < other.sums_.size(); ++term) {
    sums_[term < known_ ? term : adopted[term - known_]] += other.sums_[term];
  }
}

}  // namespace lexicon
