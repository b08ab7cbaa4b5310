#include "tally/tally.h"

#include "bindings/bindings.h"

namespace lexicon {
namespace {

void add(Tally& tally, const Batch& batch, const Array<float>& scores) {
  require(static_cast<size_t>(batch.known) == tally.known(), "the vocabularies must agree");
  require(has_shape(scores, {batch.terms.size()}), "there must be a score for each token");
  without_gil([&] { tally.add(batch, scores.data()); });
}

void merge(Tally& tally, const Tally& other) {
  require(&tally != &other && tally.known() == other.known(), "the vocabularies must agree");
  without_gil([&] { tally.merge(other); });
}

// The terms in at least `min_documents`, with their documents, occurrences, sums and squares.
auto common_terms(const Tally& tally, const WordTable& vocabulary, int64_t min_documents) {
  require(vocabulary.size() == tally.known(), "the vocabularies must agree");
  std::vector<std::string_view> terms;
  std::vector<double> rows;
  for (size_t i = 0; i < tally.sums().size(); ++i) {
    const TermSums& sums = tally.sums()[i];
    if (sums.documents < std::max<int64_t>(min_documents, 1)) continue;
    terms.push_back(
        (i < tally.known() ? vocabulary[i] : tally.unknown()[i - tally.known()]).view());
    rows.insert(rows.end(), {double(sums.documents), double(sums.occurrences),
                             double(sums.scores) / kScoreScale,
                             double(sums.squares) / (kScoreScale * kScoreScale)});
  }
  return std::pair(terms, Array<double>({terms.size(), size_t{4}}, rows.data()));
}

}  // namespace

void bind_tally(py::module_& module) {
  py::class_<Tally>(module, "Tally")
      .def(py::init<size_t>(), "known"_a)
      .def("add", &add, "batch"_a, "scores"_a)
      .def("merge", &merge, "other"_a)
      .def("common_terms", &common_terms, "vocabulary"_a, "min_documents"_a);
}

}  // namespace lexicon
