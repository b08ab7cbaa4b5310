#include "text/token_reader.h"

#include <utility>

#include "text/korean.h"
#include "text/patterns.h"
#include "text/ratings.h"
#include "unicode/scripts.h"

namespace lexicon {

namespace {

constexpr char32_t kGeresh = 0x5F3;  // Hebrew's apostrophe.

bool is_upper(char32_t c) { return c - U'A' < 26; }
bool is_lower(char32_t c) { return c - U'a' < 26; }

// At the "A" of "NeverAgain" and the "H" of "IHate", but not in "iPhone" or "NASA".
bool starts_tag_part(const char* word, const char* at, const char* end) {
  if (at == word || at == end || !is_upper(*at)) return false;
  if (is_lower(at[-1])) return at - word > 1;
  return is_upper(at[-1]) && end - at > 2 && is_lower(at[1]) && is_ascii_letter(at[2]);
}

}  // namespace

PaddedWord TokenReader::padded_spelling() {
  const size_t size = spelling_.size();
  return {spelling_.append(2 * kWordPadding, '\0').data(), size};
}

bool TokenReader::read_unspaced(Token& token) {
  const char* after = at_;
  for (char16_t last = 0, code; after < end_; last = code) {
    code = three_byte_code({after, end_});
    if (last ? are_out_of_order(last, code) : is_thai_mark(code)) return false;
    if (is_han_or_kana(code) || is_thai(code)) {
      after += 3;
    } else if (last && is_ascii_alnum(*after) && !settings_.split_digits) {
      code = *after++;
    } else {
      break;
    }
  }
  if (after == at_ || at_ == tag_part_ || !settings_.fold_case) return false;
  const Character next = read_character(after, end_);
  const bool ends =
      next.kind == Kind::space || next.kind == Kind::hyphen || next.kind == Kind::other;
  if (!ends || next.code == kGeresh) return false;
  spelling_.assign(at_, after);
  for (char& byte : spelling_) byte |= is_upper(byte) << 5;
  if (settings_.unified && inner_sign(spelling_.back(), next, end_)) return false;
  token = {padded_spelling(), at_, after, std::exchange(punctuation_, kNone)};
  word_end_ = at_ = after;
  return true;
}

bool TokenReader::step(Token& token) {
  const Character first = read_character(at_, end_);
  if (const char* after = match_skipped(first)) {
    const bool is_tag = first.code == '<';
    const bool wraps = settings_.informal && std::string_view(at_, after).starts_with("<br") &&
                       continues_line({after, end_});
    const bool only_styles = is_tag && settings_.unified && is_inline_tag(at_, after);
    at_ = after;
    punctuation_ = std::max(punctuation_, wraps || only_styles ? kNone : is_tag ? kPause : kGap);
    return false;
  }
  spelling_.clear();
  const bool may_rate = first.kind == Kind::digit || first.kind == Kind::emoji;
  const char* after = settings_.informal && may_rate && !follows_number()
                          ? match_rating(at_, end_, spelling_)
                          : nullptr;
  // A negator reaches a rating ("not 5 stars"), but no emoji.
  Punctuation around = after ? kGap : kNone;
  if (!after && (after = match_symbol(first))) around = kPause;
  bool is_token = after && settings_.keep_symbols;
  if (!after && continues_word(first) && first.kind != Kind::mark) {
    after = word_end_ = match_word(is_token);
  }
  if (is_token) {
    token = {padded_spelling(), at_, after, std::max(punctuation_, around)};
    punctuation_ = around;
  } else if (settings_.informal && first.code == '#' && at_ != word_end_ &&
             read_character(first.next, end_).kind == Kind::letter) {
    tag_part_ = first.next;
    punctuation_ = std::max(punctuation_, kPause);
  } else {
    punctuation_ = std::max(punctuation_, after ? kGap : punctuation_at(first));
  }
  at_ = after ? after : first.next;
  return is_token;
}

Punctuation TokenReader::punctuation_at(const Character& c) const {
  if (c.kind == Kind::hyphen) {
    const bool is_dash = at_ > begin_ && (at_[-1] == ' ' || at_[-1] == '\t' || at_[-1] == '-');
    return settings_.informal && is_dash ? kPause : kNone;
  }
  if (c.kind == Kind::space || c.kind == Kind::invisible || c.kind == Kind::apostrophe)
    return kNone;
  if (settings_.informal && (*at_ == '\n' || *at_ == '\r'))
    return punctuation_of_break({at_, end_});
  // Markdown's emphasis clings to a word; a bullet does not.
  const bool is_emphasis =
      (c.code == '*' || c.code == '_') &&
      ((at_ > begin_ && at_[-1] != ' ' && at_[-1] != '\n') || (c.next < end_ && *c.next != ' '));
  if (settings_.unified && settings_.informal && is_emphasis) return kNone;
  const bool is_in_number =
      at_ > begin_ && is_ascii_digit(at_[-1]) && c.next < end_ && is_ascii_digit(*c.next);
  return is_in_number ? kGap : punctuation_of(c.code);
}

// As the 10 of "2020/10/5" does.
bool TokenReader::follows_number() const {
  return at_ - begin_ > 1 && is_ascii_digit(at_[-2]) &&
         std::string_view("/.,:-").find(at_[-1]) != std::string_view::npos;
}

bool TokenReader::continues_word(const Character& c) const {
  return c.kind == Kind::letter || c.kind == Kind::mark ||
         (c.kind == Kind::digit && !settings_.split_digits);
}

const char* TokenReader::match_skipped(const Character& first) const {
  if (first.code == '<') return match_html_tag(at_, end_);
  if (first.code == '\x1b') return match_colour_code(at_, end_);
  if (first.code == '@') return at_ == word_end_ ? nullptr : match_mention(at_, end_);
  return is_ascii_alnum(first.code) ? match_link(at_, end_) : nullptr;
}

const char* TokenReader::match_symbol(const Character& first) {
  return first.code < 0x80 ? match_emoticon(at_, end_, at_ == word_end_, spelling_)
                           : match_emoji(at_, end_, spelling_);
}

const char* TokenReader::match_word(bool& has_letter) {
  codes_.clear();
  bool is_ascii = true, apostrophe_pending = false, is_elided = false;
  const char* after = at_;
  for (const char* at = at_;;) {
    if (at_ == tag_part_ && starts_tag_part(at_, at, end_)) {
      tag_part_ = at;
      break;
    }
    const Character c = read_character(at, end_);
    at = c.next;
    const bool may_be_sign =
        settings_.unified && c.kind != Kind::letter && c.code != ' ' && !codes_.empty();
    if (const char32_t sign = may_be_sign ? inner_sign(codes_.back(), c, end_) : 0) {
      codes_ += sign;
      is_ascii = false;
      continue;
    }
    if (c.kind == Kind::invisible) continue;
    const bool is_apostrophe = c.kind == Kind::apostrophe || (may_be_sign && c.code == kGeresh);
    if (is_apostrophe && !apostrophe_pending && !settings_.split_apostrophes) {
      apostrophe_pending = true;
      continue;
    }
    if (!continues_word(c) || (apostrophe_pending && c.kind != Kind::letter)) break;
    if (apostrophe_pending && settings_.unified && (is_elided = is_elision(codes_, c.code))) break;
    if (apostrophe_pending) codes_ += U'\'';
    apostrophe_pending = false;
    codes_ += settings_.fold_case && is_ascii_letter(c.code) ? c.code | 0x20 : c.code;
    has_letter |= c.kind == Kind::letter;
    is_ascii &= c.code < 0x80;
    after = at;
  }
  if (!is_ascii && settings_.unified) {
    // An ending is a token of its own, and is not split again.
    const size_t ending = at_ == word_end_ ? 0 : korean_ending({at_, after});
    after -= ending;
    codes_.resize(codes_.size() - std::min(ending / 3, codes_.size()));
    spellings_.append_form({at_, after}, codes_, spelling_);
    return after;
  }
  if (is_ascii) {
    for (const char32_t code : codes_) spelling_.push_back(static_cast<char>(code));
  } else {
    normalise(codes_, settings_.fold_case, scratch_);
    for (const char32_t code : codes_) append_utf8(spelling_, code);
  }
  if (is_elided) spellings_.count_elision(spelling_);
  return after;
}

}  // namespace lexicon
