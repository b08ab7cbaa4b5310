#include "kernels/window_average.h"

#include <algorithm>

#include "parallel.h"
#include "simd/isa.h"

namespace lexicon {

void window_average(const float* v, std::span<const size_t> heights, Documents documents,
                    float bias, int threads, float* scores, float* logits) {
  const Loops& simd = loops();
  const size_t gap = std::ranges::max(heights) - 1, stream_size = documents.stream_size(gap);
  parallel_for(documents.size(), 64, threads, [&](size_t first, size_t last) {
    for (size_t i = first; i < last; ++i) {
      const size_t length = documents.length(i);
      float* its_scores = scores + documents.begin(i);
      std::fill_n(its_scores, length, bias);
      double logit = bias;
      for (size_t h = 0; h < heights.size(); ++h) {
        const float* its_v = v + h * stream_size + documents.stream_begin(i, gap);
        const size_t windows = length + heights[h] - 1;
        simd.add_window_means(its_v, length, heights[h], its_scores);
        if (windows) logit += simd.sum(its_v, windows) / static_cast<double>(windows);
      }
      logits[i] = static_cast<float>(logit);
    }
  });
}

}  // namespace lexicon
