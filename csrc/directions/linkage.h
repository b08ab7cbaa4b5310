#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace lexicon {

// Agglomerative clustering with average linkage: two clusters merge while the mean cosine of their
// members is above `least`. Each direction gets the number of its cluster's first member.
std::vector<int32_t> average_linkage(const int8_t* directions, size_t count, float least);

}  // namespace lexicon
