#pragma once

#include <cstddef>
#include <cstdint>

namespace lexicon {

// Word vectors as floats, or else as bytes with a scale for each word.
struct Embedding {
  size_t words, vector_size;
  const float* floats = nullptr;
  const int8_t* bytes = nullptr;
  const float* scales = nullptr;

  void copy_vector(size_t word, float* out) const {
    for (size_t i = 0, at = word * vector_size; i < vector_size; ++i, ++at) {
      out[i] = floats ? floats[at] : bytes[at] * scales[word];
    }
  }

  void prefetch(size_t word) const {
    __builtin_prefetch(floats ? static_cast<const void*>(floats + word * vector_size)
                              : bytes + word * vector_size);
    if (scales) __builtin_prefetch(scales + word);
  }

  void add_vector(size_t word, float weight, float* __restrict sum) const {
    const size_t at = word * vector_size;
    if (floats) {
      for (size_t i = 0; i < vector_size; ++i) sum[i] += floats[at + i] * weight;
    } else {
      const float scale = scales[word] * weight;
      for (size_t i = 0; i < vector_size; ++i) sum[i] += bytes[at + i] * scale;
    }
  }
};

}  // namespace lexicon
