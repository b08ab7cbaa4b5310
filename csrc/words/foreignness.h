#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "unicode/unicode.h"

// How far a word speaks against its document being English, in tenths of a point.
namespace lexicon {

// FNV-1a. Model files hold these, so it must not change.
inline uint32_t stored_hash(std::string_view word) {
  uint32_t hash = 2166136261;
  for (const char byte : word) hash = (hash ^ static_cast<uint8_t>(byte)) * 16777619;
  return hash;
}

// Hashes are spread evenly, so each stands near its share of the way.
inline bool holds(std::span<const uint32_t> sorted, uint32_t hash) {
  size_t low = 0, high = sorted.size(), at = uint64_t{hash} * high >> 32;
  for (int step = 0; step < 8 && low < high; ++step) {
    if (sorted[at] == hash) return true;
    const int64_t distance =
        (int64_t{hash} - sorted[at]) * static_cast<int64_t>(sorted.size()) >> 32;
    if (sorted[at] < hash)
      low = at + 1;
    else
      high = at;
    const int64_t guess = static_cast<int64_t>(at) + distance + (distance < 0 ? -2 : 2);
    at = std::max<int64_t>(low, std::min<int64_t>(guess, static_cast<int64_t>(high) - 1));
  }
  return std::ranges::binary_search(sorted.subspan(low, high - low), hash);
}

// Of a word that the English model lacks. `foreign` has the sorted hashes of other languages'
// words.
inline int8_t foreignness(std::string_view word, std::span<const uint32_t> foreign) {
  constexpr int8_t kForeign = 20, kAccented = 10, kUnheardOf = 3;
  constexpr char32_t kPastLatin = 0x250, kVietnamese = 0x1E00;
  bool is_accented = false;
  for (const char *at = word.data(), *end = at + word.size(); at < end;) {
    if (is_ascii_letter(*at)) {
      ++at;
      continue;
    }
    const Character c = read_character(at, end);
    const bool is_latin = c.code < kPastLatin || (c.code & ~0xFFu) == kVietnamese;
    if (c.kind == Kind::letter && !is_latin) return word.size() > 2 ? kForeign : kUnheardOf;
    if (c.kind != Kind::letter && c.kind != Kind::mark && c.kind != Kind::apostrophe) return 0;
    is_accented |= c.code >= 0x80;
    at = c.next;
  }
  if (holds(foreign, stored_hash(word))) return kForeign;
  return is_accented ? kAccented : kUnheardOf;
}

}  // namespace lexicon
