#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#ifdef __AVX2__
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#elif defined(LEXICON_NEON)
#include <arm_neon.h>
#endif

// Vectors as wide as the instruction set that this file is compiled for.
namespace lexicon::LEXICON_ISA {

#if defined(__AVX512BW__)
constexpr size_t kBytes = 64;
#elif defined(__AVX2__)
constexpr size_t kBytes = 32;
#else
constexpr size_t kBytes = 16;
#endif

constexpr size_t kLanes = kBytes / 4;
using Floats = float __attribute__((vector_size(kBytes)));
using Ints = int32_t __attribute__((vector_size(kBytes)));
using Shorts = int16_t __attribute__((vector_size(kBytes)));

template <class Vector>
Vector load(const void* from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

template <class Vector>
void store(void* to, Vector vector) {
  std::memcpy(to, &vector, sizeof vector);
}

// For the ends of arrays: these touch no more than `count` lanes.
template <class Vector, class T>
Vector load_first(const T* from, size_t count) {
  if (count >= kLanes) return load<Vector>(from);
  Vector vector = {};
  std::memcpy(&vector, from, count * sizeof(T));
  return vector;
}

template <class Vector, class T>
void store_first(T* to, Vector vector, size_t count) {
  if (count >= kLanes) return store(to, vector);
#ifdef __AVX512F__
  if constexpr (sizeof(T) == 4) {
    return _mm512_mask_storeu_epi32(to, static_cast<__mmask16>((1 << count) - 1), __m512i(vector));
  }
#endif
  std::memcpy(to, &vector, count * sizeof(T));
}

template <class T>
T larger(T a, T b) {
  return a > b ? a : b;
}

template <class T>
T smaller(T a, T b) {
  return a < b ? a : b;
}

// Compilers do not find these instructions from generic vector code.
#if defined(__AVX512BW__)
inline Shorts widen(const int8_t* from) {
  return Shorts(_mm512_maskz_cvtepi8_epi16(~0u, load<__m256i>(from)));
}
inline Ints multiply_pairs(Shorts a, Shorts b) {
  return Ints(_mm512_madd_epi16(__m512i(a), __m512i(b)));
}
#elif defined(__AVX2__)
inline Shorts widen(const int8_t* from) {
  return Shorts(_mm256_cvtepi8_epi16(load<__m128i>(from)));
}
inline Ints multiply_pairs(Shorts a, Shorts b) {
  return Ints(_mm256_madd_epi16(__m256i(a), __m256i(b)));
}
#elif defined(LEXICON_NEON)
inline Shorts widen(const int8_t* from) { return Shorts(vmovl_s8(vld1_s8(from))); }
inline Ints multiply_pairs(Shorts a, Shorts b) {
  const auto left = int16x8_t(a), right = int16x8_t(b);
  const int32x4_t low = vmull_s16(vget_low_s16(left), vget_low_s16(right));
  return Ints(vpaddq_s32(low, vmull_high_s16(left, right)));
}
#else
inline Shorts widen(const int8_t* from) {
  using Bytes = int8_t __attribute__((vector_size(16)));
  using Halves = int64_t __attribute__((vector_size(16)));
  const auto bytes = Bytes(Halves{load<int64_t>(from), 0});
  return Shorts(__builtin_shufflevector(bytes, bytes, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7,
                                        7)) >>
         8;
}
inline Ints multiply_pairs(Shorts a, Shorts b) {
#ifdef __SSE2__
  return __builtin_ia32_pmaddwd128(a, b);
#else
  return (Ints(a) << 16 >> 16) * (Ints(b) << 16 >> 16) + (Ints(a) >> 16) * (Ints(b) >> 16);
#endif
}
#endif

// Of numbers that are not below zero.
inline Shorts difference_or_zero(Shorts a, Shorts b) {
#if defined(__AVX512BW__)
  return Shorts(_mm512_subs_epu16(__m512i(a), __m512i(b)));
#elif defined(__AVX2__)
  return Shorts(_mm256_subs_epu16(__m256i(a), __m256i(b)));
#else
  return larger(a - b, Shorts{});
#endif
}

template <size_t... kLane>
Ints sum_neighbours(Ints a, Ints b, std::index_sequence<kLane...>) {
  return __builtin_shufflevector(a, b, (2 * kLane)...) +
         __builtin_shufflevector(a, b, (2 * kLane + 1)...);
}

// Given kLanes vectors, lane i of the result is the sum of vector i.
template <size_t kCount>
Ints sum_lanes_of_each(const Ints* vectors) {
  if constexpr (kCount == 1) {
    return *vectors;
  } else {
    return sum_neighbours(sum_lanes_of_each<kCount / 2>(vectors),
                          sum_lanes_of_each<kCount / 2>(vectors + kCount / 2),
                          std::make_index_sequence<kLanes>());
  }
}

inline int32_t sum_lanes(Ints values) {
  using Four = int32_t __attribute__((vector_size(16)));
  Four parts[kLanes / 4];
  std::memcpy(parts, &values, sizeof parts);
  Four sum = parts[0];
  for (size_t i = 1; i < kLanes / 4; ++i) sum += parts[i];
  sum += __builtin_shufflevector(sum, sum, 2, 3, 0, 1);
  return (sum + __builtin_shufflevector(sum, sum, 1, 0, 3, 2))[0];
}

}  // namespace lexicon::LEXICON_ISA
