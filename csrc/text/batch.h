#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/token_reader.h"
#include "words/word_table.h"

namespace lexicon {

constexpr size_t kLongestWord = 1 << 20;  // In bytes.

// Documents as word ids. An id below `vocabulary_size` is a word of the vocabulary; the rest number
// this batch's own `new_words`, so that a batch depends on no other.
struct Batch {
  int32_t vocabulary_size = 0;
  WordTable new_words;
  Variants variants;
  std::vector<int32_t> ids;
  std::vector<uint8_t> punctuation;  // The Punctuation before each token,
  std::vector<uint8_t> endings;      // and after each document's last.
  std::vector<int64_t> offsets{0};   // Document i is ids[offsets[i]] up to ids[offsets[i + 1]].
  std::vector<int64_t> item_starts;  // The tokens that start a line or an item, if asked for.
  std::optional<size_t> overlong;    // The first document with a word past kLongestWord.

  size_t documents() const { return offsets.size() - 1; }
};

// `storage` holds all the texts, or is empty.
Batch encode(std::span<const std::string_view> texts, std::string_view storage,
             TokenizerSettings settings, const WordTable& vocabulary, bool finds_items);

// Writes the ids that the tokens have under another vocabulary, and returns the words that it
// lacks.
WordTable translate(std::span<const int32_t> ids, const WordTable& vocabulary,
                    const WordTable& new_words, const WordTable& other, int32_t* translated);

}  // namespace lexicon
