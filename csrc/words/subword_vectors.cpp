#include "words/subword_vectors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "words/character_ngrams.h"

namespace lexicon {

void NgramVectors::write_vector(std::string_view word, float* out) const {
  if (const int32_t meant = respeller_.meant(word); meant != WordTable::kMissing) {
    return words_.copy_vector(meant, out);
  }
  std::fill_n(out, vector_size(), 0.0f);
  // Each step fetches for the next, as a rare word's runs are seldom in the cache.
  struct Run {
    std::array<uint64_t, 4> chunks;
    size_t size;
    int32_t subword;
    PaddedWord word() const { return {reinterpret_cast<const char*>(chunks.data()), size}; }
  };
  std::array<Run, kMostNgrams> found;
  size_t runs = 0;
  for_each_ngram(word, [&](PaddedWord run) {
    found[runs] = {{run.chunk(0), run.chunk(8), run.chunk(16), 0}, run.size, 0};
    subwords_.prefetch(found[runs++].word());
  });
  for (Run& run : std::span(found).first(runs)) {
    run.subword = subwords_.find(run.word());
    vectors_.prefetch(std::max(run.subword, 0));
  }
  for (const Run& run : std::span(found).first(runs)) {
    if (run.subword != WordTable::kMissing) vectors_.add_vector(run.subword, 1, out);
  }
  const float share = 1 / std::sqrt(static_cast<float>(std::max<size_t>(runs, 1)));
  for (size_t i = 0; i < vector_size(); ++i) out[i] *= share;
}

void SplitVectors::write_vector(std::string_view word, float* out) const {
  thread_local std::vector<int32_t> found;
  found.clear();
  splitter_.split(word, found);
  float total = 0;
  for (const int32_t subword : found) vectors_.prefetch(subword);
  for (const int32_t subword : found) total += weights_[subword];
  std::fill_n(out, vector_size(), 0.0f);
  if (total <= 0) return;
  for (const int32_t subword : found) vectors_.add_vector(subword, weights_[subword] / total, out);
}

}  // namespace lexicon
