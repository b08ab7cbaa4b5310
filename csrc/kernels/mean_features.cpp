#include "kernels/mean_features.h"

#include <algorithm>
#include <vector>

#include "parallel.h"
#include "simd/isa.h"

namespace lexicon {

void mean_features(const float* table, const float* biases, FeatureShape shape,
                   const int32_t* words, Documents documents, int threads, float* means,
                   uint8_t* active) {
  const size_t height = shape.height, filters = shape.filters;
  const Loops& simd = loops();
  parallel_for(documents.size(), 8, threads, [&](size_t first, size_t last) {
    std::vector<const float*> rows;
    for (size_t i = first; i < last; ++i) {
      const size_t length = documents.length(i), windows = length + height - 1;
      const int32_t* its_words = words + documents.begin(i);
      float* sums = means + i * filters;
      std::fill_n(sums, filters, 0.0f);
      for (size_t t = 0; t < windows; ++t) {
        rows.assign(1, biases);
        for (size_t p = t + 1 - std::min(t + 1, height); p < std::min(t + 1, length); ++p) {
          rows.push_back(table + (its_words[p] * height + p + height - 1 - t) * filters);
        }
        simd.add_rectified(rows.data(), rows.size(), filters, sums,
                           active + (documents.stream_begin(i, height - 1) + t) * filters);
      }
      for (size_t f = 0; f < filters; ++f) sums[f] /= std::max<float>(windows, 1);
    }
  });
}

void mean_features_gradient(const float* means_gradient, const uint8_t* active, FeatureShape shape,
                            const int32_t* words, Documents documents, int threads,
                            float* table_gradient, float* bias_gradient) {
  const size_t height = shape.height, filters = shape.filters;
  const Loops& simd = loops();
  // Threads take whole taps, and the bias as one more, so that no two add to the same number.
  parallel_for(height + 1, 1, threads, [&](size_t first, size_t last) {
    for (size_t i = 0; i < documents.size(); ++i) {
      const size_t length = documents.length(i), windows = length + height - 1;
      const uint8_t* its_active = active + documents.stream_begin(i, height - 1) * filters;
      const auto add_window = [&](size_t t, float* gradient) {
        simd.add_where(means_gradient + i * filters, 1.0f / windows, its_active + t * filters,
                       filters, gradient);
      };
      for (size_t p = 0; p < length; ++p) {
        float* row = table_gradient + words[documents.begin(i) + p] * height * filters;
        for (size_t tap = first; tap < std::min(last, height); ++tap) {
          add_window(p + height - 1 - tap, row + tap * filters);
        }
      }
      for (size_t t = 0; last > height && t < windows; ++t) add_window(t, bias_gradient);
    }
  });
}

}  // namespace lexicon
