#pragma once

#include <cstdint>
#include <string_view>

namespace lexicon {

// What stands before a token. Anything but kNone starts a clause; of several, the last here counts.
enum Punctuation : uint8_t {
  kNone,
  kGap,  // A number, a quote or a link: it ends a phrase, but the thought goes on.
  kPause,
  kStop,
  kExclamation,
  kQuestion,
};

// Of a character that is no part of a token, and no space, hyphen or apostrophe.
constexpr Punctuation punctuation_of(char32_t code) {
  switch (code) {
      // clang-format off
    case U'?': case U'？': case U'؟':
      return kQuestion;
    case U'!': case U'！':
      return kExclamation;
    case U'.': case U';': case U'…': case U'。': case U'．': case U'；': case U'।': case U'۔': case U'؛':
      return kStop;
    case U',': case U':': case U'(': case U')': case U'|': case U'–': case U'—': case U'\n':
    case U'\r': case U'\f': case U'，': case U'、': case U'：': case U'（': case U'）': case U'،':
      return kPause;
    default:
      return kGap;
      // clang-format on
  }
}

// Whether a line break only wraps a sentence, by what follows it: no capital, bullet or new break.
constexpr bool continues_line(std::string_view rest) {
  rest.remove_prefix(rest.starts_with(' '));
  const auto first = static_cast<uint8_t>(rest.empty() ? 0 : rest[0]);
  const bool is_other_letter = first >= 0xC3 && first != 0xE2;
  return first - unsigned{'a'} < 26 || first - unsigned{'0'} < 10 || is_other_letter ||
         rest.starts_with("I ") || rest.starts_with("I'");
}

// Of the line feed or carriage return that `text` starts with.
constexpr Punctuation punctuation_of_break(std::string_view text) {
  return text.starts_with("\r\n") || continues_line(text.substr(1)) ? kNone : kPause;
}

}  // namespace lexicon
