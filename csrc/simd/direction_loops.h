#pragma once

#include "simd/loops.h"
#include "simd/vectors.h"

namespace lexicon::LEXICON_ISA {

inline void sum_rows(const int16_t* table, const int32_t* items, const uint8_t* weights,
                     size_t count, float* __restrict sum) {
  constexpr size_t kExact = 256;  // So many terms fit 32 bits.
  for (size_t k = 0; k < kDirectionSize; ++k) sum[k] = 0;
  for (size_t first = 0; first < count; first += kExact) {
    // A product of pairs with one weight of zero widens every other number.
    constexpr size_t kVectors = kDirectionSize / (2 * kLanes);
    Ints even[kVectors] = {}, odd[kVectors] = {};
    for (size_t p = first; p < smaller(first + kExact, count); ++p) {
      const Ints weight = Ints{} + (weights ? weights[p] : 1);
      const int16_t* row = table + items[p] * kDirectionSize;
#pragma GCC unroll 4
      for (size_t v = 0; v < kVectors; ++v) {
        const auto numbers = load<Shorts>(row + 2 * kLanes * v);
        even[v] += multiply_pairs(numbers, Shorts(weight));
        odd[v] += multiply_pairs(numbers, Shorts(weight << 16));
      }
    }
    int32_t halves[2][kDirectionSize / 2];
    std::memcpy(halves[0], even, sizeof even);
    std::memcpy(halves[1], odd, sizeof odd);
    for (size_t k = 0; k < kDirectionSize / 2; ++k) {
      sum[2 * k] += static_cast<float>(halves[0][k]);
      sum[2 * k + 1] += static_cast<float>(halves[1][k]);
    }
  }
}

inline bool add_centred(const int8_t* __restrict vector, const int8_t* __restrict centre,
                        float length, float* __restrict sum) {
  int32_t square = 0, own_square = 0;
  for (size_t k = 0; k < kDirectionSize; ++k) {
    const auto step = static_cast<int16_t>(vector[k] - centre[k]);
    square += step * step;
    own_square += vector[k] * vector[k];
  }
  if (!square || !own_square) return false;
  const float scale = length / __builtin_sqrtf(static_cast<float>(square));
  for (size_t k = 0; k < kDirectionSize; ++k)
    sum[k] += scale * static_cast<float>(vector[k] - centre[k]);
  return true;
}

// The squares add up in one order, whatever the width of the registers.
inline void write_direction(const float* __restrict vector, int8_t* __restrict out) {
  using Sixteen = float __attribute__((vector_size(64)));
  Sixteen squares = {};
  for (size_t k = 0; k < kDirectionSize; k += 16) {
    Sixteen some;
    std::memcpy(&some, vector + k, sizeof some);
    squares += some * some;
  }
  float square = 0;
  for (size_t j = 0; j < 4; ++j)
    square += (squares[j] + squares[j + 4]) + (squares[j + 8] + squares[j + 12]);
  const bool has_length = square > 1e-30f && square < 1e38f;
  if (!has_length) return void(std::memset(out, 0, kDirectionSize));
  const float scale = 127 / __builtin_sqrtf(square);
  for (size_t k = 0; k < kDirectionSize; ++k) {
    const float scaled = vector[k] * scale;
    out[k] = static_cast<int8_t>(static_cast<int32_t>(scaled + __builtin_copysignf(0.5f, scaled)));
  }
}

}  // namespace lexicon::LEXICON_ISA
