#include <cmath>

#include "bindings/bindings.h"
#include "simd/isa.h"
#include "tagger/decoding.h"
#include "tagger/network.h"

namespace lexicon {
namespace {

constexpr int kKindSteps = 16;  // Of a logit, so that sums of them are exact.

Dense make_dense(const Array<int8_t>& weights, const Array<float>& scales,
                 const Array<float>& biases) {
  require(weights.ndim() == 3 && weights.size() > 0, "its weights are no layer");
  const size_t outputs = weights.shape(0), inputs = weights.shape(1);
  require(outputs % kDenseOutputs == 0 && inputs % 4 == 0 && has_shape(scales, {outputs}) &&
              has_shape(biases, {outputs}),
          "its layer has a size that the kernel does not take");
  return {outputs,        inputs,        static_cast<size_t>(weights.shape(2)),
          weights.data(), scales.data(), biases.data()};
}

py::object first_rows(const Array<float>& table, size_t count) {
  return table[py::slice(0, static_cast<py::ssize_t>(count), 1)];
}

// Through two layers of one tap.
py::object project_words(const Dense& first, const Dense& second, const Array<uint8_t>& features) {
  const size_t count = features.size() / first.inputs;
  require(first.taps == 1 && second.taps == 1 && second.inputs == first.outputs &&
              has_shape(features, {count, first.inputs}) && all_below(features, 128),
          "the features do not fit its layers");
  auto vectors = new_array<float>({count + kDenseRows, second.outputs});
  without_gil([&, out = vectors.mutable_data()] {
    constexpr size_t kWords = 8 * kDenseRows;
    Table<float> hidden(kWords * first.outputs);
    Table<uint8_t> inputs(kWords * first.inputs), activations(hidden.size());
    for (size_t done = 0; done < count; done += kWords) {
      const size_t size = std::min(kWords, count - done);
      std::copy_n(features.data() + done * first.inputs, size * first.inputs, inputs.data());
      first.apply(inputs.data(), size, hidden.data());
      loops().to_seven_bits(hidden.data(), hidden.size(), activations.data());
      second.apply(activations.data(), size, out + done * second.outputs);
    }
  });
  return first_rows(vectors, count);
}

TaggerNetwork make_network(std::vector<Dense> convolutions, std::vector<size_t> dilations,
                           Dense heads) {
  const auto fits = [&](const Dense& each) {
    return each.taps == 3 && each.inputs == kTaggerWidth && each.outputs == kTaggerWidth;
  };
  require(!convolutions.empty() && convolutions.size() == dilations.size() && heads.taps == 1 &&
              heads.inputs == kTaggerWidth && std::ranges::all_of(convolutions, fits) &&
              std::ranges::min(dilations) > 0 && std::ranges::max(dilations) < kMostDilation,
          "its layers do not fit each other");
  return {std::move(convolutions), std::move(dilations), std::move(heads)};
}

py::object run(const TaggerNetwork& network, const Array<float>& vectors,
               const Array<int32_t>& words, const Array<float>& surroundings,
               const Array<uint8_t>& punctuation, const Array<int64_t>& offsets) {
  const Documents passages = checked_words(words, offsets, vectors.size() / kTaggerWidth);
  const size_t count = passages.tokens();
  require(
      has_shape(punctuation, {count}) && all_below(punctuation, surroundings.size() / kTaggerWidth),
      "each token needs its punctuation");
  auto heads = new_array<float>({count + kDenseRows, network.heads.outputs});
  without_gil([&, out = heads.mutable_data()] {
    network.run({passages, words.data(), vectors.data(), punctuation.data(), surroundings.data()},
                out);
  });
  return first_rows(heads, count);
}

auto decode_opinions(const Array<float>& heads, const Array<uint8_t>& punctuation,
                     const Array<bool>& starts_item, const Array<int64_t>& offsets,
                     const Array<float>& distances, std::array<float, 4> least) {
  const Documents passages = checked_documents(offsets);
  const size_t count = passages.tokens(), width = heads.ndim() == 2 ? heads.shape(1) : 0;
  require(width >= kHeads && has_shape(heads, {count, width}) && has_shape(punctuation, {count}) &&
              has_shape(starts_item, {count}) && has_shape(distances, {2 * kLinkReach + 1}),
          "each token needs its heads and its punctuation");
  const std::vector<Opinion> found = without_gil([&] {
    return decode(passages, punctuation.data(), starts_item.data(), heads.data(), width,
                  distances.data(), {least[0], least[1], least[2], least[3]});
  });
  auto spans = new_array<int32_t>({found.size(), 4});
  auto figures = new_array<float>({found.size(), 3});
  int32_t* span = spans.mutable_data();
  float* figure = figures.mutable_data();
  for (const Opinion& each : found) {
    for (const int32_t at : {each.start, each.end, each.target_start, each.target_end})
      *span++ = at;
    for (const float value : {each.certainty, each.side, each.neutrality}) *figure++ = value;
  }
  auto kinds = new_array<int16_t>({count, kHeads - kKinds});
  int16_t* kind = kinds.mutable_data();
  for (size_t t = 0; t < count; ++t) {
    for (size_t k = kKinds; k < kHeads; ++k) {
      const float steps = std::clamp(kKindSteps * heads.data()[t * width + k], -3e4f, 3e4f);
      *kind++ = static_cast<int16_t>(steps + std::copysign(0.5f, steps));
    }
  }
  return std::tuple(spans, figures, kinds);
}

}  // namespace

void bind_tagger(py::module_& module) {
  module.attr("LINK_REACH") = kLinkReach;
  module.attr("KIND_STEPS") = kKindSteps;
  module.attr("LINK_RANK") = kLinkRank;
  py::class_<Dense>(module, "Dense")
      .def(py::init(&make_dense), "weights"_a, "scales"_a, "biases"_a);
  py::class_<TaggerNetwork>(module, "TaggerNetwork")
      .def(py::init(&make_network), "convolutions"_a, "dilations"_a, "heads"_a)
      .def("run", &run, "vectors"_a, "words"_a, "surroundings"_a, "punctuation"_a, "offsets"_a);
  module.def("project_words", &project_words, "first"_a, "second"_a, "features"_a);
  module.def("decode_opinions", &decode_opinions, "heads"_a, "punctuation"_a, "starts_item"_a,
             "offsets"_a, "distances"_a, "thresholds"_a);
}

}  // namespace lexicon
