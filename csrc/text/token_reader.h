#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "text/plain_text.h"
#include "text/unicode.h"
#include "text/word_table.h"

namespace lexicon {

struct TokenizerSettings {
  bool fold_case = true;
  bool split_apostrophes = false;
  bool keep_symbols = true;   // Emoji and emoticons.
  bool split_digits = false;  // Digits separate words, so that "mp3" is "mp".
};

struct Token {
  PaddedWord word;  // Valid until the next token is read.
  const char* begin;
  const char* end;
  bool starts_clause;  // More than spaces and hyphens stands before it.
};

// Reads the tokens of one text after another. Each thread needs its own.
class TokenReader {
 public:
  explicit TokenReader(TokenizerSettings settings) : settings_(settings) {}

  // Calls take(token) for each token in order.
  template <class Take>
  void read(std::string_view text, Take take) {
    at_ = text.data();
    end_ = at_ + text.size();
    word_end_ = nullptr;
    new_clause_ = true;
    while (at_ < end_) {
      if (*at_ == ' ') {
        ++at_;
      } else if (!is_ascii_letter(*at_) || !read_plain_words(take)) {
        if (Token token; step(token)) take(token);
      }
    }
  }

 private:
  static constexpr size_t kLongestPlainWord = 16;

  static uint64_t first_bytes(size_t count) { return (uint64_t{1} << 4 * count << 4 * count) - 1; }

  // Nineteen English tokens in twenty go this way. False where it gets nowhere.
  template <class Take>
  bool read_plain_words(Take& take) {
    const char *const start = at_, *text = at_;
    const size_t left = end_ - at_;
    char padded[PlainText::kBytes + kLongestPlainWord];
    if (left < sizeof padded) {
      std::memset(padded, ' ', sizeof padded);
      text = static_cast<char*>(std::memcpy(padded, at_, left));
    }
    const PlainText plain(text, settings_.split_apostrophes);
    const uint64_t fold = settings_.fold_case ? 0x2020202020202020 : 0;
    uint64_t firsts = plain.words & ~(plain.words << 1), lasts = plain.words & ~(plain.words >> 1);
    uint64_t stops = plain.stops | new_clause_;
    size_t done = std::min(plain.size, left);
    for (; firsts; firsts &= firsts - 1, lasts &= lasts - 1) {
      const size_t first = std::countr_zero(firsts), size = std::countr_zero(lasts) + 1 - first;
      const uint64_t before = firsts ^ (firsts - 1);
      if (size > kLongestPlainWord) {
        done = first;
        stops &= before;
        break;
      }
      uint64_t word[3] = {};
      std::memcpy(word, text + first, kLongestPlainWord);
      const size_t in_head = std::min<size_t>(size, 8);
      word[0] = (word[0] | fold) & first_bytes(in_head);
      word[1] = (word[1] | fold) & first_bytes(size - in_head);
      take(Token{{reinterpret_cast<const char*>(word), size},
                 start + first,
                 start + first + size,
                 (stops & before) != 0});
      stops &= ~before;
    }
    at_ += done;
    new_clause_ = stops != 0;
    return done > 0;
  }

  // Passes one token, or one thing that is none.
  bool step(Token& token);
  bool continues_word(const Character& c) const;
  const char* match_skipped(const Character& first) const;
  const char* match_symbol(const Character& first);
  const char* match_word(bool& has_letter);

  TokenizerSettings settings_;
  const char* at_ = nullptr;
  const char* end_ = nullptr;
  const char* word_end_ = nullptr;
  bool new_clause_ = true;
  std::string spelling_;
  std::u32string codes_, scratch_;
};

}  // namespace lexicon
