#pragma once

#include "simd/vectors.h"

// Each lane follows one channel down the document, so that no lane waits for a sort.
namespace lexicon::LEXICON_ISA {

// Integers that compare as the floats do.
inline Ints ordered_keys(Floats values) {
  const auto bits = Ints(values + 0.0f);  // The addition makes -0 equal to 0.
  return bits ^ ((bits >> 31) & INT32_MAX);
}

inline Ints kth_by_insertion(const int32_t* keys, size_t length, size_t k, int32_t* best) {
  for (size_t i = 0; i < k; ++i) store(best + i * kLanes, Ints{} + INT32_MIN);
  for (size_t t = 0; t < length; ++t) {
    auto key = load<Ints>(keys + t * kLanes);
    for (size_t i = 0; i < smaller(k, t + 1); ++i) {
      const auto held = load<Ints>(best + i * kLanes);
      store(best + i * kLanes, larger(held, key));
      key = smaller(held, key);
    }
  }
  return load<Ints>(best + (k - 1) * kLanes);
}

inline Ints count_above(const int32_t* keys, size_t length, Ints bound) {
  Ints count = {};
  for (size_t t = 0; t < length; ++t) {
    count = load<Ints>(keys + t * kLanes) > bound ? count + 1 : count;
  }
  return count;
}

// Linear in the length, whatever k. May stop at a bound with exactly k keys at or above it.
inline Ints kth_by_bisection(const int32_t* keys, size_t length, size_t k) {
  const Ints wanted = Ints{} + static_cast<int32_t>(k);
  Ints bound = Ints{} + INT32_MIN, settled = {};
  for (uint32_t bit = 1u << 31; bit && sum_lanes(settled + 1); bit >>= 1) {
    const Ints raised = bound ^ static_cast<int32_t>(bit);
    const Ints count = count_above(keys, length, raised - 1);
    bound = count >= wanted ? raised : bound;
    settled |= count == wanted;
  }
  return bound;
}

inline void k_max(const float* values, size_t length, size_t channels, size_t k, int32_t* scratch,
                  int32_t* positions) {
  constexpr size_t kLargestInsertedK = 24;
  if (k == 0) return;
  int32_t* keys = scratch;
  int32_t* chosen = scratch + length * kLanes;
  for (size_t first = 0; first < channels; first += kLanes) {
    for (size_t t = 0; t < length; ++t) {
      const size_t at = t * channels + first;
      const auto row = load_first<Floats>(values + at, length * channels - at);
      store(keys + t * kLanes, ordered_keys(row));
    }
    const bool few = k <= kLargestInsertedK;
    const Ints bound =
        few ? kth_by_insertion(keys, length, k, chosen) : kth_by_bisection(keys, length, k);
    Ints ties = static_cast<int32_t>(k) - count_above(keys, length, bound), taken = {};
    for (size_t t = 0; t < length; ++t) {
      const auto key = load<Ints>(keys + t * kLanes);
      const Ints tie = (key == bound) & (ties > 0);
      ties += tie;
      if (few) {
        taken -= (key > bound) | tie;
        store(keys + t * kLanes, taken);
      } else {
        // The next free place is written at every step, and kept by moving on from it.
        for (size_t lane = 0; lane < kLanes; ++lane) {
          chosen[taken[lane] * kLanes + lane] = static_cast<int32_t>(t);
        }
        taken -= (key > bound) | tie;
      }
    }
    for (size_t i = 0; i < k; ++i) {
      // The place of choice i is the number of steps at which at most i had been taken.
      const Ints place = few ? static_cast<int32_t>(length) -
                                   count_above(keys, length, Ints{} + static_cast<int32_t>(i))
                             : load<Ints>(chosen + i * kLanes);
      store_first(positions + i * channels + first, place, channels - first);
    }
  }
}

}  // namespace lexicon::LEXICON_ISA
