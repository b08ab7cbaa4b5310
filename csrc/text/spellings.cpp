#include "text/spellings.h"

#include <algorithm>

namespace lexicon {
namespace {

constexpr char32_t kGershayim = 0x5F4, kNonJoiner = 0x200C;

bool is_hebrew_letter(char32_t code) { return code >= 0x5D0 && code <= 0x5EA; }

// Zero for what writers may leave out, such as the vowel marks of Arabic and Hebrew.
char32_t unified(char32_t code) {
  if ((code >= 0x64B && code <= 0x652) || (code >= 0x591 && code <= 0x5C7)) return 0;
  switch (code) {
      // clang-format off
    case U'·': case kGershayim: case kNonJoiner: case 0x670: return 0;
    // A capital "I" may be either of Turkish's two letters.
    case U'ı': return U'i';
    case U'ŀ': return U'l';
    case U'ş': return U'ș';
    case U'ţ': return U'ț';
    case U'ё': return U'е';
    case 0x6CC: return 0x64A;  // Persian yeh
    case 0x6A9: return 0x643;  // Persian kaf
    case 0x622: case 0x623: case 0x625: return 0x627;  // Alef, with madda or hamza
    default: return code;
      // clang-format on
  }
}

SimpleLetters tried_one_by_one() {
  SimpleLetters found;
  for (char32_t code = 0; code < found.forms.size(); ++code) {
    std::string raw, form;
    append_utf8(raw, code);
    const Kind kind = read_character(raw.data(), raw.data() + raw.size()).kind;
    if (code < found.ends_word.size()) {
      const bool parts = kind == Kind::space || kind == Kind::hyphen || kind == Kind::other;
      found.ends_word[code] = parts && code != '&' && code != '"';
    } else if (kind == Kind::letter && code != U'Σ') {  // Its small letter depends on its place.
      Spellings spellings;
      std::u32string codes(1, code);
      spellings.append_form(raw, codes, form);
      const bool is_one_letter = form.size() == 2 && !starts_character(form[1]);
      if (is_one_letter && spellings.variants.counts.empty())
        found.forms[code] = {form[0], form[1]};
    }
  }
  return found;
}

}  // namespace

const SimpleLetters& SimpleLetters::table() {
  static const SimpleLetters letters = tried_one_by_one();
  return letters;
}

int32_t Spellings::variant_of(std::string_view form, std::string_view written) {
  key_.assign(form).append("\t").append(written);
  const int32_t variant = variants.pairs.add(pad(key_));
  variants.counts.resize(variants.pairs.size());
  return variant;
}

void Spellings::append_form(std::string_view raw, std::u32string& codes, std::string& form) {
  key_ = raw;
  const size_t number = met_.add(pad(key_));
  if (number == forms_.size()) {
    std::string own, written;
    written_ = codes;
    lower(written_, scratch_);
    for (const char32_t code : written_) append_utf8(written, code);
    normalise(codes, true, scratch_);
    for (const char32_t code : codes) {
      if (code == kDotAbove && own.ends_with('i')) continue;
      if (const char32_t plain = unified(code)) append_utf8(own, plain);
    }
    if (own.empty()) own = written;
    forms_.emplace_back(own, own == written ? -1 : variant_of(own, written));
  }
  form += forms_[number].first;
  if (const int32_t variant = forms_[number].second; variant >= 0) ++variants.counts[variant];
}

void Spellings::count_elision(std::string_view word) {
  const int32_t variant = variant_of(word, std::string(word) + "'");
  ++variants.counts[variant];
}

char32_t inner_sign(char32_t before, const Character& c, const char* end) {
  if (c.code != U'·' && c.code != kGershayim && c.code != '"' && c.code != kNonJoiner) return 0;
  const Character next = read_character(c.next, end);
  if (c.code == kNonJoiner) return next.kind == Kind::letter ? c.code : 0;
  if (c.code == U'·') return (before | 0x20) == 'l' && (next.code | 0x20) == 'l' ? c.code : 0;
  return is_hebrew_letter(before) && is_hebrew_letter(next.code) ? kGershayim : 0;
}

bool is_elision(std::u32string_view before, char32_t next) {
  constexpr std::u32string_view kElided[] = {U"l",     U"d",     U"j",     U"m",      U"n",
                                             U"s",     U"t",     U"c",     U"qu",     U"un",
                                             U"all",   U"dell",  U"nell",  U"sull",   U"dall",
                                             U"quest", U"quell", U"jusqu", U"lorsqu", U"puisqu"};
  const bool is_vowel =
      next >= 0xC0 ? next < 0x180
                   : is_ascii_letter(next) && std::u32string_view(U"aeiouhy").find(next | 0x20) !=
                                                  std::u32string_view::npos;
  return is_vowel && std::ranges::find(kElided, before) != std::end(kElided);
}

}  // namespace lexicon
