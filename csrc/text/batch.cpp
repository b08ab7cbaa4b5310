#include "text/batch.h"

namespace lexicon {

Batch encode(std::span<const std::string_view> texts, TokenizerSettings settings,
             const WordTable& vocabulary) {
  constexpr size_t kUsualTokenBytes = 5;
  Batch batch;
  batch.known = static_cast<int32_t>(vocabulary.size());
  size_t bytes = 0;
  for (const std::string_view text : texts) bytes += text.size();
  batch.terms.reserve(bytes / kUsualTokenBytes);
  batch.starts_clause.reserve(bytes / kUsualTokenBytes);

  Scanner scanner(settings);
  for (const std::string_view text : texts) {
    scanner.scan(text, [&](const Token& token) __attribute__((always_inline)) {
      int32_t term = vocabulary.find(token.word);
      if (term == WordTable::kMissing) {
        if (token.word.size > kLongestWord && !batch.overlong) batch.overlong = batch.documents();
        term = batch.known + batch.unknown.add(token.word);
      }
      batch.terms.push_back(term);
      batch.starts_clause.push_back(token.starts_clause);
    });
    batch.offsets.push_back(static_cast<int64_t>(batch.terms.size()));
  }
  return batch;
}

}  // namespace lexicon
