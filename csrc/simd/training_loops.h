#pragma once

#include "simd/vectors.h"

namespace lexicon::LEXICON_ISA {

inline void add_rectified(const float* const* rows, size_t count, size_t width,
                          float* __restrict sums, uint8_t* __restrict active) {
  using Flags = uint8_t __attribute__((vector_size(kLanes)));
  size_t f = 0;
  for (; f + kLanes <= width; f += kLanes) {
    Floats sum = {};
    for (size_t i = 0; i < count; ++i) sum += load<Floats>(rows[i] + f);
    store(sums + f, load<Floats>(sums + f) + larger(sum, Floats{}));
    store(active + f, __builtin_convertvector(-(sum > 0), Flags));
  }
  for (; f < width; ++f) {
    float sum = 0;
    for (size_t i = 0; i < count; ++i) sum += rows[i][f];
    sums[f] += larger(sum, 0.0f);
    active[f] = sum > 0;
  }
}

inline void add_where(const float* __restrict values, float scale, const uint8_t* __restrict active,
                      size_t width, float* __restrict sums) {
  for (size_t f = 0; f < width; ++f) sums[f] += values[f] * scale * active[f];
}

}  // namespace lexicon::LEXICON_ISA
