#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "text/unicode.h"

// How far a word speaks against its document being English, in tenths of a point.
namespace lexicon {

// FNV-1a. Model files hold these, so it must not change.
inline uint32_t stored_hash(std::string_view word) {
  uint32_t hash = 2166136261;
  for (const char byte : word) hash = (hash ^ static_cast<uint8_t>(byte)) * 16777619;
  return hash;
}

// Of a word that the English model lacks. `foreign` has the sorted hashes of other languages'
// words.
inline int8_t foreignness(std::string_view word, std::span<const uint32_t> foreign) {
  constexpr int8_t kForeign = 20, kAccented = 10, kUnheardOf = 3;
  constexpr char32_t kPastLatin = 0x250, kVietnamese = 0x1E00;
  bool is_accented = false;
  for (const char *at = word.data(), *end = at + word.size(); at < end;) {
    const Character c = read_character(at, end);
    const bool is_latin = c.code < kPastLatin || (c.code & ~0xFFu) == kVietnamese;
    if (c.kind == Kind::letter && !is_latin) return word.size() > 2 ? kForeign : kUnheardOf;
    if (c.kind != Kind::letter && c.kind != Kind::mark && c.kind != Kind::apostrophe) return 0;
    is_accented |= c.code >= 0x80;
    at = c.next;
  }
  if (std::ranges::binary_search(foreign, stored_hash(word))) return kForeign;
  return is_accented ? kAccented : kUnheardOf;
}

}  // namespace lexicon
