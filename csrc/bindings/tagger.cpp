#include "bindings/bindings.h"
#include "simd/isa.h"
#include "tagger/decoding.h"
#include "tagger/network.h"

namespace lexicon {
namespace {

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

// Through two layers of one tap.
py::object project_words(const Dense& first, const Dense& second, const Array<uint8_t>& features) {
  const size_t count = features.size() / first.inputs, rows = in_dense_rows(count);
  require(first.taps == 1 && second.taps == 1 && second.inputs == first.outputs &&
              has_shape(features, {count, first.inputs}) && all_below(features, 128),
          "the features do not fit its layers");
  auto vectors = zeros<float>({rows, second.outputs});
  float* out = vectors.mutable_data();
  without_gil([&] {
    constexpr size_t kWords = 256;
    std::vector<float> hidden;
    std::vector<uint8_t> activations(kWords * first.outputs);
    for (size_t done = 0; done < count; done += kWords) {
      const size_t size = std::min(kWords, count - done);
      hidden.assign(activations.size(), 0);
      add_pointwise(first, features.data() + done * first.inputs, size, hidden.data());
      loops().to_seven_bits(hidden.data(), hidden.size(), activations.data());
      add_pointwise(second, activations.data(), size, out + done * second.outputs);
    }
  });
  return vectors[py::slice(0, static_cast<py::ssize_t>(count), 1)];
}

TaggerNetwork make_network(std::vector<Dense> convolutions, std::vector<size_t> dilations,
                           Dense heads) {
  const auto fits = [&](const Dense& each) {
    return each.taps == 3 && each.inputs == heads.inputs && each.outputs == heads.inputs;
  };
  require(!convolutions.empty() && convolutions.size() == dilations.size() && heads.taps == 1 &&
              std::ranges::all_of(convolutions, fits) && std::ranges::max(dilations) < 1024,
          "its layers do not fit each other");
  return {std::move(convolutions), std::move(dilations), std::move(heads)};
}

// A token's vector is its word's, and that of the punctuation around it.
py::object run(const TaggerNetwork& network, const Array<float>& vectors,
               const Array<int32_t>& words, const Array<float>& surroundings,
               const Array<uint8_t>& punctuation, const Array<int64_t>& offsets) {
  const size_t width = network.heads.inputs, outputs = network.heads.outputs;
  const Documents passages = checked_words(words, offsets, vectors.size() / width);
  const size_t count = passages.tokens();
  require(has_shape(punctuation, {count}) && all_below(punctuation, surroundings.size() / width),
          "each token needs its punctuation");
  auto heads = zeros<float>({in_dense_rows(count), outputs});
  float* out = heads.mutable_data();
  without_gil([&] {
    std::vector<float> states(in_dense_rows(count) * width);
    for (size_t t = 0; t < count; ++t) {
      const float* word = vectors.data() + words.data()[t] * width;
      const float* around = surroundings.data() + punctuation.data()[t] * width;
      std::transform(word, word + width, around, &states[t * width], std::plus());
    }
    network.run(passages, states.data(), out);
  });
  return heads[py::slice(0, static_cast<py::ssize_t>(count), 1)];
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
  return std::pair(spans, figures);
}

}  // namespace

void bind_tagger(py::module_& module) {
  module.attr("LINK_REACH") = kLinkReach;
  module.attr("KIND_HEAD") = size_t{kKinds};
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
