#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "unicode/unicode.h"
#include "words/word_table.h"

namespace lexicon {

// How often words were written otherwise than in their one form: "gross" as "groß".
struct Variants {
  WordTable pairs;  // The word, a tab, and how it was written, in lower case.
  std::vector<int64_t> counts;
};

// Gives one form to the spellings that a reader takes for the same word.
class Spellings {
 public:
  // Appends the form of the word whose bytes are `raw`, and whose characters are `codes`.
  void append_form(std::string_view raw, std::u32string& codes, std::string& form);

  void count_elision(std::string_view word);

  Variants variants;

 private:
  int32_t variant_of(std::string_view form, std::string_view written);

  // Words repeat, and normalising is slow, so each is done once.
  WordTable met_;
  std::vector<std::pair<std::string, int32_t>> forms_;  // With its variant, or -1.
  std::string key_;
  std::u32string written_, scratch_;
};

// The letters of two bytes, as in Cyrillic, Greek, Arabic and accented Latin, whose unified form is
// one such letter whatever stands beside them. A word of those needs no normalising.
struct SimpleLetters {
  static const SimpleLetters& table();

  std::array<std::array<char, 2>, 0x800> forms{};  // Zeros for any other character.
  std::array<bool, 0x80> ends_word{};              // Whatever follows it.
};

// The character, if it is a sign that stands inside a word: in "col·lecció" or "צה״ל". Else zero.
char32_t inner_sign(char32_t before, const Character& c, const char* end);

// Whether an apostrophe between these parts two words, as in "l'hôtel" and "dell'acqua".
bool is_elision(std::u32string_view before, char32_t next);

}  // namespace lexicon
