#include "tally/phrases.h"

namespace lexicon {

void sketch_phrases(const ScoredTokens& tokens, Edges edges, size_t longest,
                    std::span<uint8_t> counters) {
  constexpr size_t kBlock = 256;  // Counters are fetched a block ahead of their use.
  const size_t end = tokens.documents.tokens();
  std::array<uint64_t, 2 * kBlock + 1> keys;
  std::array<std::pair<uint8_t*, uint8_t*>, 2 * kBlock> fetched;
  for (size_t first = 0; first < end; first += kBlock) {
    size_t count = 0;
    for_each_phrase(tokens, edges, longest, first, std::min(first + kBlock, end),
                    [&](uint64_t key, bool is_one, size_t, size_t) {
                      keys[count] = key;
                      count += is_one;
                    });
    for (size_t i = 0; i < count; ++i) {
      const SketchPlace place(keys[i], counters.size() / kSketchRow);
      uint8_t* row = &counters[place.row * kSketchRow];
      fetched[i] = {row + place.first, row + place.second};
      __builtin_prefetch(row, 1);
    }
    for (const auto& [one, other] : std::span(fetched).first(count)) {
      // The higher counter owes its lead to other phrases, and need not grow.
      const unsigned a = *one, b = *other;
      *one = static_cast<uint8_t>(a + ((a <= b) & (a < UINT8_MAX)));
      *other = static_cast<uint8_t>(b + ((b <= a) & (b < UINT8_MAX)));
    }
  }
}

}  // namespace lexicon
