#pragma once

#include "simd/loops.h"
#include "simd/vectors.h"

namespace lexicon::LEXICON_ISA {

// VNNI multiplies unsigned by signed bytes, so each row is raised by 128. The sums then start from
// minus what that adds.
#if defined(__AVX512VNNI__)
constexpr int32_t kRaised = static_cast<int32_t>(0x80808080);
inline Ints add_signed_products(Ints sums, Ints row, Ints columns) {
  return Ints(_mm512_dpbusd_epi32(__m512i(sums), __m512i(row ^ kRaised), __m512i(columns)));
}
#else
inline Ints add_signed_products(Ints sums, Ints row, Ints columns) {
  using Unsigned = uint16_t __attribute__((vector_size(kBytes)));
  const auto low = [](Ints bytes) { return Shorts(Unsigned(bytes) << 8) >> 8; };
  const auto high = [](Ints bytes) { return Shorts(bytes) >> 8; };
  return sums + multiply_pairs(low(row), low(columns)) + multiply_pairs(high(row), high(columns));
}
#endif

inline void keep_greatest_products(const int8_t* rows, const int32_t* groups, size_t count,
                                   const int8_t* columns, int32_t* out) {
  // As many sums as the registers hold.
  constexpr size_t kRows = 4, kVectors = kBytes == 64 ? 4 : 2;
  for (size_t first = 0; first < kProductColumns; first += kVectors * kLanes) {
    const auto column = [&](size_t at, size_t v) {
      return load<Ints>(columns + at * kProductColumns + 4 * (first + v * kLanes));
    };
    Ints of_zero[kVectors] = {};
    for (size_t at = 0; at < kDirectionSize; at += 4) {
      for (size_t v = 0; v < kVectors; ++v)
        of_zero[v] = add_signed_products(of_zero[v], Ints{}, column(at, v));
    }
    for (size_t r = 0; r < count; r += kRows) {
      const int8_t* own[kRows];
      for (size_t i = 0; i < kRows; ++i) own[i] = rows + smaller(r + i, count - 1) * kDirectionSize;
      Ints sums[kRows][kVectors] = {};
      for (size_t at = 0; at < kDirectionSize; at += 4) {
#pragma GCC unroll 4
        for (size_t i = 0; i < kRows; ++i) {
          const Ints four = Ints{} + load<int32_t>(own[i] + at);
#pragma GCC unroll 4
          for (size_t v = 0; v < kVectors; ++v)
            sums[i][v] = add_signed_products(sums[i][v], four, column(at, v));
        }
      }
#pragma GCC unroll 4
      for (size_t i = 0; i < kRows; ++i) {
        int32_t* place = out + groups[smaller(r + i, count - 1)] * kProductColumns + first;
#pragma GCC unroll 4
        for (size_t v = 0; v < kVectors; ++v, place += kLanes)
          store(place, larger(load<Ints>(place), sums[i][v] - of_zero[v]));
      }
    }
  }
}

}  // namespace lexicon::LEXICON_ISA
