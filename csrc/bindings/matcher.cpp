#include "text/matcher.h"

#include "bindings/bindings.h"

namespace lexicon {
namespace {

Matcher make_matcher(size_t word_count, const Array<int32_t>& words,
                     const Array<int64_t>& offsets) {
  const Documents terms = checked_documents(offsets);
  require(has_shape(words, {terms.tokens()}) && all_below(words, word_count),
          "terms must be made of the words");
  Matcher matcher(word_count);
  for (size_t i = 0; i < terms.size(); ++i) {
    require(terms.length(i) > 0, "each term needs a word");
    matcher.add(view(words).subspan(terms.begin(i), terms.length(i)));
  }
  return matcher;
}

// Calls found(document, term, position).
template <class Found>
void match_all(const Matcher& matcher, const Array<int32_t>& words,
               const Array<uint8_t>& starts_clause, Documents documents, Found found) {
  require(has_shape(words, {documents.tokens()}) && has_shape(starts_clause, {documents.tokens()}),
          "each token needs a word and a clause flag");
  py::gil_scoped_release released;
  for (size_t i = 0; i < documents.size(); ++i) {
    matcher.match(words.data(), starts_clause.data(), documents.begin(i), documents.begin(i + 1),
                  [&](int32_t term, size_t position, size_t) { found(i, term, position); });
  }
}

Array<int32_t> find(const Matcher& matcher, const Array<int32_t>& words,
                    const Array<uint8_t>& starts_clause, const Array<int64_t>& offsets) {
  auto terms = new_array<int32_t>({static_cast<size_t>(words.size())});
  int32_t* term_at = terms.mutable_data();
  std::fill_n(term_at, terms.size(), -1);
  match_all(matcher, words, starts_clause, checked_documents(offsets),
            [=](size_t, int32_t term, size_t position) { term_at[position] = term; });
  return terms;
}

auto totals(const Matcher& matcher, const Array<int32_t>& words,
            const Array<uint8_t>& starts_clause, const Array<int64_t>& offsets,
            const Array<double>& scores) {
  require(has_shape(scores, {matcher.terms()}), "each term needs a score");
  const Documents documents = checked_documents(offsets);
  auto sums = zeros<double>({documents.size()});
  auto matches = zeros<int64_t>({documents.size()});
  match_all(matcher, words, starts_clause, documents,
            [sum = sums.mutable_data(), count = matches.mutable_data(), score = scores.data()](
                size_t document, int32_t term, size_t) {
              sum[document] += score[term];
              ++count[document];
            });
  return std::pair(sums, matches);
}

}  // namespace

void bind_matcher(py::module_& module) {
  py::class_<Matcher>(module, "Matcher")
      .def(py::init(&make_matcher), "word_count"_a, "words"_a, "offsets"_a)
      .def("__len__", &Matcher::terms)
      .def("find", &find, "words"_a, "starts_clause"_a, "offsets"_a)
      .def("totals", &totals, "words"_a, "starts_clause"_a, "offsets"_a, "scores"_a);
}

}  // namespace lexicon
