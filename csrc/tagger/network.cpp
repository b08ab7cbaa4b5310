#include "tagger/network.h"

#include <algorithm>

#include "simd/isa.h"

namespace lexicon {
namespace {

constexpr size_t kRowsInCache = 64;

void add_in_blocks(const Dense& dense, std::span<const uint8_t* const> rows, float* out) {
  const size_t count = rows.size() / dense.taps;
  for (size_t first = 0; first < count; first += kRowsInCache) {
    loops().add_dense(dense.layer(), &rows[first * dense.taps],
                      std::min(kRowsInCache, count - first), out + first * dense.outputs);
  }
}

}  // namespace

Dense::Dense(size_t its_outputs, size_t its_inputs, size_t its_taps, const int8_t* weights,
             const float* scales, const float* biases)
    : taps(its_taps),
      inputs(its_inputs),
      outputs(its_outputs),
      weights_(outputs * inputs * taps),
      scales_(scales, scales + outputs),
      biases_(biases, biases + outputs) {
  for (size_t output = 0; output < outputs; ++output) {
    const size_t within = output % kDenseOutputs, block = (output - within) * taps * inputs;
    for (size_t input = 0; input < inputs; ++input) {
      for (size_t tap = 0; tap < taps; ++tap) {
        const size_t group = (tap * inputs + input) / 4;
        weights_[block + 4 * (group * kDenseOutputs + within) + input % 4] = *weights++;
      }
    }
  }
}

void add_pointwise(const Dense& dense, const uint8_t* activations, size_t count, float* out) {
  std::vector<const uint8_t*> rows(in_dense_rows(count), activations);
  for (size_t i = 0; i < count; ++i) rows[i] += i * dense.inputs;
  add_in_blocks(dense, rows, out);
}

void TaggerNetwork::run(Documents passages, float* states, float* out) const {
  const size_t count = passages.tokens(), width = heads.inputs;
  std::vector<uint8_t> activations((count + 1) * width);
  const uint8_t* const nothing = &activations[count * width];
  std::vector<const uint8_t*> rows(3 * in_dense_rows(count), nothing);
  for (size_t i = 0; i < convolutions.size(); ++i) {
    loops().to_seven_bits(states, count * width, activations.data());
    const size_t step = dilations[i];
    for (size_t passage = 0; passage < passages.size(); ++passage) {
      const size_t begin = passages.begin(passage), end = passages.begin(passage + 1);
      for (size_t t = begin; t < end; ++t) {
        rows[3 * t] = t >= begin + step ? &activations[(t - step) * width] : nothing;
        rows[3 * t + 1] = &activations[t * width];
        rows[3 * t + 2] = t + step < end ? &activations[(t + step) * width] : nothing;
      }
    }
    add_in_blocks(convolutions[i], rows, states);
  }
  loops().to_seven_bits(states, count * width, activations.data());
  add_pointwise(heads, activations.data(), count, out);
}

}  // namespace lexicon
