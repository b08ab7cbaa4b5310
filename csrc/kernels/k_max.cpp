#include "kernels/k_max.h"

#include <algorithm>
#include <vector>

#include "parallel.h"
#include "simd/isa.h"

namespace lexicon {

void k_max_positions(const float* values, size_t longest, size_t channels,
                     std::span<const int64_t> lengths, std::span<const int64_t> ks, size_t widest,
                     int threads, int32_t* positions) {
  constexpr size_t kValuesWorthAThread = 1 << 17;
  const size_t grain = kValuesWorthAThread / (longest * channels + 1) + 1;
  parallel_for(lengths.size(), grain, threads, [&](size_t first, size_t last) {
    std::vector<int32_t> scratch((longest + widest + 1) * kMostLanes);
    for (size_t i = first; i < last; ++i) {
      int32_t* chosen = positions + i * widest * channels;
      loops().k_max(values + i * longest * channels, lengths[i], channels, ks[i], scratch.data(),
                    chosen);
      std::fill(chosen + ks[i] * channels, chosen + widest * channels, 0);
    }
  });
}

}  // namespace lexicon
