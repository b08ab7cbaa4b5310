#pragma once

namespace lexicon {

struct TokenizerSettings {
  bool fold_case = true;
  bool split_apostrophes = false;
  bool keep_symbols = true;   // Emoji and emoticons.
  bool split_digits = false;  // Digits separate words, so that "mp3" is "mp".
  bool informal = false;      // Ratings are tokens, #TagsSplit, and a hyphen may be a dash.
  bool unified = false;  // Spellings that a reader takes for one word are one. Needs fold_case.
};

}  // namespace lexicon
