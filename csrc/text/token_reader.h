#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "text/marks.h"
#include "text/plain_text.h"
#include "text/spellings.h"
#include "text/unicode.h"
#include "text/word_table.h"

namespace lexicon {

struct Token {
  PaddedWord word;  // Valid until the next token is read.
  const char* begin;
  const char* end;
  Mark mark;
};

// Reads the tokens of one text after another. Each thread needs its own.
class TokenReader {
 public:
  explicit TokenReader(TokenizerSettings settings) : settings_(settings) {}

  // Calls take(token) for each token in order, and returns the mark after the last.
  template <class Take>
  Mark read(std::string_view text, Take take) {
    begin_ = at_ = text.data();
    end_ = at_ + text.size();
    word_end_ = tag_part_ = nullptr;
    mark_ = kGap;
    while (at_ < end_) {
      if (*at_ == ' ') {
        ++at_;
      } else if (!is_ascii_letter(*at_) || at_ == tag_part_ || !read_plain_words(take)) {
        if (Token token; step(token)) take(token);
      }
    }
    return mark_;
  }

  Variants& variants() { return spellings_.variants; }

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
    const PlainText plain(text, settings_);
    const uint64_t fold = settings_.fold_case ? 0x2020202020202020 : 0;
    uint64_t firsts = plain.words & ~(plain.words << 1), lasts = plain.words & ~(plain.words >> 1);
    uint64_t stops = plain.stops;
    const auto mark_among = [&](uint64_t places, Mark mark) {
      for (; places; places &= places - 1) {
        const int at = std::countr_zero(places);
        const bool may_wrap = text[at] < ' ' && settings_.informal;
        const Mark plainly = text[at] == '-' ? kPause : mark_of(text[at]);
        mark = std::max(mark, may_wrap ? mark_of_break({start + at, end_}) : plainly);
      }
      return mark;
    };
    Mark mark = mark_;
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
                 mark_among(stops & before, mark)});
      stops &= ~before;
      mark = kNone;
    }
    at_ += done;
    mark_ = mark_among(stops & PlainText::below(done), mark);
    return done > 0;
  }

  // Passes one token, or one thing that is none.
  bool step(Token& token);
  bool continues_word(const Character& c) const;
  const char* match_skipped(const Character& first) const;
  Mark mark_at(const Character& c) const;
  bool follows_number() const;
  const char* match_symbol(const Character& first);
  const char* match_word(bool& has_letter);

  TokenizerSettings settings_;
  const char* begin_ = nullptr;
  const char* at_ = nullptr;
  const char* end_ = nullptr;
  const char* word_end_ = nullptr;
  const char* tag_part_ = nullptr;  // Where the next word of a hashtag starts.
  Mark mark_ = kGap;
  Spellings spellings_;
  std::string spelling_;
  std::u32string codes_, scratch_;
};

}  // namespace lexicon
