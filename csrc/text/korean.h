#pragma once

#include <string_view>

namespace lexicon {

// The bytes of the longest particle or ending that follows two syllables of a stem, or else zero.
size_t korean_ending(std::string_view word);

}  // namespace lexicon
