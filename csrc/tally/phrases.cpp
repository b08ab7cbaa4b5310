#include "tally/phrases.h"

namespace lexicon {

std::vector<uint64_t> pair_keys(const ScoredTokens& tokens) {
  std::vector<uint64_t> keys(tokens.documents.tokens());
  for (size_t p = 1; p < keys.size(); ++p) {
    const uint32_t first = tokens.words[p - 1], second = tokens.words[p];
    const bool joined = (first < kPhraseWords) & (second < kPhraseWords) & !tokens.starts_clause[p];
    keys[p] = (uint64_t{first + 1} << kPhraseWordBits | (second + 1)) * joined;
  }
  return keys;
}

void sketch_phrases(const ScoredTokens& tokens, size_t longest, std::span<uint32_t> buckets) {
  constexpr size_t kBlock = 256;  // Buckets are fetched a block ahead of their use.
  const std::vector<uint64_t> pairs = pair_keys(tokens);
  std::array<uint32_t*, 2 * kBlock + 1> fetched;
  for (size_t first = 1; first < pairs.size(); first += kBlock) {
    size_t count = 0;
    const auto fetch = [&](uint64_t key) {
      fetched[count] = &buckets[bucket_of(key, buckets.size())];
      __builtin_prefetch(fetched[count], 1);
      count += key != 0;
    };
    for (size_t p = first; p < std::min(first + kBlock, pairs.size()); ++p) {
      fetch(pairs[p]);
      if (longest > 2) fetch(triple_key(pairs[p - 1], pairs[p]));
    }
    for (uint32_t* bucket : std::span(fetched).first(count)) *bucket += *bucket != UINT32_MAX;
  }
}

}  // namespace lexicon
