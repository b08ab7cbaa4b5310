#include "tally/matcher.h"

#include "bindings/bindings.h"
#include "tally/negation.h"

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

// A dictionary's terms in some documents.
struct Matching {
  // Calls take(document, its matches).
  template <class Take>
  void run(Take take) const {
    py::gil_scoped_release released;
    std::vector<Match> matches;
    for (size_t i = 0; i < documents.size(); ++i) {
      matches.clear();
      uint8_t met = 0;
      matcher.match(words, punctuation, documents.begin(i), documents.begin(i + 1),
                    [&](int32_t term, size_t position, size_t length) {
                      matches.push_back({term, position, length, scores[term]});
                      met |= roles[term];
                    });
      if (met & kNegates) negate(matches, roles, punctuation);
      if (met & kUncounted) {
        std::erase_if(matches, [&](const Match& match) { return roles[match.term] & kUncounted; });
      }
      take(i, matches);
    }
  }

  const Matcher& matcher;
  Documents documents;
  const int32_t* words;
  const uint8_t* punctuation;
  const double* scores;
  const uint8_t* roles;
};

// Gives `result` the checked arguments.
template <auto result>
auto matched(const Matcher& matcher, const Array<int32_t>& words, const Array<uint8_t>& punctuation,
             const Array<int64_t>& offsets, const Array<double>& scores,
             const Array<uint8_t>& roles) {
  const Documents documents = checked_documents(offsets);
  require(has_shape(words, {documents.tokens()}) && has_shape(punctuation, {documents.tokens()}),
          "each token needs a word and a mark");
  require(has_shape(scores, {matcher.terms()}) && has_shape(roles, {matcher.terms()}),
          "each term needs a score and a role");
  return result(
      Matching{matcher, documents, words.data(), punctuation.data(), scores.data(), roles.data()});
}

auto find(const Matching& matching) {
  std::vector<int64_t> positions;
  std::vector<int32_t> terms, negators;
  std::vector<double> scores;
  matching.run([&](size_t, std::span<const Match> matches) {
    for (const Match& match : matches) {
      positions.push_back(static_cast<int64_t>(match.position));
      terms.push_back(match.term);
      scores.push_back(match.score);
      negators.push_back(match.negator);
    }
  });
  return std::tuple(copied(positions), copied(terms), copied(scores), copied(negators));
}

auto totals(const Matching& matching) {
  const size_t documents = matching.documents.size();
  auto sums = zeros<double>({documents}), sizes = zeros<double>({documents});
  auto counts = zeros<int64_t>({documents});
  matching.run([sum = sums.mutable_data(), size = sizes.mutable_data(),
                count = counts.mutable_data()](size_t i, std::span<const Match> matches) {
    for (const Match& match : matches) sum[i] += match.score, size[i] += std::abs(match.score);
    count[i] = static_cast<int64_t>(matches.size());
  });
  return std::tuple(sums, sizes, counts);
}

}  // namespace

void bind_matcher(py::module_& module) {
  py::class_<Matcher>(module, "Matcher")
      .def(py::init(&make_matcher), "word_count"_a, "words"_a, "offsets"_a)
      .def("__len__", &Matcher::terms)
      .def("find", &matched<find>, "words"_a, "punctuation"_a, "offsets"_a, "scores"_a, "roles"_a)
      .def("totals", &matched<totals>, "words"_a, "punctuation"_a, "offsets"_a, "scores"_a,
           "roles"_a);
}

}  // namespace lexicon
