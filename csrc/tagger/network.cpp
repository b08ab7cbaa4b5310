#include "tagger/network.h"

#include <algorithm>

#include "simd/isa.h"

namespace lexicon {

Dense::Dense(size_t its_outputs, size_t its_inputs, size_t its_taps, const int8_t* weights,
             const float* scales, const float* biases)
    : taps(its_taps),
      inputs(its_inputs),
      outputs(its_outputs),
      weights_(outputs * inputs * taps),
      scales_(scales, scales + outputs),
      biases_(biases, biases + outputs) {
  const size_t side_by_side = taps > 1 ? outputs : kDenseOutputs;
  for (size_t output = 0; output < outputs; ++output) {
    const size_t within = output % side_by_side, block = (output - within) * taps * inputs;
    for (size_t input = 0; input < inputs; ++input) {
      for (size_t tap = 0; tap < taps; ++tap) {
        const size_t group = input / 4 * taps + tap;
        weights_[block + 4 * (group * side_by_side + within) + input % 4] = *weights++;
      }
    }
  }
}

void Dense::apply(const uint8_t* activations, size_t count, float* out) const {
  const DenseLayer layer = {inputs, outputs, weights_.data(), scales_.data(), biases_.data()};
  loops().apply_dense(layer, activations, count, out);
}

void TaggerNetwork::run(const Tokens& tokens, float* out) const {
  constexpr size_t kAtOnce = 256, kAhead = 8;  // Tokens. Their states stay in the cache.
  const Loops& simd = loops();
  const Documents passages = tokens.passages;
  thread_local Table<float> states;
  thread_local Table<uint8_t> activations;
  for (size_t first = 0, last = 0; first < passages.size(); first = last) {
    const size_t begin = passages.begin(first);
    while (last < passages.size() && passages.begin(last) < begin + kAtOnce) ++last;
    const size_t count = passages.begin(last) - begin;
    states.resize(std::max(states.size(), (count + kDenseRows) * kTaggerWidth));
    activations.resize(states.size());
    for (size_t t = begin; t < begin + count; ++t) {
      const auto word = [&](size_t at) {
        return tokens.word_rows + tokens.words[at] * kTaggerWidth;
      };
      const float* coming = word(std::min(t + kAhead, passages.tokens() - 1));
      for (size_t i = 0; i < kTaggerWidth; i += 16) __builtin_prefetch(coming + i);
      simd.add_states(word(t), tokens.punctuation_rows + tokens.punctuation[t] * kTaggerWidth,
                      &states[(t - begin) * kTaggerWidth]);
    }
    for (size_t i = 0; i < convolutions.size(); ++i) {
      simd.to_seven_bits(states.data(), count * kTaggerWidth, activations.data());
      for (size_t passage = first; passage < last; ++passage) {
        const size_t at = (passages.begin(passage) - begin) * kTaggerWidth;
        simd.add_convolution(convolutions[i].convolution(dilations[i]), &activations[at],
                             passages.length(passage), &states[at]);
      }
    }
    simd.to_seven_bits(states.data(), count * kTaggerWidth, activations.data());
    heads.apply(activations.data(), count, out + begin * heads.outputs);
  }
}

}  // namespace lexicon
