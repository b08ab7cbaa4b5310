#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "unicode/unicode.h"

// How far a word speaks against its document being English, in tenths of a point.
namespace lexicon {

// FNV-1a. Model files hold these, so it must not change.
inline uint32_t stored_hash(std::string_view word) {
  uint32_t hash = 2166136261;
  for (const char byte : word) hash = (hash ^ static_cast<uint8_t>(byte)) * 16777619;
  return hash;
}

// Hashes are spread evenly, so each stands near its share of the way. Each round of guesses goes
// through all, so that their cache misses overlap.
inline std::vector<bool> are_among(std::span<const uint32_t> wanted,
                                   std::span<const uint32_t> sorted) {
  constexpr int64_t kNear = 12;
  std::vector<bool> found(wanted.size());
  const int64_t size = std::ssize(sorted);
  if (size == 0) return found;
  std::vector<int64_t> places(wanted.size());
  for (int round = 0; round < 4; ++round) {
    for (size_t i = 0; i < wanted.size(); ++i) {
      const int64_t distance = int64_t{wanted[i]} - (round ? sorted[places[i]] : 0);
      places[i] = std::clamp<int64_t>(places[i] + (distance * size >> 32), 0, size - 1);
    }
  }
  for (size_t i = 0; i < wanted.size(); ++i) {
    const auto near = sorted.subspan(std::max<int64_t>(places[i] - kNear, 0));
    const auto tried = near.first(std::min<size_t>(near.size(), 2 * kNear));
    const bool is_within = tried.front() <= wanted[i] && wanted[i] <= tried.back();
    found[i] = is_within ? std::ranges::count(tried, wanted[i]) > 0
                         : std::ranges::binary_search(sorted, wanted[i]);
  }
  return found;
}

constexpr int8_t kForeign = 20, kAccented = 10, kUnheardOf = 3;

struct Foreignness {
  int8_t weight;
  bool is_latin;  // It is then foreign if another language lists it.
};

// Of a word that the English model lacks, by its letters.
inline Foreignness foreignness(std::string_view word) {
  constexpr char32_t kPastLatin = 0x250, kVietnamese = 0x1E00;
  bool is_accented = false;
  for (const char *at = word.data(), *end = at + word.size(); at < end;) {
    if (is_ascii_letter(*at)) {
      ++at;
      continue;
    }
    const Character c = read_character(at, end);
    const bool is_latin = c.code < kPastLatin || (c.code & ~0xFFu) == kVietnamese;
    if (c.kind == Kind::letter && !is_latin)
      return {word.size() > 2 ? kForeign : kUnheardOf, false};
    if (c.kind != Kind::letter && c.kind != Kind::mark && c.kind != Kind::apostrophe)
      return {0, false};
    is_accented |= c.code >= 0x80;
    at = c.next;
  }
  return {is_accented ? kAccented : kUnheardOf, true};
}

}  // namespace lexicon
