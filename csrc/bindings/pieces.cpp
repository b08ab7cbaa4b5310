#include "bindings/embedding.h"
#include "text/runs_of_letters.h"
#include "text/unicode.h"

namespace lexicon {
namespace {

HeldEmbedding checked_table(const py::object& words, const py::array& vectors,
                            const Scales& scales) {
  HeldEmbedding table(vectors, scales);
  require(table.embedding.words == words.cast<const WordTable&>().size(),
          "its vectors do not fit its pieces");
  return table;
}

BoundPieces from_runs(const py::object& pieces, const py::array& vectors, const Scales& scales,
                      const py::object& vocabulary, const py::array& word_vectors,
                      const Scales& word_scales) {
  const HeldEmbedding table = checked_table(pieces, vectors, scales);
  const HeldEmbedding words = checked_table(vocabulary, word_vectors, word_scales);
  require(table.embedding.vector_size == words.embedding.vector_size,
          "its vectors do not fit its pieces");
  return {std::make_unique<RunVectors>(pieces.cast<const WordTable&>(), table.embedding,
                                       vocabulary.cast<const WordTable&>(), words.embedding),
          py::make_tuple(pieces, vocabulary, table.held, words.held)};
}

BoundPieces from_splits(const py::object& pieces, const py::array& vectors, const Scales& scales,
                        const Array<float>& likelihoods, const Array<float>& weights) {
  const HeldEmbedding table = checked_table(pieces, vectors, scales);
  require(has_shape(likelihoods, {table.embedding.words}) &&
              has_shape(weights, {table.embedding.words}),
          "each piece needs a likelihood and a weight");
  return {std::make_unique<SplitVectors>(pieces.cast<const WordTable&>(), table.embedding,
                                         likelihoods.data(), weights.data()),
          py::make_tuple(pieces, table.held, likelihoods, weights)};
}

Array<float> vectors_of(const BoundPieces& pieces, const WordTable& words) {
  const size_t size = pieces.vectors->vector_size();
  auto result = new_array<float>({words.size(), size});
  float* out = result.mutable_data();
  without_gil([&] {
    for (size_t i = 0; i < words.size(); ++i)
      pieces.vectors->write_vector(words[i].view(), out + i * size);
  });
  return result;
}

// All distinct runs, each word's runs as their numbers, and where each word's begin.
auto runs_of(const WordTable& words) {
  WordTable runs;
  std::vector<int32_t> numbers;
  std::vector<int64_t> offsets{0};
  for (size_t i = 0; i < words.size(); ++i) {
    for_each_run(words[i].view(), [&](PaddedWord run) { numbers.push_back(runs.add(run)); });
    offsets.push_back(static_cast<int64_t>(numbers.size()));
  }
  return std::tuple(std::move(runs), copied(numbers), copied(offsets));
}

// Each word's pieces as their numbers, and where each word's begin.
auto splits_of(const WordTable& words, const WordTable& pieces, const Array<float>& likelihoods) {
  require(has_shape(likelihoods, {pieces.size()}), "each piece needs a likelihood");
  std::vector<int32_t> numbers;
  std::vector<int64_t> offsets{0};
  const Splitter splitter(pieces, likelihoods.data());
  for (size_t i = 0; i < words.size(); ++i) {
    splitter.split(words[i].view(), numbers);
    offsets.push_back(static_cast<int64_t>(numbers.size()));
  }
  return std::pair(copied(numbers), copied(offsets));
}

// Whether each word's first character is a piece, and so of a script that the pieces spell.
Array<bool> start_with_pieces(const WordTable& words, const WordTable& pieces) {
  auto result = new_array<bool>({words.size()});
  std::string first;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i].view();
    first.assign(word.data(), read_character(word.data(), word.data() + word.size()).next);
    result.mutable_data()[i] = pieces.find(pad(first)) != WordTable::kMissing;
  }
  return result;
}

}  // namespace

void bind_pieces(py::module_& module) {
  py::class_<BoundPieces>(module, "PieceVectors")
      .def_static("from_runs", &from_runs, "pieces"_a, "vectors"_a, "scales"_a, "vocabulary"_a,
                  "word_vectors"_a, "word_scales"_a)
      .def_static("from_splits", &from_splits, "pieces"_a, "vectors"_a, "scales"_a, "likelihoods"_a,
                  "weights"_a)
      .def("of", &vectors_of, "words"_a);
  module.def("start_with_pieces", &start_with_pieces, "words"_a, "pieces"_a);
  module.def("runs_of", &runs_of, "words"_a);
  module.def("splits_of", &splits_of, "words"_a, "pieces"_a, "likelihoods"_a);
}

}  // namespace lexicon
