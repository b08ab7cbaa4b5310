#pragma once

#include <string>
#include <string_view>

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
class Scanner {
 public:
  explicit Scanner(TokenizerSettings settings) : settings_(settings) {}

  void start(std::string_view text) {
    at_ = text.data();
    end_ = at_ + text.size();
    word_end_ = nullptr;
    new_clause_ = true;
  }

  bool next(Token& token) { return next_plain_word(token) || next_token(token); }

 private:
  static constexpr uint64_t kEachByte = 0x0101010101010101;
  static constexpr size_t kLongestPlainWord = 15;

  // How many of the eight bytes are ASCII letters before one is not.
  static size_t leading_letters(uint64_t bytes) {
    const uint64_t lower = (bytes | 0x20 * kEachByte) & 0x7F * kEachByte;
    const uint64_t letters =
        (lower + (0x80 - 'a') * kEachByte) & ~(lower + (0x7F - 'z') * kEachByte) & ~bytes;
    return std::countr_zero(~letters & 0x80 * kEachByte) / 8;
  }

  static uint64_t first_bytes(uint64_t bytes, size_t count) {
    return bytes & ((uint64_t{1} << 4 * count << 4 * count) - 1);
  }

  // Nine tokens in ten are ASCII letters before a space, or before a stop and a space.
  bool next_plain_word(Token& token) {
    if (end_ - at_ < static_cast<std::ptrdiff_t>(kLongestPlainWord + 3)) return false;
    uint64_t bytes[2];
    std::memcpy(bytes, at_, sizeof bytes);
    const size_t low = leading_letters(bytes[0]);
    const size_t high = low == 8 ? leading_letters(bytes[1]) : 0;
    const size_t size = low + high;
    if (size == 0 || size > kLongestPlainWord) return false;
    const bool stop = (at_[size] == ',') | (at_[size] == '.');
    if (at_[size + stop] != ' ') return false;

    const uint64_t fold = settings_.fold_case ? 0x20 * kEachByte : 0;
    plain_[0] = first_bytes(bytes[0] | fold, low);
    plain_[1] = first_bytes(bytes[1] | fold, high);
    token = {{reinterpret_cast<const char*>(plain_), size}, at_, at_ + size, new_clause_};
    new_clause_ = stop;
    at_ += size + stop + 1;
    return true;
  }

  bool next_token(Token& token);
  bool continues_word(const Character& c) const;
  const char* match_skipped(const Character& first) const;
  const char* match_symbol(const Character& first);
  const char* match_word(bool& has_letter);

  TokenizerSettings settings_;
  const char* at_ = nullptr;
  const char* end_ = nullptr;
  const char* word_end_ = nullptr;
  bool new_clause_ = true;
  uint64_t plain_[3] = {};
  std::string spelling_;
  std::u32string codes_, scratch_;
};

}  // namespace lexicon
