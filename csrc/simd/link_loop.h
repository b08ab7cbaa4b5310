#pragma once

#include "simd/loops.h"
#include "simd/vectors.h"

namespace lexicon::LEXICON_ISA {

// e to the power of values from -87 to 0, to six digits. Unlike a library's, it is the same on
// every machine.
inline Floats exponential(Floats values) {
  constexpr float kLog2OfE = 1.44269504f, kLogOf2 = 0.69314718f;
  const Ints twos = __builtin_convertvector(values * kLog2OfE - 0.5f, Ints);
  const Floats rest = values - __builtin_convertvector(twos, Floats) * kLogOf2;
  Floats series = Floats{} + 1;
  for (int term = 6; term > 0; --term) series = 1 + rest * (1.0f / term) * series;
  return Floats(Ints(series) + twos * (1 << 23));
}

inline void add_products(const float* query, size_t rank, const float* keys, size_t stride,
                         size_t count, float* sums) {
  for (size_t i = 0; i < count; i += kLanes) {
    auto sum = load<Floats>(sums + i);
    for (size_t k = 0; k < rank; ++k) sum += query[k] * load<Floats>(keys + k * stride + i);
    store(sums + i, sum);
  }
}

inline void to_odds(float* logits, size_t count, float peak) {
  for (size_t i = 0; i < count; i += kLanes) {
    const Floats below = smaller(larger(load<Floats>(logits + i) - peak, Floats{} - 80), Floats{});
    store(logits + i, exponential(below));
  }
}

}  // namespace lexicon::LEXICON_ISA
