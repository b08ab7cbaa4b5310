#pragma once

#include <string>
#include <vector>

#include "simd/loops.h"

namespace lexicon {

// The instruction sets that this processor runs, fastest first. The first serves until use_isa.
std::vector<std::string> supported_isas();
void use_isa(const std::string& name);
std::string current_isa();

const Loops& loops();

}  // namespace lexicon
