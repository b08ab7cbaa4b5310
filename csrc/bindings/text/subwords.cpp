#include "bindings/embedding.h"
#include "unicode/unicode.h"
#include "words/character_ngrams.h"

namespace lexicon {
namespace {

HeldEmbedding checked_table(const py::object& words, const py::array& vectors,
                            const Scales& scales) {
  HeldEmbedding table(vectors, scales);
  require(table.embedding.words == words.cast<const WordTable&>().size(),
          "its vectors do not fit its subwords");
  return table;
}

BoundSubwords from_ngrams(const py::object& subwords, const py::array& vectors,
                          const Scales& scales, const py::object& vocabulary,
                          const py::array& word_vectors, const Scales& word_scales) {
  const HeldEmbedding table = checked_table(subwords, vectors, scales);
  const HeldEmbedding words = checked_table(vocabulary, word_vectors, word_scales);
  require(table.embedding.vector_size == words.embedding.vector_size,
          "its vectors do not fit its subwords");
  return {std::make_unique<NgramVectors>(subwords.cast<const WordTable&>(), table.embedding,
                                         vocabulary.cast<const WordTable&>(), words.embedding),
          py::make_tuple(subwords, vocabulary, table.held, words.held)};
}

Splitter make_splitter(std::string_view lines, const Array<float>& likelihoods) {
  const WordList subwords = WordList::of_lines(lines);
  require(has_shape(likelihoods, {subwords.size()}), "each subword needs a likelihood");
  return without_gil([&] { return Splitter(subwords, likelihoods.data()); });
}

BoundSubwords from_splits(const py::object& held_splitter, const py::array& vectors,
                          const Scales& scales, const Array<float>& weights) {
  const auto& splitter = held_splitter.cast<const Splitter&>();
  const HeldEmbedding table(vectors, scales);
  require(table.embedding.words == splitter.size(), "its vectors do not fit its subwords");
  require(has_shape(weights, {splitter.size()}), "each subword needs a weight");
  return {std::make_unique<SplitVectors>(splitter, table.embedding, weights.data()),
          py::make_tuple(held_splitter, table.held, weights)};
}

Array<float> vectors_of(const BoundSubwords& subwords, const WordTable& words) {
  const size_t size = subwords.vectors->vector_size();
  auto result = new_array<float>({words.size(), size});
  float* out = result.mutable_data();
  without_gil([&] {
    for (size_t i = 0; i < words.size(); ++i)
      subwords.vectors->write_vector(words[i].view(), out + i * size);
  });
  return result;
}

// All distinct runs, each word's runs as their numbers, and where each word's begin.
auto ngrams_of(const WordTable& words) {
  WordTable runs;
  std::vector<int32_t> numbers;
  std::vector<int64_t> offsets{0};
  for (size_t i = 0; i < words.size(); ++i) {
    for_each_ngram(words[i].view(), [&](PaddedWord run) { numbers.push_back(runs.add(run)); });
    offsets.push_back(static_cast<int64_t>(numbers.size()));
  }
  return std::tuple(std::move(runs), copied(numbers), copied(offsets));
}

// Each word's subwords as their numbers, and where each word's begin.
auto splits_of(const Splitter& splitter, const WordTable& words) {
  std::vector<int32_t> numbers;
  std::vector<int64_t> offsets{0};
  for (size_t i = 0; i < words.size(); ++i) {
    splitter.split(words[i].view(), numbers);
    offsets.push_back(static_cast<int64_t>(numbers.size()));
  }
  return std::pair(copied(numbers), copied(offsets));
}

// Whether each word's first character is a subword, and so of a script that the subwords spell.
Array<bool> can_spell(const Splitter& splitter, const WordTable& words) {
  auto result = new_array<bool>({words.size()});
  std::array<std::optional<bool>, 0x800>
      answers;  // An alphabet's few letters come again and again.
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i].view();
    const Character c = read_character(word.data(), word.data() + word.size());
    std::optional<bool> of_other;
    auto& answer = c.kind == Kind::letter && c.code < answers.size() ? answers[c.code] : of_other;
    if (!answer) answer = splitter.has_subword({word.data(), c.next});
    result.mutable_data()[i] = *answer;
  }
  return result;
}

}  // namespace

void bind_subwords(py::module_& module) {
  py::class_<BoundSubwords>(module, "SubwordVectors")
      .def_static("from_ngrams", &from_ngrams, "subwords"_a, "vectors"_a, "scales"_a,
                  "vocabulary"_a, "word_vectors"_a, "word_scales"_a)
      .def_static("from_splits", &from_splits, "splitter"_a, "vectors"_a, "scales"_a, "weights"_a)
      .def("of", &vectors_of, "words"_a);
  py::class_<Splitter>(module, "Splitter")
      .def(py::init(&make_splitter), "lines"_a, "likelihoods"_a)
      .def("split", &splits_of, "words"_a)
      .def("can_spell", &can_spell, "words"_a);
  module.def("ngrams_of", &ngrams_of, "words"_a);
}

}  // namespace lexicon
