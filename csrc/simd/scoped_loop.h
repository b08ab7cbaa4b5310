#pragma once

#include "simd/loops.h"
#include "simd/vectors.h"

namespace lexicon::LEXICON_ISA {

// A carried signal is 128 times its projection, so that a slow fade is still a whole number.
inline Shorts carried(Shorts state, const int8_t* signal, size_t filters) {
  constexpr int16_t kLeastFade = 128 * kProjectionScale / kScopeReach;
  const Shorts fade = widen(signal + filters);
  return larger(larger(widen(signal) * 128, state - fade * fade - kLeastFade), Shorts{});
}

inline void scope(const int8_t* const* rows, size_t filters, size_t count, float* polarities,
                  float* opinions) {
  constexpr size_t kBlock = 384;
  constexpr std::ptrdiff_t kReach = kScopeReach, kSide = kScopedWindow / 2;
  for (size_t first = 0; first < count; first += kBlock, rows += kBlock) {
    const std::ptrdiff_t size = smaller(count - first, kBlock);
    const std::ptrdiff_t last = count - first + kReach - 1;
    Ints polarity[kBlock], opinion[kBlock];
    Shorts backward[kBlock];
    const size_t used = (size + kLanes - 1) / kLanes * kLanes;
    for (size_t t = 0; t < used; ++t) polarity[t] = opinion[t] = Ints{};
    for (size_t f = 0; f < filters; f += 2 * kLanes) {
      Shorts state = {};
      for (std::ptrdiff_t t = size + kReach; t-- > 0;) {
        state = carried(state, rows[t] + kBackward * filters + f, filters);
        if (t < size) backward[t] = state;
      }
      state = Shorts{};
      for (std::ptrdiff_t t = -kReach; t < size; ++t) {
        const int8_t* row = rows[t] + f;
        state = carried(state, row + kOnward * filters, filters);
        if (t < 0) continue;
        // The next block's rows are fetched while this one is worked on.
        const int8_t* coming = rows[smaller(t + size + kReach, last)] + kScopedProjections * f;
        for (size_t line = 0; line < kScopedProjections * 2 * kLanes + 32; line += 64) {
          __builtin_prefetch(coming + line, 0, 2);
        }
        Shorts taps = {};
        for (size_t tap = 0; tap < kScopedWindow; ++tap) {
          taps += widen(rows[t - kSide + static_cast<std::ptrdiff_t>(tap)] + tap * filters + f);
        }
        static_assert(128 == kFeatureSteps << 3);
        const Shorts features =
            larger(taps * int16_t{kFeatureSteps} + ((state + backward[t]) >> 3), Shorts{});
        polarity[t] += multiply_pairs(features, widen(row + kPolarity * filters));
        opinion[t] += multiply_pairs(features, widen(row + kOpinion * filters));
      }
    }
    for (std::ptrdiff_t t = 0; t < size; t += kLanes) {
      const auto write = [&](const Ints* sums, float* out) {
        const auto totals = __builtin_convertvector(sum_lanes_of_each<kLanes>(sums + t), Floats);
        store_first(out + first + t, totals, size - t);
      };
      write(polarity, polarities);
      write(opinion, opinions);
    }
  }
}

}  // namespace lexicon::LEXICON_ISA
