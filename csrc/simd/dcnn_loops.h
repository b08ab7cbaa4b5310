#pragma once

#include "simd/loops.h"
#include "simd/vectors.h"

namespace lexicon::LEXICON_ISA {

// Each lane follows one group, and kSteps positions share each load of a weight.
template <size_t kSteps>
void convolve_steps(const GroupedFilters& filters, const float* input, float* output) {
  const size_t groups = filters.groups, terms = filters.width * filters.inputs;
  for (size_t o = 0; o < filters.outputs; ++o) {
    for (size_t first = 0; first < groups; first += kLanes) {
      // The last lanes step back over finished ones, unless there are too few groups for that.
      const size_t g = groups < kLanes ? 0 : smaller(first, groups - kLanes);
      Floats sums[kSteps] = {};
      for (size_t n = 0; n < terms; ++n) {
        const auto weight = load<Floats>(filters.weights + (o * terms + n) * groups + g);
        for (size_t t = 0; t < kSteps; ++t) {
          sums[t] += weight * load<Floats>(input + (t * filters.inputs + n) * groups + g);
        }
      }
      for (size_t t = 0; t < kSteps; ++t) {
        store_first(output + (t * filters.outputs + o) * groups + g, sums[t], groups);
      }
    }
  }
}

inline void convolve_groups(const GroupedFilters& filters, const float* input, size_t count,
                            float* output) {
  const size_t in = filters.inputs * filters.groups, out = filters.outputs * filters.groups;
  size_t t = 0;
  for (; t + 6 <= count; t += 6) convolve_steps<6>(filters, input + t * in, output + t * out);
  for (; t + 2 <= count; t += 2) convolve_steps<2>(filters, input + t * in, output + t * out);
  for (; t < count; ++t) convolve_steps<1>(filters, input + t * in, output + t * out);
}

// By Lambert's continued fraction, tanh(x) / x = 1 / (1 + x² / (3 + x² / (5 + ...))).
inline void tanh_with_slopes(float* values, size_t count, float* slopes) {
  constexpr int kDepth = 14;
  const Floats saturated = Floats{} + 9, tiny = Floats{} + 1e-10f;
  for (size_t i = 0; i < count; i += kLanes) {
    const auto x = load<Floats>(values + i);
    const Floats size = larger(larger(x, -x), tiny), capped = smaller(size, saturated);
    Floats upper = Floats{} + (2 * kDepth + 1), lower = Floats{} + 1;
    for (int level = kDepth - 1; level >= 0; --level) {
      const Floats next = static_cast<float>(2 * level + 1) * upper + capped * capped * lower;
      lower = upper;
      upper = next;
    }
    const Floats slope = lower / upper * (capped / size);
    store(slopes + i, slope);
    store(values + i, slope * x);
  }
}

}  // namespace lexicon::LEXICON_ISA
