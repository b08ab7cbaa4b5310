#pragma once

#include "simd/vectors.h"

namespace lexicon::LEXICON_ISA {

inline void least_triple_hashes(const int32_t* ids, size_t count, const uint32_t* word_hashes,
                                uint32_t* least) {
  using Hashes = uint32_t __attribute__((vector_size(kBytes)));
  constexpr size_t kHashes = 16, kVectors = kHashes / kLanes;
  uint32_t odd[kHashes];
  for (uint32_t i = 0, x = 1; i < kHashes; ++i) odd[i] = (x = x * 0x9E3779B1 + 0x7F4A7C16) | 1;
  Hashes lowest[kVectors];
  for (Hashes& lanes : lowest) lanes = ~Hashes{};
  for (size_t p = 2; p < count; ++p) {
    constexpr uint64_t kOdd = 0xD6E8FEB86659FD93;
    const uint64_t pair = uint64_t{word_hashes[ids[p - 2]]} << 32 | word_hashes[ids[p - 1]];
    const auto hash = static_cast<uint32_t>((pair * kOdd ^ word_hashes[ids[p]]) * kOdd >> 32);
    for (size_t v = 0; v < kVectors; ++v) {
      lowest[v] = smaller(lowest[v], load<Hashes>(odd + v * kLanes) * hash);
    }
  }
  for (size_t v = 0; v < kVectors; ++v) store(least + v * kLanes, lowest[v]);
}

}  // namespace lexicon::LEXICON_ISA
