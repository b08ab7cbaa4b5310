#pragma once

#include "kernels/documents.h"

// CAM²'s averaged feature maps and their gradient, for training on a CPU. A batch repeats most of
// its words, so the filters are applied once to each distinct word: table[word][tap][filter].
namespace lexicon {

struct FeatureShape {
  size_t height, filters;
};

// Writes means[document][filter], and active[stream position][filter] for the gradient.
void mean_features(const float* table, const float* biases, FeatureShape shape,
                   const int32_t* words, Documents documents, int threads, float* means,
                   uint8_t* active);

// Adds to `table_gradient` and `bias_gradient`.
void mean_features_gradient(const float* means_gradient, const uint8_t* active, FeatureShape shape,
                            const int32_t* words, Documents documents, int threads,
                            float* table_gradient, float* bias_gradient);

}  // namespace lexicon
