#pragma once

#include <cstdint>
#include <span>

#include "tally/tally.h"

// Phrases of two or three words as 64-bit keys, and the sketch that weeds out the rare ones.
namespace lexicon {

// A key holds each word's number plus one in this many bits, the last word lowest.
constexpr int kPhraseWordBits = 21;
constexpr uint32_t kPhraseWords = (1 << kPhraseWordBits) - 1;

// The key of the two words that end at each token, or zero where they are no phrase. The
// first token of a document starts a clause.
std::vector<uint64_t> pair_keys(const ScoredTokens& tokens);

inline uint64_t triple_key(uint64_t first_pair, uint64_t second_pair) {
  return first_pair && second_pair ? first_pair << kPhraseWordBits | second_pair : 0;
}

// `buckets` is at most 2^32.
inline size_t bucket_of(uint64_t key, size_t buckets) {
  constexpr uint64_t kOdd = 0xD6E8FEB86659FD93;
  key *= kOdd;
  return (((key ^ key >> 32) * kOdd) >> 32) * buckets >> 32;
}

// Adds each phrase to its bucket. A phrase is never commoner than its bucket says.
void sketch_phrases(const ScoredTokens& tokens, size_t longest, std::span<uint32_t> buckets);

}  // namespace lexicon
