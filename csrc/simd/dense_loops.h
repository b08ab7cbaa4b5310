#pragma once

#include "simd/loops.h"
#include "simd/vectors.h"

namespace lexicon::LEXICON_ISA {

// Each lane of the sums gains the products of its four unsigned and four signed bytes.
inline Ints add_byte_products(Ints sums, Ints activations, Ints weights) {
#if defined(__AVX512VNNI__)
  return Ints(_mm512_dpbusd_epi32(__m512i(sums), __m512i(activations), __m512i(weights)));
#elif defined(__AVX512BW__)
  const auto pairs = Shorts(_mm512_maddubs_epi16(__m512i(activations), __m512i(weights)));
  return sums + multiply_pairs(pairs, Shorts{} + 1);
#elif defined(__AVX2__)
  const auto pairs = Shorts(_mm256_maddubs_epi16(__m256i(activations), __m256i(weights)));
  return sums + multiply_pairs(pairs, Shorts{} + 1);
#else
  using Unsigned = uint16_t __attribute__((vector_size(kBytes)));
  const auto a = Shorts(activations), w = Shorts(weights);
  const Shorts pairs = (a & 0xFF) * (Shorts(Unsigned(w) << 8) >> 8) + (a >> 8) * (w >> 8);
  return sums + multiply_pairs(pairs, Shorts{} + 1);
#endif
}

inline void add_dense(const DenseLayer& layer, const uint8_t* const* rows, size_t count,
                      float* out) {
  // As many sums as the registers hold.
  constexpr size_t kRows = kBytes == 64 ? kDenseRows : 4, kVectors = 3;
  const size_t taps = layer.taps, inputs = layer.inputs, outputs = layer.outputs;
  for (size_t first = 0; first < outputs; first += kVectors * kLanes) {
    const size_t within = first % kDenseOutputs;
    for (size_t r = 0; r < count; r += kRows) {
      const int8_t* weights = layer.weights + (first - within) * taps * inputs + 4 * within;
      Ints sums[kRows][kVectors] = {};
      for (size_t tap = 0; tap < taps; ++tap) {
        const uint8_t* own[kRows];
#pragma GCC unroll 8
        for (size_t i = 0; i < kRows; ++i) own[i] = rows[(r + i) * taps + tap];
        for (size_t at = 0; at < inputs; at += 4, weights += 4 * kDenseOutputs) {
#pragma GCC unroll 8
          for (size_t i = 0; i < kRows; ++i) {
            const Ints four = Ints{} + load<int32_t>(own[i] + at);
#pragma GCC unroll 3
            for (size_t v = 0; v < kVectors; ++v) {
              sums[i][v] = add_byte_products(sums[i][v], four, load<Ints>(weights + v * kBytes));
            }
          }
        }
      }
#pragma GCC unroll 8
      for (size_t i = 0; i < kRows; ++i) {
#pragma GCC unroll 3
        for (size_t v = 0; v < kVectors; ++v) {
          const size_t column = first + v * kLanes;
          float* place = out + (r + i) * outputs + column;
          const Floats scaled =
              __builtin_convertvector(sums[i][v], Floats) * load<Floats>(layer.scales + column);
          store(place, load<Floats>(place) + (scaled + load<Floats>(layer.biases + column)));
        }
      }
    }
  }
}

// A plain loop: GCC narrows a vector of its extension lane by lane.
inline void to_seven_bits(const float* __restrict values, size_t count, uint8_t* __restrict out) {
  constexpr float kRounding = 1 << 23;  // Past it, a float has no fraction.
  constexpr int32_t kZero = __builtin_bit_cast(int32_t, kRounding);
  for (size_t i = 0; i < count; ++i) {
    const int32_t bits = __builtin_bit_cast(int32_t, values[i] + kRounding);
    out[i] = static_cast<uint8_t>(smaller(larger(bits, kZero), kZero + 127));
  }
}

}  // namespace lexicon::LEXICON_ISA
