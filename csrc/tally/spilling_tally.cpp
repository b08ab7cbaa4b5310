#include "tally/spilling_tally.h"

#include <numeric>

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
  keys_.look_up_each(unknown.words(), [&](size_t, PaddedWord word, uint64_t) {
    term_of_word_.push_back(term_of(word));
  });
  for (size_t i = 0; i < tokens.documents.size(); ++i) {
    for (size_t p = tokens.documents.begin(i); p < tokens.documents.begin(i + 1); ++p) {
      int32_t& term = term_of_word_[tokens.words[p]];
      if (term == WordTable::kMissing) term = term_of(vocabulary[tokens.words[p]]);
      tally_.see(term, tokens.scores[p]);
    }
    tally_.end_document(tokens.evidence[i]);
  }
}

void SpillingTally::add_phrases(const ScoredTokens& tokens, Edges edges, size_t longest,
                                std::span<const uint64_t> common) {
  struct Found {
    std::array<uint64_t, 2> key;  // With its padding.
    size_t last, length;
    PaddedWord word() const { return {reinterpret_cast<const char*>(key.data()), sizeof key[0]}; }
  };
  // A block goes through each step together, so that its cache misses overlap.
  constexpr size_t kBlock = 256;
  std::array<Found, 2 * kBlock + 1> found = {};
  const size_t end = tokens.documents.tokens();
  size_t document = 0;
  for (size_t first = 0; first < end; first += kBlock) {
    size_t count = 0, kept = 0;
    for_each_phrase(tokens, edges, longest, first, std::min(first + kBlock, end),
                    [&](uint64_t key, bool is_one, size_t last, size_t length) {
                      found[count].key[0] = key, found[count].last = last,
                      found[count].length = length;
                      count += is_one;
                    });
    for (size_t i = 0; i < count; ++i) {
      const SketchPlace place(found[i].key[0], common.size());
      found[kept] = found[i];
      kept += common[place.row] >> place.first & common[place.row] >> place.second & 1;
    }
    for (const Found& phrase : std::span(found).first(kept)) keys_.prefetch(phrase.word());
    for (const Found& phrase : std::span(found).first(kept)) {
      if (phrase.last >= tokens.documents.begin(document + 1)) {
        tally_.end_document(tokens.evidence[document]);
        while (phrase.last >= tokens.documents.begin(document + 1)) ++document;
      }
      const int16_t* after = tokens.scores + phrase.last + 1;
      tally_.see(term_of(phrase.word()), std::accumulate(after - phrase.length, after, 0));
    }
  }
  if (end) tally_.end_document(tokens.evidence[document]);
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
