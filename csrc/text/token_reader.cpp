#include "text/token_reader.h"

#include "text/patterns.h"

namespace lexicon {

bool TokenReader::step(Token& token) {
  const Character first = read_character(at_, end_);
  if (const char* after = match_skipped(first)) {
    at_ = after;
    new_clause_ = true;
    return false;
  }
  spelling_.clear();
  const char* after = match_symbol(first);
  const bool is_symbol = after != nullptr;
  bool is_token = is_symbol && settings_.keep_symbols;
  if (!is_symbol && continues_word(first) && first.kind != Kind::mark) {
    after = word_end_ = match_word(is_token);
  }
  if (is_token) {
    token = {pad(spelling_), at_, after, new_clause_ || is_symbol};
    new_clause_ = is_symbol;
  } else {
    new_clause_ |= after || (first.kind != Kind::space && first.kind != Kind::hyphen &&
                             first.kind != Kind::invisible && first.kind != Kind::apostrophe);
  }
  at_ = after ? after : first.next;
  return is_token;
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
  bool is_ascii = true, apostrophe_pending = false;
  const char* after = at_;
  for (const char* at = at_;;) {
    const Character c = read_character(at, end_);
    at = c.next;
    if (c.kind == Kind::invisible) continue;
    if (c.kind == Kind::apostrophe && !apostrophe_pending && !settings_.split_apostrophes) {
      apostrophe_pending = true;
      continue;
    }
    if (!continues_word(c) || (apostrophe_pending && c.kind != Kind::letter)) break;
    if (apostrophe_pending) codes_ += U'\'';
    apostrophe_pending = false;
    codes_ += settings_.fold_case && is_ascii_letter(c.code) ? c.code | 0x20 : c.code;
    has_letter |= c.kind == Kind::letter;
    is_ascii &= c.code < 0x80;
    after = at;
  }
  if (!is_ascii) normalise(codes_, settings_.fold_case, scratch_);
  for (const char32_t code : codes_) append_utf8(spelling_, code);
  return after;
}

}  // namespace lexicon
