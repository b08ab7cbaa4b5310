#include "kernels/dcnn.h"

#include <algorithm>
#include <numeric>

#include "simd/isa.h"

namespace lexicon {
namespace {

// The loops work on whole vectors, and so may touch a little past the end.
float* zeroed(std::vector<float>& buffer, size_t size) {
  buffer.assign(size + kMostLanes, 0.0f);
  return buffer.data();
}

}  // namespace

Dcnn::Layer::Layer(const DcnnLayer& source)
    : groups(source.groups), inputs(source.inputs), outputs(source.outputs), width(source.width) {
  zeroed(taps, channels() * inputs * width);
  reversed_taps = taps;
  biases.resize(channels());
  const float* tap = source.taps;
  for (size_t g = 0; g < groups; ++g) {
    for (size_t o = 0; o < outputs; ++o) {
      biases[o * groups + g] = source.biases[g * outputs + o];
      for (size_t i = 0; i < inputs; ++i) {
        for (size_t w = 0; w < width; ++w, ++tap) {
          taps[((o * width + w) * inputs + i) * groups + g] = *tap;
          reversed_taps[((i * width + width - 1 - w) * outputs + o) * groups + g] = *tap;
        }
      }
    }
  }
  const size_t maps = inputs / 2, rows = groups * 2;
  for (size_t i = 0; i < inputs; ++i) {
    for (size_t g = 0; g < groups; ++g) {
      sources.push_back(static_cast<uint32_t>(i % maps * rows + 2 * g + i / maps));
    }
  }
}

Dcnn::Dcnn(const float* embedding, size_t words, std::span<const DcnnLayer> layers,
           const float* output, size_t k_top)
    : embedding_(embedding), words_(words), k_top_(k_top), layers_(layers.begin(), layers.end()) {
  const Layer& top = layers_.back();
  output_.resize(k_top * top.channels());
  for (size_t g = 0; g < top.groups; ++g) {
    for (size_t o = 0; o < top.outputs; ++o) {
      for (size_t k = 0; k < k_top; ++k)
        output_[(k * top.outputs + o) * top.groups + g] = *output++;
    }
  }
}

void Dcnn::pool(const Layer& layer, Stage& stage, Scratch& scratch) const {
  const size_t channels = layer.channels(), wide = stage.length + layer.width - 1;
  stage.positions.resize(stage.k * channels);
  scratch.k_max.resize((wide + stage.k + 1) * kMostLanes);
  loops().k_max(stage.convolved.data(), wide, channels, stage.k, scratch.k_max.data(),
                stage.positions.data());
  float* values = zeroed(stage.values, stage.k * channels);
  for (size_t k = 0, i = 0; k < stage.k; ++k) {
    for (size_t c = 0; c < channels; ++c, ++i) {
      values[i] = stage.convolved[stage.positions[i] * channels + c] + layer.biases[c];
    }
  }
  loops().tanh_with_slopes(values, stage.k * channels, zeroed(stage.slopes, stage.k * channels));
}

float Dcnn::forward(std::span<const int32_t> ids, Embedding more, Scratch& scratch) const {
  const size_t depth = layers_.size();
  scratch.stages.resize(depth);
  for (size_t l = 0; l < depth; ++l) {
    const Layer& layer = layers_[l];
    Stage& stage = scratch.stages[l];
    stage.length = l ? scratch.stages[l - 1].k : ids.size();
    const size_t size = layer.input_channels(), wide = stage.length + layer.width - 1;
    const size_t dynamic_k = ((depth - 1 - l) * ids.size() + depth - 1) / depth;
    stage.k = std::min(std::max(k_top_, dynamic_k), wide);

    float* input = zeroed(stage.input, (wide + layer.width - 1) * size) + (layer.width - 1) * size;
    for (size_t t = 0; t < stage.length; ++t) {
      const size_t id = l ? 0 : static_cast<uint32_t>(ids[t]);
      if (id >= words_ + more.words) continue;
      const float* below = l             ? &scratch.stages[l - 1].values[t * size]
                           : id < words_ ? embedding_ + id * size
                                         : more.floats + (id - words_) * size;
      for (size_t c = 0; c < size; ++c) input[t * size + c] = below[layer.sources[c]];
    }
    stage.convolved.resize(wide * layer.channels());
    loops().convolve_groups(
        {layer.groups, layer.inputs, layer.outputs, layer.width, layer.taps.data()},
        stage.input.data(), wide, stage.convolved.data());
    pool(layer, stage, scratch);
  }
  const Stage& top = scratch.stages.back();
  return std::inner_product(output_.begin(), output_.begin() + top.k * layers_.back().channels(),
                            top.values.begin(), 0.0f);
}

void Dcnn::backward(Scratch& scratch, float* relevance) const {
  scratch.stages.back().gradient = output_;
  for (size_t l = layers_.size(); l-- > 0;) {
    const Layer& layer = layers_[l];
    Stage& stage = scratch.stages[l];
    const size_t channels = layer.channels(), size = layer.input_channels();
    float* spread = zeroed(stage.convolved, (stage.length + layer.width - 1) * channels);
    for (size_t k = 0, i = 0; k < stage.k; ++k) {
      for (size_t c = 0; c < channels; ++c, ++i) {
        spread[stage.positions[i] * channels + c] = stage.gradient[i] * stage.slopes[i];
      }
    }
    scratch.input_gradient.resize(stage.length * size);
    const float* gradient = scratch.input_gradient.data();
    loops().convolve_groups(
        {layer.groups, layer.outputs, layer.inputs, layer.width, layer.reversed_taps.data()},
        spread, stage.length, scratch.input_gradient.data());
    float* below = l ? zeroed(scratch.stages[l - 1].gradient, stage.length * size) : nullptr;
    for (size_t t = 0; t < stage.length; ++t, gradient += size) {
      if (below) {
        for (size_t c = 0; c < size; ++c) below[t * size + layer.sources[c]] = gradient[c];
      } else {
        const float* input = &stage.input[(t + layer.width - 1) * size];
        relevance[t] = std::inner_product(gradient, gradient + size, input, 0.0f);
      }
    }
  }
}

}  // namespace lexicon
