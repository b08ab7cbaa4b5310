#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/documents.h"
#include "simd/loops.h"

// The opinion tagger's CNN in whole numbers. docs/method.md describes it.
namespace lexicon {

class Dense {
 public:
  // `weights` are [output][input][tap].
  Dense(size_t outputs, size_t inputs, size_t taps, const int8_t* weights, const float* scales,
        const float* biases);

  DenseLayer layer() const {
    return {taps, inputs, outputs, weights_.data(), scales_.data(), biases_.data()};
  }

  size_t taps, inputs, outputs;

 private:
  std::vector<int8_t> weights_;
  std::vector<float> scales_, biases_;
};

// Rows of activations through a layer of one tap. `out` has room for whole groups of kDenseRows.
void add_pointwise(const Dense& dense, const uint8_t* activations, size_t count, float* out);

struct TaggerNetwork {
  std::vector<Dense> convolutions;  // Residual, of three taps.
  std::vector<size_t> dilations;
  Dense heads;

  // `states` start as the tokens' vectors, and have room for whole groups of kDenseRows; so has
  // `out`. No tap reaches beyond its passage.
  void run(Documents passages, float* states, float* out) const;
};

constexpr size_t in_dense_rows(size_t count) {
  return (count + kDenseRows - 1) / kDenseRows * kDenseRows;
}

}  // namespace lexicon
