#include "kernels/piece_vectors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "text/runs_of_letters.h"

namespace lexicon {

void RunVectors::write_vector(std::string_view word, float* out) const {
  if (const int32_t meant = respeller_.meant(word); meant != WordTable::kMissing) {
    return words_.copy_vector(meant, out);
  }
  std::fill_n(out, vector_size(), 0.0f);
  // Each step fetches for the next, as a rare word's runs are seldom in the cache.
  struct Run {
    std::array<uint64_t, 4> chunks;
    size_t size;
    int32_t piece;
    PaddedWord word() const { return {reinterpret_cast<const char*>(chunks.data()), size}; }
  };
  std::array<Run, kMostRuns> found;
  size_t runs = 0;
  for_each_run(word, [&](PaddedWord run) {
    found[runs] = {{run.chunk(0), run.chunk(8), run.chunk(16), 0}, run.size, 0};
    pieces_.prefetch(found[runs++].word());
  });
  for (Run& run : std::span(found).first(runs)) {
    run.piece = pieces_.find(run.word());
    vectors_.prefetch(std::max(run.piece, 0));
  }
  for (const Run& run : std::span(found).first(runs)) {
    if (run.piece != WordTable::kMissing) vectors_.add_vector(run.piece, 1, out);
  }
  const float share = 1 / std::sqrt(static_cast<float>(std::max<size_t>(runs, 1)));
  for (size_t i = 0; i < vector_size(); ++i) out[i] *= share;
}

void split_word(std::string_view word, const WordTable& pieces, const float* likelihoods,
                std::vector<int32_t>& found) {
  constexpr size_t kMostBytes = 120, kMostCharacters = 16, kLongestPiece = 4 * kMostCharacters;
  constexpr float kPassedOver = -100;
  struct Way {
    float likelihood = -INFINITY;
    size_t start = 0;
    int32_t piece = WordTable::kMissing;
  };
  char text[kMostBytes + 2] = " ";
  const size_t size = 1 + word.copy(text + 1, kMostBytes);
  Way best[kMostBytes + 2];
  best[0].likelihood = 0;
  const auto starts_character = [&](size_t at) { return (text[at] & 0xC0) != 0x80; };
  for (size_t start = 0; start < size; ++start) {
    if (!starts_character(start)) continue;
    char piece[kLongestPiece + kWordPadding] = {};
    for (size_t end = start + 1, characters = 0; end <= std::min(size, start + kLongestPiece);
         ++end) {
      piece[end - start - 1] = text[end - 1];
      if (!starts_character(end)) continue;
      if (++characters > kMostCharacters) break;
      const int32_t id = pieces.find({piece, end - start});
      if (id == WordTable::kMissing && characters > 1) continue;
      const float likelihood = best[start].likelihood + (id < 0 ? kPassedOver : likelihoods[id]);
      if (likelihood > best[end].likelihood) best[end] = {likelihood, start, id};
    }
  }
  for (size_t end = size; end > 0; end = best[end].start) {
    if (best[end].piece != WordTable::kMissing) found.push_back(best[end].piece);
  }
}

void SplitVectors::write_vector(std::string_view word, float* out) const {
  std::vector<int32_t> found;
  split_word(word, pieces_, likelihoods_, found);
  float total = 0;
  for (const int32_t piece : found) total += weights_[piece];
  std::fill_n(out, vector_size(), 0.0f);
  if (total <= 0) return;
  for (const int32_t piece : found) vectors_.add_vector(piece, weights_[piece] / total, out);
}

}  // namespace lexicon
