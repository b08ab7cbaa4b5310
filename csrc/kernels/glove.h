#pragma once

#include <array>
#include <vector>

#include "kernels/documents.h"

namespace lexicon {

// GloVe (Pennington, Socher and Manning 2014). Words fall into classes, and threads work on pairs
// of classes that share no vector, so that the result is the same for any number of threads.
class Glove {
 public:
  static constexpr size_t kMostWords = 1 << 28, kWidestWindow = 255;

  // Word zero is unknown, and is not counted.
  Glove(const int32_t* words, Documents documents, size_t word_count, size_t window, size_t size,
        uint64_t seed, int threads);

  // One pass of AdaGrad. Returns the weighted mean squared error.
  double epoch(int threads);

  // Writes [word_count][size]: the sum of each word's two vectors.
  void vectors(float* out) const;

  size_t word_count() const { return word_count_; }
  size_t size() const { return size_; }

 private:
  static constexpr size_t kClasses = 8;

  struct Pair {
    uint32_t word, context;
    float log_count, weight;
  };

  void count(const int32_t* words, Documents documents, size_t window, size_t word_class,
             uint64_t seed);
  double descend(const Pair& pair);
  size_t row(size_t word, bool is_context) const { return (2 * word + is_context) * (size_ + 1); }

  size_t word_count_, size_;
  std::vector<float> values_, squares_;  // Rows of a vector and its bias.
  std::array<std::array<std::vector<Pair>, kClasses>, kClasses> pairs_;
};

}  // namespace lexicon
