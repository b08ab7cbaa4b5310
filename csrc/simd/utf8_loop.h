#pragma once

#include "simd/vectors.h"

namespace lexicon::LEXICON_ISA {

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
