#pragma once

#include <type_traits>

#include "simd/loops.h"
#include "simd/vectors.h"

namespace lexicon::LEXICON_ISA {

// A carried signal is 128 times its projection, so that a slow fade is still a whole number.
// Each place waits for the last, so only two steps depend on `state`.
inline Shorts carried(Shorts state, const int8_t* signal, size_t filters) {
  constexpr int16_t kLeastFade = 128 * kProjectionScale / kScopeReach;
  const Shorts fade = widen(signal + filters);
  return larger(widen(signal) * 128, difference_or_zero(state, fade * fade + kLeastFade));
}

// `Count` is a constant for the usual number of filters, which frees many registers.
template <class Count>
void scope_with(const int8_t* const* rows, Count filters, size_t count, float* polarities,
                float* opinions) {
  constexpr size_t kBlock = 320;
  constexpr std::ptrdiff_t kReach = kScopeReach, kSide = kScopedWindow / 2, kGroup = kLanes;
  Shorts onward[kMostScopedFilters / (2 * kLanes)] = {};
  for (size_t first = 0; first < count; first += kBlock, rows += kBlock) {
    const std::ptrdiff_t size = smaller(count - first, kBlock);
    Ints polarity_totals[kBlock / kGroup], opinion_totals[kBlock / kGroup];
    Shorts backward[kBlock];
    for (size_t f = 0; f < filters; f += 2 * kLanes) {
      const auto carry = [&](Shorts state, std::ptrdiff_t t, size_t projection) {
        return carried(state, rows[t] + projection * filters + f, filters);
      };
      // Each half of the block has a chain of its own, so that neither waits.
      const std::ptrdiff_t half = (size + 1) / 2, second = size - half;
      Shorts state = {}, later = {};
      for (std::ptrdiff_t t = half + kReach; t-- > half;) {
        state = carry(state, t, kBackward), later = carry(later, second + t, kBackward);
      }
      for (std::ptrdiff_t t = half; t-- > 0;) {
        backward[t] = state = carry(state, t, kBackward);
        backward[second + t] = later = carry(later, second + t, kBackward);
      }
      for (std::ptrdiff_t t = size; t % kGroup; ++t) backward[t] = Shorts{};
      state = onward[f / (2 * kLanes)];
      for (std::ptrdiff_t t = first ? 0 : -kReach; t < 0; ++t) state = carry(state, t, kOnward);
      // The next block's rows are fetched while this one is worked on.
      const int8_t* const* coming = rows + (count - first >= 2 * kBlock ? kBlock + kReach : 0);
      for (std::ptrdiff_t group = 0; group < size; group += kGroup) {
        Ints polarity[kGroup], opinion[kGroup];
#pragma GCC unroll 16
        for (std::ptrdiff_t i = 0; i < kGroup; ++i) {
          const std::ptrdiff_t t = group + i;
          state = carry(state, t, kOnward);
          for (size_t line = 0; line < kScopedProjections * 2 * kLanes + 32; line += 64) {
            __builtin_prefetch(coming[t] + kScopedProjections * f + line, 0, 2);
          }
          Shorts taps = {};
          for (size_t tap = 0; tap < kScopedWindow; ++tap) {
            taps += widen(rows[t - kSide + static_cast<std::ptrdiff_t>(tap)] + tap * filters + f);
          }
          static_assert(128 == kFeatureSteps << 3);
          const Shorts features =
              larger(taps * int16_t{kFeatureSteps} + ((state + backward[t]) >> 3), Shorts{});
          polarity[i] = multiply_pairs(features, widen(rows[t] + kPolarity * filters + f));
          opinion[i] = multiply_pairs(features, widen(rows[t] + kOpinion * filters + f));
        }
        const auto add = [&](Ints* totals, const Ints* products) {
          totals[group / kGroup] =
              sum_lanes_of_each<kLanes>(products) + (f ? totals[group / kGroup] : Ints{});
        };
        add(polarity_totals, polarity);
        add(opinion_totals, opinion);
      }
      onward[f / (2 * kLanes)] = state;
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
