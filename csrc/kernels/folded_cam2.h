#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "huge_pages.h"
#include "kernels/documents.h"
#include "simd/loops.h"
#include "words/embedding.h"

namespace lexicon {

// The trained filters of one height.
struct Filters {
  size_t height, count;
  const float* taps;     // [count][vector size][height]
  const float* biases;   // [count]
  const float* weights;  // [count], of the output layer
  const float* peaks;    // [count], the largest response of any one tap to any word
};

// A filter is linear in each word's vector, so its response to a word is computed once, when the
// word is first met, and kept in eight bits. A window then costs one row addition for each word.
class FoldedCam2 {
 public:
  // The embedding's arrays must outlive this object. Its word zero is padding and must be zeros.
  FoldedCam2(Embedding embedding, std::span<const Filters> filters);

  std::vector<size_t> heights() const;

  // Writes v[height][stream position]. Ids past the vocabulary are rows of `more`, and past those
  // count as padding. Thread-safe.
  void convolve(const int32_t* ids, Documents documents, Embedding more, int threads, float* v);

 private:
  struct Rows {
    Rows(size_t words, size_t width);
    std::vector<int16_t> gains;
    UntouchedTable cells;
  };
  struct Bank {
    Bank(const Filters& source, size_t vector_size);
    size_t width() const { return height * filters; }

    size_t height, filters;
    int most_gain;
    float scale;
    std::vector<float> taps;
    std::vector<int16_t> biases, weights;
  };
  enum State : uint8_t { kUnfolded, kClaimed, kFolded };

  void fold_missing(std::span<const int32_t> stream, int threads);
  std::vector<Rows> new_rows(size_t words) const;
  size_t scratch_size() const;
  void fold(const Embedding& from, std::span<const int32_t> words, std::vector<Rows>& into,
            float* scratch) const;

  Embedding embedding_;
  std::vector<Bank> banks_;
  std::vector<Rows> rows_;  // Of each bank.
  std::vector<std::atomic<State>> states_;
};

}  // namespace lexicon
