#pragma once

#include <cstdint>
#include <span>

#include "tally/tally.h"

// Phrases of two or three words as 64-bit keys, and the sketch that weeds out the rare ones.
namespace lexicon {

// A key holds each word's number plus one in this many bits, the last word lowest.
constexpr int kPhraseWordBits = 21;
constexpr uint32_t kPhraseWords = (1 << kPhraseWordBits) - 1;

// The key of the two words that end at token p, or zero where they are no phrase. The first token
// of a document starts a clause. Products stand for branches, which could not be predicted.
inline uint64_t pair_key(const ScoredTokens& tokens, size_t p) {
  const uint32_t first = tokens.words[p - 1], second = tokens.words[p];
  const bool joined = (first < kPhraseWords) & (second < kPhraseWords) & !tokens.marks[p];
  return (uint64_t{first + 1} << kPhraseWordBits | (second + 1)) * joined;
}

inline uint64_t triple_key(uint64_t first_pair, uint64_t second_pair) {
  return (first_pair << kPhraseWordBits | second_pair) * ((first_pair != 0) & (second_pair != 0));
}

// A phrase has two counters in one row of the sketch, so that both share a cache line.
constexpr size_t kSketchRow = 64;

struct SketchPlace {
  // `rows` is at most 2^32.
  SketchPlace(uint64_t key, size_t rows) {
    constexpr uint64_t kOdd = 0xD6E8FEB86659FD93;
    key *= kOdd;
    key = (key ^ key >> 32) * kOdd;
    row = (key >> 32) * rows >> 32;
    first = (key >> 26) % kSketchRow;
    second = (key >> 20) % kSketchRow;
  }
  size_t row, first, second;
};

// A phrase is never commoner than either of its counters says, unless that is full.
void sketch_phrases(const ScoredTokens& tokens, size_t longest, std::span<uint8_t> counters);

}  // namespace lexicon
