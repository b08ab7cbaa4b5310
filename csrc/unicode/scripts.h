#pragma once

#include <string_view>

// The usual letters of the scripts that put no space between words. Each takes three bytes, and is
// its own normal form.
namespace lexicon {

// Of the text's first character. Zero unless that takes three bytes.
constexpr char16_t three_byte_code(std::string_view text) {
  if (text.size() < 3 || (text[0] & 0xF0) != 0xE0) return 0;
  return static_cast<char16_t>((text[0] & 0xF) << 12 | (text[1] & 0x3F) << 6 | (text[2] & 0x3F));
}

constexpr bool is_katakana(char16_t c) { return (c >= u'ァ' && c <= u'ヺ') || c == u'ー'; }

constexpr bool is_han_or_kana(char16_t c) {
  return (c >= 0x4E00 && c <= 0x9FFF) || (c >= u'ぁ' && c <= u'ゖ') || is_katakana(c);
}

// Without the sign of abbreviation and the rarest marks.
constexpr bool is_thai(char16_t c) {
  return (c >= u'ก' && c <= 0xE39 && c != u'ฯ') || (c >= u'เ' && c <= 0xE4D);
}

constexpr bool is_thai_mark(char16_t c) {
  return c == 0xE31 || (c >= 0xE34 && c <= 0xE3A) || (c >= 0xE47 && c <= 0xE4E);
}

// Normalising puts a vowel below the letter before a tone mark above it.
constexpr bool are_out_of_order(char16_t first, char16_t second) {
  return first >= 0xE48 && first <= 0xE4B && (second == 0xE38 || second == 0xE39);
}

}  // namespace lexicon
