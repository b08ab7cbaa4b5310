#pragma once

#include <type_traits>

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

inline Floats output_of(Ints sums, const float* scales, const float* biases) {
  return __builtin_convertvector(sums, Floats) * load<Floats>(scales) + load<Floats>(biases);
}

inline void apply_dense(const DenseLayer& layer, const uint8_t* activations, size_t count,
                        float* out) {
  // As many sums as the registers hold.
  constexpr size_t kRows = kBytes == 64 ? kDenseRows : 4, kVectors = 3;
  const size_t inputs = layer.inputs, outputs = layer.outputs;
  for (size_t first = 0; first < outputs; first += kVectors * kLanes) {
    const size_t within = first % kDenseOutputs;
    for (size_t r = 0; r < count; r += kRows) {
      const int8_t* weights = layer.weights + (first - within) * inputs + 4 * within;
      Ints sums[kRows][kVectors] = {};
      for (size_t at = 0; at < inputs; at += 4, weights += 4 * kDenseOutputs) {
#pragma GCC unroll 8
        for (size_t i = 0; i < kRows; ++i) {
          const Ints four = Ints{} + load<int32_t>(activations + (r + i) * inputs + at);
#pragma GCC unroll 3
          for (size_t v = 0; v < kVectors; ++v) {
            sums[i][v] = add_byte_products(sums[i][v], four, load<Ints>(weights + v * kBytes));
          }
        }
      }
#pragma GCC unroll 8
      for (size_t i = 0; i < kRows; ++i) {
#pragma GCC unroll 3
        for (size_t v = 0; v < kVectors; ++v) {
          const size_t column = first + v * kLanes;
          store(out + (r + i) * outputs + column,
                output_of(sums[i][v], layer.scales + column, layer.biases + column));
        }
      }
    }
  }
}

// Bit g is set unless activations 4g to 4g + 3 of a token are all zero.
inline uint32_t active_groups(const uint8_t* activations) {
  uint32_t bits = 0;
#if defined(__AVX2__)
  for (size_t at = 0; at < kTaggerWidth; at += 32) {
    const auto active = _mm256_cmpgt_epi32(load<__m256i>(activations + at), __m256i{});
    bits |= _mm256_movemask_ps(__m256(active)) << at / 4;
  }
#else
  for (size_t at = 0; at < kTaggerWidth; at += 4) {
    bits |= uint32_t{load<int32_t>(activations + at) != 0} << at / 4;
  }
#endif
  return bits;
}

// Five activations in six are zero, so each token sends its three products to its neighbours, and
// passes over the weights of its zeros. The sums wait in a ring until the last tap has come.
inline void add_convolution(Convolution layer, const uint8_t* activations, size_t count,
                            float* states) {
  constexpr size_t kOfATap = kTaggerWidth / kLanes, kRing = 2 * kMostDilation;
  const size_t step = layer.dilation;
  Ints ring[kRing][kOfATap];
  const auto finish = [states, scales = layer.scales, biases = layer.biases](size_t t, size_t v,
                                                                             Ints sums) {
    float* state = states + t * kTaggerWidth + v * kLanes;
    store(state, load<Floats>(state) + output_of(sums, scales + v * kLanes, biases + v * kLanes));
  };
  const auto send = [&](size_t t, uint32_t active, auto has_later, auto has_earlier) {
    constexpr size_t kFirst = kOfATap * !has_later.value, kEnd = kOfATap * (2 + has_earlier.value);
    constexpr size_t kVectors = kBytes == 64 ? kEnd - kFirst : 12;  // What the registers hold.
#pragma GCC unroll 6
    for (size_t first = kFirst; first < kEnd; first += kVectors) {
      Ints sums[kVectors] = {};
      for (uint32_t groups = active; groups; groups &= groups - 1) {
        const size_t at = 4 * static_cast<size_t>(__builtin_ctz(groups));
        const Ints four = Ints{} + load<int32_t>(activations + t * kTaggerWidth + at);
        const int8_t* weights = layer.weights + at * 3 * kTaggerWidth + first * kBytes;
#pragma GCC unroll 18
        for (size_t i = 0; i < kVectors; ++i) {
          sums[i] = add_byte_products(sums[i], four, load<Ints>(weights + i * kBytes));
        }
      }
#pragma GCC unroll 18
      for (size_t i = 0; i < kVectors; ++i) {
        const size_t tap = (first + i) / kOfATap, v = (first + i) % kOfATap;
        if (tap == 0) ring[(t + step) % kRing][v] = sums[i];
        if (tap == 1) ring[t % kRing][v] = has_earlier ? sums[i] + ring[t % kRing][v] : sums[i];
        if (tap == 2) finish(t - step, v, sums[i] + ring[(t - step) % kRing][v]);
      }
    }
  };
  constexpr std::true_type kYes;
  constexpr std::false_type kNo;
  uint32_t next = count ? active_groups(activations) : 0;
  for (size_t t = 0; t < count; ++t) {
    const uint32_t active = next;
    next = active_groups(activations + smaller(t + 1, count - 1) * kTaggerWidth);
    if (t + step < count) {
      t >= step ? send(t, active, kYes, kYes) : send(t, active, kYes, kNo);
    } else {
      t >= step ? send(t, active, kNo, kYes) : send(t, active, kNo, kNo);
    }
  }
  for (size_t t = count - smaller(count, step); t < count; ++t) {
    for (size_t v = 0; v < kOfATap; ++v) finish(t, v, ring[t % kRing][v]);
  }
}

inline void add_states(const float* one, const float* other, float* sum) {
  for (size_t i = 0; i < kTaggerWidth; i += kLanes) {
    store(sum + i, load<Floats>(one + i) + load<Floats>(other + i));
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
