#pragma once

#include "simd/loops.h"
#include "simd/vectors.h"

namespace lexicon::LEXICON_ISA {

using Bytes = uint8_t __attribute__((vector_size(kBytes)));

// A bit for each byte that is one of the `count` from `first` on.
inline uint64_t among(Bytes bytes, uint8_t first, uint8_t count = 1) {
#if defined(__AVX512BW__)
  return _mm512_cmplt_epu8_mask(__m512i(bytes - first), __m512i(Bytes{} + count));
#elif defined(__AVX2__)
  return static_cast<uint32_t>(_mm256_movemask_epi8(__m256i(Bytes(bytes - first) < count)));
#elif defined(__SSE2__)
  return static_cast<uint16_t>(_mm_movemask_epi8(__m128i(Bytes(bytes - first) < count)));
#else
  constexpr uint64_t kOwnBit = 0x8040201008040201, kEachByte = 0x0101010101010101;
  const auto truths = Bytes(bytes - first) < count;
  uint64_t halves[2];
  std::memcpy(halves, &truths, sizeof halves);
  return (halves[0] & kOwnBit) * kEachByte >> 56 | ((halves[1] & kOwnBit) * kEachByte >> 56) << 8;
#endif
}

inline void classify(const char* text, ByteClasses* classes) {
  ByteClasses found = {};
  for (size_t first = 0; first < 64; first += kBytes) {
    const auto c = load<Bytes>(text + first);
    const uint64_t line_ends = among(c, '\n') | among(c, '\r');
    found.letters |= among(c | 0x20, 'a', 26) << first;
    found.apostrophes |= among(c, '\'') << first;
    found.hyphens |= among(c, '-') << first;
    found.colons |= among(c, ':', 2) << first;
    found.dots |= among(c, '.') << first;
    found.gaps |= (among(c, ' ') | line_ends) << first;
    found.stops |= (line_ends | among(c, ',') | among(c, '!', 2) | among(c, '(', 2) | among(c, '?'))
                   << first;
  }
  *classes = found;
}

// Whether `byte` cannot stand after these three, the nearest of which is `one`.
inline uint8_t breaks_utf8(uint8_t three, uint8_t two, uint8_t one, uint8_t byte) {
  const bool must_continue = (one >= 0xC0) | (two >= 0xE0) | (three >= 0xF0);
  const bool is_overlong =
      ((byte & 0xFE) == 0xC0) | ((one == 0xE0) & (byte < 0xA0)) | ((one == 0xF0) & (byte < 0x90));
  const bool is_no_character =
      (byte > 0xF4) | ((one == 0xED) & (byte > 0x9F)) | ((one == 0xF4) & (byte > 0x8F));
  return (must_continue != ((byte & 0xC0) == 0x80)) | is_overlong | is_no_character;
}

inline bool is_utf8(const uint8_t* bytes, size_t count) {
  uint8_t broken = 0;
  for (size_t i = 3; i < count; ++i) {
    broken |= breaks_utf8(bytes[i - 3], bytes[i - 2], bytes[i - 1], bytes[i]);
  }
  // Before the start, an index wraps round and is past the end too.
  const auto at = [&](size_t i) { return i < count ? bytes[i] : uint8_t{0}; };
  const size_t edges[] = {0, 1, 2, count};
  for (const size_t i : edges) broken |= breaks_utf8(at(i - 3), at(i - 2), at(i - 1), at(i));
  return !broken;
}

}  // namespace lexicon::LEXICON_ISA
