#pragma once

#include <type_traits>

#include "simd/loops.h"
#include "simd/vectors.h"

namespace lexicon::LEXICON_ISA {

// A carried signal is 128 times its projection, so that a slow fade is still a whole number.
inline Shorts carried(Shorts state, const int8_t* signal, size_t filters) {
  constexpr int16_t kLeastFade = 128 * kProjectionScale / kScopeReach;
  const Shorts fade = widen(signal + filters);
  return larger(larger(widen(signal) * 128, state - fade * fade - kLeastFade), Shorts{});
}

// `Count` is a constant for the usual number of filters, which frees many registers.
template <class Count>
void scope_with(const int8_t* const* rows, Count filters, size_t count, float* polarities,
                float* opinions) {
  constexpr size_t kBlock = 384;
  constexpr std::ptrdiff_t kReach = kScopeReach, kSide = kScopedWindow / 2, kGroup = kLanes;
  for (size_t first = 0; first < count; first += kBlock, rows += kBlock) {
    const std::ptrdiff_t size = smaller(count - first, kBlock);
    const std::ptrdiff_t last = count - first + kReach - 1;
    Ints polarity_totals[kBlock / kGroup] = {}, opinion_totals[kBlock / kGroup] = {};
    Ints polarity[kGroup] = {}, opinion[kGroup] = {};
    Shorts backward[kBlock];
    for (size_t f = 0; f < filters; f += 2 * kLanes) {
      const auto carry = [&](Shorts state, std::ptrdiff_t t, size_t projection) {
        return carried(state, rows[t] + projection * filters + f, filters);
      };
      Shorts state = {};
      for (std::ptrdiff_t t = size + kReach; t-- > size;) state = carry(state, t, kBackward);
      for (std::ptrdiff_t t = size; t-- > 0;) backward[t] = state = carry(state, t, kBackward);
      state = Shorts{};
      for (std::ptrdiff_t t = -kReach; t < 0; ++t) state = carry(state, t, kOnward);
      for (std::ptrdiff_t group = 0; group < size; group += kGroup) {
        for (std::ptrdiff_t t = group; t < smaller(group + kGroup, size); ++t) {
          state = carry(state, t, kOnward);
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
          polarity[t - group] = multiply_pairs(features, widen(rows[t] + kPolarity * filters + f));
          opinion[t - group] = multiply_pairs(features, widen(rows[t] + kOpinion * filters + f));
        }
        polarity_totals[group / kGroup] += sum_lanes_of_each<kLanes>(polarity);
        opinion_totals[group / kGroup] += sum_lanes_of_each<kLanes>(opinion);
      }
    }
    for (std::ptrdiff_t t = 0; t < size; t += kGroup) {
      const auto write = [&](const Ints* totals, float* out) {
        store_first(out + first + t, __builtin_convertvector(totals[t / kGroup], Floats), size - t);
      };
      write(polarity_totals, polarities);
      write(opinion_totals, opinions);
    }
  }
}

inline void scope(const int8_t* const* rows, size_t filters, size_t count, float* polarities,
                  float* opinions) {
  constexpr std::integral_constant<size_t, 32> kUsual;
  if (filters == kUsual) return scope_with(rows, kUsual, count, polarities, opinions);
  scope_with(rows, filters, count, polarities, opinions);
}

}  // namespace lexicon::LEXICON_ISA
