#pragma once

#include <span>

#include "kernels/documents.h"

namespace lexicon {

// From v[height][stream position], each token's CAM² score and each document's logit. Both include
// the output bias, so that zero is the model's own threshold for a word as for a document.
void window_average(const float* v, std::span<const size_t> heights, Documents documents,
                    float bias, int threads, float* scores, float* logits);

}  // namespace lexicon
