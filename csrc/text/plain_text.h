#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "text/settings.h"

#ifdef __SSE2__
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace lexicon {

// The start of some text, as far as it is plain: ASCII letters and common punctuation, where no
// link, tag or emoticon can hide. Bit i of a mask stands for byte i.
struct PlainText {
  static constexpr size_t kBytes = 64;

  // Bytes from `length` on count as spaces.
  PlainText(const char* text, size_t length, const TokenizerSettings& settings) {
    uint64_t letters = 0, apostrophes = 0, dots = 0, gaps = 0, hyphens = 0, colons = 0;
    for (size_t first = 0; first < kBytes; first += sizeof(Bytes)) {
      Bytes c;
      std::memcpy(&c, text + first, sizeof c);
      const auto line_ends = (c == '\n') | (c == '\r');
      letters |= bits((c | 0x20) - 'a' < 26) << first;
      apostrophes |= bits(c == '\'') << first;
      hyphens |= bits(c == '-') << first;
      colons |= bits(c - ':' < 2) << first;
      dots |= bits(c == '.') << first;
      gaps |= bits((c == ' ') | line_ends) << first;
      stops |= bits(line_ends | (c == ',') | (c - '!' < 2) | (c - '(' < 2) | (c == '?')) << first;
    }
    const uint64_t own = below(length);
    letters &= own, apostrophes &= own, dots &= own, hyphens &= own, stops &= own;
    gaps |= ~own;
    stops |= (dots & ~(letters >> 1)) | (colons & own & gaps >> 1);
    if (settings.informal) stops |= hyphens & (gaps | hyphens) << 1;
    // One before a vowel may end a word, as in "l'eau".
    for (uint64_t rest = settings.unified ? apostrophes : 0; rest; rest &= rest - 1) {
      constexpr uint32_t kVowelsAndH =
          1 << 1 | 1 << 5 | 1 << 8 | 1 << 9 | 1 << 15 | 1 << 21 | 1 << 25;
      const int at = std::countr_zero(rest);
      if (kVowelsAndH >> (text[at + 1] & 31) & 1) apostrophes ^= uint64_t{1} << at;
    }
    const size_t plain = std::countr_one(letters | apostrophes | hyphens | gaps | stops);
    // What stands between two gaps is plain as a whole or not at all, unless a tag follows it.
    size = plain < kBytes && text[plain] == '<' ? plain : std::bit_width(gaps & below(plain));
    words = letters | (settings.split_apostrophes ? 0 : apostrophes & letters << 1 & letters >> 1);
    words &= below(size);
    stops &= below(size);
  }

  static uint64_t below(size_t bit) { return bit < 64 ? (uint64_t{1} << bit) - 1 : ~uint64_t{0}; }

  size_t size = 0;
  uint64_t words = 0;
  uint64_t stops = 0;  // Marks that end a clause.

 private:
  using Bytes = uint8_t __attribute__((vector_size(16)));
  using Truths = decltype(Bytes() == 0);

  static uint64_t bits(Truths truths) {
#ifdef __SSE2__
    return static_cast<uint16_t>(_mm_movemask_epi8(__m128i(truths)));
#elif defined(__aarch64__)
    const uint8x16_t own = uint8x16_t(truths) & uint8x16_t(vdupq_n_u64(0x8040201008040201));
    return vaddv_u8(vget_low_u8(own)) | uint64_t{vaddv_u8(vget_high_u8(own))} << 8;
#else
    constexpr uint64_t kOwnBit = 0x8040201008040201, kEachByte = 0x0101010101010101;
    uint64_t halves[2];
    std::memcpy(halves, &truths, sizeof halves);
    return (halves[0] & kOwnBit) * kEachByte >> 56 | ((halves[1] & kOwnBit) * kEachByte >> 56) << 8;
#endif
  }
};

}  // namespace lexicon
