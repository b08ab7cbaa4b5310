#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "simd/isa.h"
#include "text/plain_text.h"
#include "text/punctuation.h"
#include "text/spellings.h"
#include "unicode/unicode.h"
#include "words/word_table.h"

namespace lexicon {

struct Token {
  PaddedWord word;  // Valid until the next token is read. Zeros fill it up to sixteen bytes.
  const char* begin;
  const char* end;
  Punctuation punctuation;
};

// Reads the tokens of one text after another. Each thread needs its own.
class TokenReader {
 public:
  // Within `storage`, if it holds the texts, it may look past a text's end, which spares a copy.
  explicit TokenReader(TokenizerSettings settings, std::string_view storage = {})
      : settings_(settings), storage_(storage) {}

  // Calls take(token) for each token in order, and returns the punctuation after the last.
  template <class Take>
  Punctuation read(std::string_view text, Take take) {
    begin_ = at_ = text.data();
    end_ = at_ + text.size();
    word_end_ = tag_part_ = nullptr;
    punctuation_ = kGap;
    while (at_ < end_) {
      if (*at_ == ' ') {
        ++at_;
      } else if (at_ == tag_part_ ||
                 !((is_ascii_letter(*at_) && read_plain_words(take)) || read_simple_words(take))) {
        if (Token token; read_unspaced(token) || step(token)) take(token);
      }
    }
    return punctuation_;
  }

  Variants& variants() { return spellings_.variants; }

 private:
  static constexpr size_t kLongestPlainWord = 16, kLongestSimpleWord = 64;

  static constexpr auto kFirstBytes = [] {
    std::array<std::array<uint64_t, 2>, kLongestPlainWord + 1> masks = {};
    for (size_t size = 1; size < masks.size(); ++size) {
      masks[size] = masks[size - 1];
      masks[size][(size - 1) / 8] |= uint64_t{0xFF} << (size - 1) % 8 * 8;
    }
    return masks;
  }();
  static constexpr auto kPlainPunctuation = [] {
    std::array<Punctuation, 128> of = {};
    for (char32_t c = 0; c < of.size(); ++c) of[c] = c == '-' ? kPause : punctuation_of(c);
    return of;
  }();

  // Nineteen English tokens in twenty go this way. False where it gets nowhere.
  template <class Take>
  bool read_plain_words(Take& take) {
    const char *const start = at_, *text = at_;
    const size_t left = end_ - at_;
    char padded[PlainText::kBytes + kLongestPlainWord];
    const char* const readable = storage_.empty() ? end_ : storage_.data() + storage_.size();
    if (readable - at_ < std::ssize(padded)) {
      std::memset(padded, ' ', sizeof padded);
      text = static_cast<char*>(std::memcpy(padded, at_, std::min(left, sizeof padded)));
    }
    const PlainText plain(text, left, settings_, simd_);
    const uint64_t fold = settings_.fold_case ? 0x2020202020202020 : 0;
    uint64_t firsts = plain.words & ~(plain.words << 1), lasts = plain.words & ~(plain.words >> 1);
    // What stands before the word at each place; the last is for what follows them all.
    std::array<Punctuation, PlainText::kBytes + 1> before = {};
    before[std::countr_zero(firsts)] = punctuation_;
    for (uint64_t stops = plain.stops; stops; stops &= stops - 1) {
      const int at = std::countr_zero(stops);
      Punctuation own = kPlainPunctuation[text[at]];
      if (text[at] < ' ' && settings_.informal) own = punctuation_of_break({start + at, end_});
      Punctuation& next = before[std::countr_zero(firsts >> at << at)];
      next = std::max(next, own);
    }
    size_t done = std::min(plain.size, left);
    for (; firsts; firsts &= firsts - 1, lasts &= lasts - 1) {
      const size_t first = std::countr_zero(firsts), size = std::countr_zero(lasts) + 1 - first;
      if (size > kLongestPlainWord) {
        done = first;
        break;
      }
      uint64_t word[3] = {};
      std::memcpy(word, text + first, kLongestPlainWord);
      word[0] = (word[0] | fold) & kFirstBytes[size][0];
      word[1] = (word[1] | fold) & kFirstBytes[size][1];
      take(Token{{reinterpret_cast<const char*>(word), size},
                 start + first,
                 start + first + size,
                 before[first]});
    }
    at_ += done;
    punctuation_ = before[std::countr_zero(firsts)];
    return done > 0;
  }

  // Most tokens of other alphabets go this way. A word of ASCII alone may begin a link.
  template <class Take>
  bool read_simple_words(Take& take) {
    if (!settings_.unified || !settings_.fold_case) return false;
    const char* const start = at_;
    const SimpleLetters& letters = SimpleLetters::table();
    for (;;) {
      char word[kLongestSimpleWord + 2 + 2 * kWordPadding];
      size_t size = 0;
      bool is_ascii = true;
      const size_t left = end_ - at_, most = std::min(left, kLongestSimpleWord);
      while (size < most) {
        const auto first = static_cast<uint8_t>(at_[size]);
        if (is_ascii_letter(first)) {
          word[size++] = static_cast<char>(first | 0x20);
          continue;
        }
        if ((first & 0xE0) != 0xC0 || size + 1 == left) break;
        const auto& form = letters.forms[(first & 0x1F) << 6 | (at_[size + 1] & 0x3F)];
        if (!form[0]) break;
        std::memcpy(word + size, form.data(), 2);
        size += 2;
        is_ascii = false;
      }
      const auto next = static_cast<uint8_t>(size < left ? at_[size] : ' ');
      if (is_ascii || next >= 0x80 || !letters.ends_word[next]) return at_ > start;
      std::memset(word + size, 0, 2 * kWordPadding);
      take(Token{{word, size}, at_, at_ + size, punctuation_});
      word_end_ = at_ += size;
      punctuation_ = kNone;
      if (end_ - at_ > 1 && (next == ',' || next == '.') && at_[1] == ' ') {
        punctuation_ = punctuation_of(*at_++);
      }
      if (at_ == end_ || *at_ != ' ') return true;
      ++at_;
    }
  }

  // Most tokens of Chinese, Japanese and Thai go this way, as they need no normalising.
  bool read_unspaced(Token& token);
  // Passes one token, or one thing that is none.
  bool step(Token& token);
  PaddedWord padded_spelling();
  bool continues_word(const Character& c) const;
  const char* match_skipped(const Character& first) const;
  Punctuation punctuation_at(const Character& c) const;
  bool follows_number() const;
  const char* match_symbol(const Character& first);
  const char* match_word(bool& has_letter);

  const Loops& simd_ = loops();
  TokenizerSettings settings_;
  std::string_view storage_;
  const char* begin_ = nullptr;
  const char* at_ = nullptr;
  const char* end_ = nullptr;
  const char* word_end_ = nullptr;
  const char* tag_part_ = nullptr;  // Where the next word of a hashtag starts.
  Punctuation punctuation_ = kGap;
  Spellings spellings_;
  std::string spelling_;
  std::u32string codes_, scratch_;
};

}  // namespace lexicon
