#pragma once

#include <cstdint>
#include <vector>

#include "huge_pages.h"
#include "kernels/documents.h"
#include "simd/loops.h"

// The opinion tagger's CNN in whole numbers. docs/method.md describes it.
namespace lexicon {

// A layer's weights, as the loops read them.
class Dense {
 public:
  // `weights` are [output][input][tap].
  Dense(size_t outputs, size_t inputs, size_t taps, const int8_t* weights, const float* scales,
        const float* biases);

  // Of one tap. Both arrays have room for whole groups of kDenseRows.
  void apply(const uint8_t* activations, size_t count, float* out) const;
  // Of three.
  Convolution convolution(size_t dilation) const {
    return {dilation, weights_.data(), scales_.data(), biases_.data()};
  }

  size_t taps, inputs, outputs;

 private:
  Table<int8_t> weights_;
  Table<float> scales_, biases_;
};

struct TaggerNetwork {
  // A token's first state is the sum of its word's row and that of the punctuation around it.
  struct Tokens {
    Documents passages;
    const int32_t* words;
    const float* word_rows;
    const uint8_t* punctuation;
    const float* punctuation_rows;
  };

  std::vector<Dense> convolutions;  // Residual.
  std::vector<size_t> dilations;
  Dense heads;

  // `out` has kDenseRows spare rows. No tap reaches beyond its passage.
  void run(const Tokens& tokens, float* out) const;
};

}  // namespace lexicon
