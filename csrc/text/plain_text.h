#pragma once

#include <bit>
#include <cstdint>

#include "simd/loops.h"
#include "text/settings.h"

namespace lexicon {

// The start of some text, as far as it is plain: ASCII letters and common punctuation, where no
// link, tag or emoticon can hide. Bit i of a mask stands for byte i.
struct PlainText {
  static constexpr size_t kBytes = 64;

  // Bytes from `length` on count as spaces.
  __attribute__((always_inline)) PlainText(const char* text, size_t length,
                                           const TokenizerSettings& settings, const Loops& simd) {
    ByteClasses classes;
    simd.classify(text, &classes);
    auto& [letters, apostrophes, hyphens, colons, dots, gaps, marks] = classes;
    const uint64_t own = below(length);
    letters &= own, apostrophes &= own, dots &= own, hyphens &= own, stops = marks & own;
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
};

}  // namespace lexicon
