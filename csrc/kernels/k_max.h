#pragma once

#include <cstdint>
#include <span>

namespace lexicon {

// Order-keeping k-max pooling of values[document][longest][channels], each document with its own
// length and k. Writes positions[document][widest][channels], with zeros past a document's k.
void k_max_positions(const float* values, size_t longest, size_t channels,
                     std::span<const int64_t> lengths, std::span<const int64_t> ks, size_t widest,
                     int threads, int32_t* positions);

}  // namespace lexicon
