#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

namespace lexicon {

enum class Kind : uint8_t {
  other,
  space,
  hyphen,
  apostrophe,
  letter,
  mark,
  digit,
  invisible,
  emoji,
  text_style_emoji,
  flag_half,
};

struct Character {
  char32_t code;
  Kind kind;
  const char* next;
};

extern const std::array<Kind, 128> kAsciiKinds;

Character decode_character(const char* at, const char* end);

// The character at `at`, spelled in UTF-8 or as an HTML entity. At `end` it is a space of no width.
inline Character read_character(const char* at, const char* end) {
  if (at == end || *at & 0x80 || *at == '&') return decode_character(at, end);
  return {static_cast<char32_t>(*at), kAsciiKinds[*at], at + 1};
}

// Rewrites a word in NFC, with width and font variants made plain.
void normalise(std::u32string& word, bool fold_case, std::u32string& scratch);

// Rewrites a word in lower case and NFC. Unlike folding, it keeps "ß" and "ς".
void lower(std::u32string& word, std::u32string& scratch);

constexpr char32_t kDotAbove = 0x307;  // What is left of "İ" in lower case.

void append_utf8(std::string& text, char32_t code);

constexpr bool is_ascii_letter(char32_t c) { return (c | 0x20) - U'a' < 26; }
constexpr bool is_ascii_digit(char32_t c) { return c - U'0' < 10; }
constexpr bool is_ascii_alnum(char32_t c) { return is_ascii_letter(c) || is_ascii_digit(c); }

constexpr bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

}  // namespace lexicon
