#include "tally/spilling_tally.h"

#include "tally/phrases.h"
#include "tally/runs.h"

namespace lexicon {

inline int32_t SpillingTally::term_of(PaddedWord key) {
  constexpr size_t kGrowth = 4096;
  const int32_t term = keys_.add(key);
  if (keys_.size() > tally_.size()) tally_.resize(keys_.size() + kGrowth);
  return term;
}

void SpillingTally::add_words(const ScoredTokens& tokens, const WordTable& vocabulary,
                              const WordTable& unknown) {
  term_of_word_.resize(vocabulary.size(), WordTable::kMissing);
  for (size_t i = 0; i < unknown.size(); ++i) term_of_word_.push_back(term_of(unknown[i]));
  for (size_t i = 0; i < tokens.documents.size(); ++i) {
    for (size_t p = tokens.documents.begin(i); p < tokens.documents.begin(i + 1); ++p) {
      int32_t& term = term_of_word_[tokens.words[p]];
      if (term == WordTable::kMissing) term = term_of(vocabulary[tokens.words[p]]);
      tally_.see(term, tokens.scores[p]);
    }
    tally_.end_document(tokens.evidence[i]);
  }
}

void SpillingTally::add_phrases(const ScoredTokens& tokens, size_t longest,
                                std::span<const uint64_t> common) {
  struct Found {
    std::array<uint64_t, 2> key;  // With its padding.
    int32_t score;
    PaddedWord word() const { return {reinterpret_cast<const char*>(key.data()), sizeof key[0]}; }
  };
  constexpr size_t kBlock = 256;
  const auto if_common = [&](uint64_t key) {
    const SketchPlace place(key, common.size());
    return key * (common[place.row] >> place.first & common[place.row] >> place.second & 1);
  };

  // A block goes through each step together, so that its cache misses overlap.
  std::array<uint64_t, kBlock + 1> pairs;  // The first is the last of the block before.
  std::array<uint64_t, kBlock> triples = {};
  std::array<Found, 2 * kBlock + 1> found;
  for (size_t i = 0; i < tokens.documents.size(); ++i) {
    const size_t end = tokens.documents.begin(i + 1);
    pairs[0] = 0;
    for (size_t first = tokens.documents.begin(i) + 1; first < end; first += kBlock) {
      const size_t size = std::min(kBlock, end - first);
      for (size_t t = 0; t < size; ++t) pairs[t + 1] = if_common(pair_key(tokens, first + t));
      for (size_t t = 0; t < size && longest > 2; ++t) {
        triples[t] = if_common(triple_key(pairs[t], pairs[t + 1]));
      }
      size_t count = 0;
      const auto note = [&](uint64_t key, int32_t score) {
        found[count] = {{key, 0}, score};
        count += key != 0;
      };
      for (size_t t = 0, p = first; t < size; ++t, ++p) {
        const int32_t score = tokens.scores[p - 1] + tokens.scores[p];
        note(pairs[t + 1], score);
        if (p > 1) note(triples[t], score + tokens.scores[p - 2]);
      }
      pairs[0] = pairs[size];
      const auto phrases = std::span(found).first(count);
      for (const Found& phrase : phrases) keys_.prefetch(phrase.word());
      for (const Found& phrase : phrases) tally_.see(term_of(phrase.word()), phrase.score);
    }
    tally_.end_document(tokens.evidence[i]);
  }
}

void SpillingTally::spill(const std::filesystem::path& run) {
  std::vector<std::pair<uint64_t, int32_t>> order(keys_.size());
  for (size_t i = 0; i < order.size(); ++i) order[i] = {keys_[i].chunk(0), i};
  std::ranges::sort(order, [&](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first : keys_[a.second].view() < keys_[b.second].view();
  });
  RunWriter writer(run);
  for (const auto& [head, term] : order) writer.write(keys_[term].view(), tally_[term]);
  writer.close();
  *this = SpillingTally();
}

}  // namespace lexicon
