#pragma once

#include <cstdint>
#include <span>

#include "tally/tally.h"

// Phrases of two or three words as 64-bit keys, and the sketch that weeds out the rare ones.
namespace lexicon {

// A key holds each word's number plus one in this many bits, the last word lowest.
constexpr int kPhraseWordBits = 21;
constexpr uint32_t kPhraseWords = (1 << kPhraseWordBits) - 1;

// Of each word, the bits of the kinds of phrase that it may start, and four places higher those
// that it may end. Only the lowest kind has three words.
using Edges = std::span<const uint8_t>;

// Calls take(key, whether it is a phrase, its last token, its length) for the pair and the triple
// that end at each token from `first` to `last`. The first token of a document starts a clause.
// Products stand for branches, which could not be predicted.
template <class Take>
void for_each_phrase(const ScoredTokens& tokens, Edges edges, size_t longest, size_t first,
                     size_t last, Take take) {
  // Any word past the last is none, and has no edges.
  const uint32_t none = static_cast<uint32_t>(edges.size() - 1), triples = longest > 2;
  uint64_t key = 0;
  uint32_t starts = 0, earlier_starts = 0;
  for (size_t p = first - std::min<size_t>(first, 2); p < last; ++p) {
    const uint32_t word = std::min<uint32_t>(tokens.words[p], none), own = edges[word];
    const uint32_t ends = (own >> 4) * (tokens.punctuation[p] == 0) * (p >= first);
    key = (key << kPhraseWordBits | (word + 1)) & ~uint64_t{0} >> 1;
    take(key & ((uint64_t{1} << 2 * kPhraseWordBits) - 1), (starts & ends) != 0, p, 2);
    take(key, earlier_starts & ends & triples, p, 3);
    earlier_starts = starts * ((tokens.punctuation[p] == 0) & (word != none));
    starts = own;
  }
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
void sketch_phrases(const ScoredTokens& tokens, Edges edges, size_t longest,
                    std::span<uint8_t> counters);

}  // namespace lexicon
