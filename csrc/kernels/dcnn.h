#pragma once

#include <span>
#include <vector>

#include "kernels/documents.h"
#include "words/embedding.h"

namespace lexicon {

// Convolution and folding as one grouped convolution: a group is two adjacent rows of all maps.
struct DcnnLayer {
  size_t groups, inputs, outputs, width;  // Inputs and outputs of one group.
  const float* taps;                      // [group][output][input][width]
  const float* biases;                    // [group][output]
};

// The DCNN, with each word's relevance to the logit. docs/method.md derives the relevance.
class Dcnn {
 public:
  // What one layer made of a document. Channel c is output c / groups of group c % groups.
  struct Stage {
    size_t length, k;
    std::vector<int32_t> positions;  // [k][channel]
    std::vector<float> input, convolved, values, slopes, gradient;
  };
  struct Scratch {
    std::vector<Stage> stages;
    std::vector<int32_t> k_max;
    std::vector<float> input_gradient;
  };

  // `embedding` must outlive this object. `output` is [top group][top output][k_top].
  Dcnn(const float* embedding, size_t words, std::span<const DcnnLayer> layers, const float* output,
       size_t k_top);

  // The logit without its bias. Ids past the vocabulary are rows of `more`, or else zeros.
  float forward(std::span<const int32_t> ids, Embedding more, Scratch& scratch) const;

  // After `forward`. Leaves in each stage the gradient of its values.
  void backward(Scratch& scratch, float* relevance) const;

 private:
  struct Layer {
    explicit Layer(const DcnnLayer& source);
    size_t channels() const { return groups * outputs; }
    size_t input_channels() const { return groups * inputs; }

    size_t groups, inputs, outputs, width;
    std::vector<float> taps, reversed_taps, biases;
    std::vector<uint32_t> sources;  // For each input channel, its channel in the layer below.
  };

  void pool(const Layer& layer, Stage& stage, Scratch& scratch) const;

  const float* embedding_;
  size_t words_, k_top_;
  std::vector<Layer> layers_;
  std::vector<float> output_;
};

}  // namespace lexicon
