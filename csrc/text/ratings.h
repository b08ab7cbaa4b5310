#pragma once

#include <string>

namespace lexicon {

// "9/10", "4,5 out of 5", "2 stars" or a row of stars. Appends it as five stars, some of them
// filled, and returns its end; or else null.
const char* match_rating(const char* at, const char* end, std::string& token);

}  // namespace lexicon
