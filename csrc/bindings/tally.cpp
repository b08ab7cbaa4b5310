#include <pybind11/stl/filesystem.h>

#include <numeric>

#include "bindings/bindings.h"
#include "simd/isa.h"
#include "tally/matcher.h"
#include "tally/phrases.h"
#include "tally/runs.h"
#include "tally/spilling_tally.h"

namespace lexicon {
namespace {

constexpr size_t kSums = std::tuple_size_v<TermSums::Numbers>;

struct HeldTokens {
  HeldTokens(const Array<int32_t>& its_words, const Array<uint8_t>& punctuation,
             const Array<int16_t>& scores, const Array<int64_t>& offsets,
             const Array<int32_t>& evidence)
      : words(its_words),
        arrays(py::make_tuple(punctuation, scores, offsets, evidence)),
        tokens{checked_documents(offsets), words.data(), punctuation.data(), scores.data(),
               reinterpret_cast<const Evidence*>(evidence.data())} {
    const size_t count = tokens.documents.tokens();
    require(
        has_shape(words, {count}) && has_shape(punctuation, {count}) && has_shape(scores, {count}),
        "each token needs a word, a mark and a score");
    require(has_shape(evidence, {tokens.documents.size(), Evidence().size()}),
            "evidence must be [documents, 4]");
  }

  Array<int32_t> words;
  py::tuple arrays;
  ScoredTokens tokens;
};

Array<int16_t> to_fixed(const Array<float>& scores) {
  auto fixed = new_array<int16_t>({static_cast<size_t>(scores.size())});
  without_gil(
      [&] { loops().to_fixed(scores.data(), scores.size(), kScoreScale, fixed.mutable_data()); });
  return fixed;
}

// As numbers[words] in NumPy, which would first copy the words to 64 bits.
Array<int32_t> renumbered(const Array<int32_t>& words, const Array<int32_t>& numbers) {
  auto result = new_array<int32_t>({static_cast<size_t>(words.size())});
  without_gil([&] {
    require(all_below(words, numbers.size()), "each word needs a number");
    std::ranges::transform(view(words), result.mutable_data(),
                           [of = numbers.data()](int32_t word) { return of[word]; });
  });
  return result;
}

template <class Rows>
Array<int64_t> as_matrix(const Rows& sums) {
  auto matrix = new_array<int64_t>({sums.size(), kSums});
  int64_t* next = matrix.mutable_data();
  for (size_t i = 0; i < sums.size(); ++i) next = std::ranges::copy(sums[i].numbers(), next).out;
  return matrix;
}

// With `keeps`, it returns the terms found, and each document's offset among them.
auto add_terms(TermTally& tally, const HeldTokens& held, const Matcher& matcher, bool keeps) {
  require(matcher.terms() == tally.size(), "the tally must have the matcher's terms");
  const ScoredTokens& tokens = held.tokens;
  auto found = new_array<int32_t>({keeps * tokens.documents.tokens() + 1});
  auto offsets = zeros<int64_t>({tokens.documents.size() + 1});
  size_t count = 0;
  without_gil([&, terms = found.mutable_data(), ends = offsets.mutable_data() + 1] {
    for (size_t i = 0; i < tokens.documents.size(); ++i) {
      matcher.match(tokens.words, tokens.punctuation, tokens.documents.begin(i),
                    tokens.documents.begin(i + 1), [&](int32_t term, size_t p, size_t length) {
                      terms[count] = term;
                      count += keeps;
                      const int16_t* scores = tokens.scores + p;
                      tally.see(term,
                                std::accumulate(scores + 1, scores + length, int64_t{*scores}));
                    });
      tally.end_document(tokens.evidence[i]);
      ends[i] = static_cast<int64_t>(count);
    }
  });
  return py::make_tuple(found[py::slice(0, static_cast<py::ssize_t>(count), 1)], offsets);
}

Edges checked_edges(const Array<uint8_t>& edges) {
  require(edges.size() > 0 && edges.size() <= kPhraseWords && view(edges).back() == 0,
          "the edges must end in those of no word");
  return view(edges);
}

void add_words(SpillingTally& tally, const HeldTokens& held, const WordTable& vocabulary,
               const WordTable& unknown) {
  require(all_below(held.words, vocabulary.size() + unknown.size()), "words must be in a table");
  tally.add_words(held.tokens, vocabulary, unknown);
}

void add_phrases(SpillingTally& tally, const HeldTokens& held, size_t longest,
                 const Array<uint8_t>& edges, const Array<uint64_t>& common) {
  require(common.size() > 0 && common.size() <= UINT32_MAX, "there must be 1 to 2^32 rows");
  tally.add_phrases(held.tokens, checked_edges(edges), longest, view(common));
}

Array<uint8_t> new_sketch(size_t size) {
  auto* counters = static_cast<uint8_t*>(allocate_table(size));
  const py::capsule owner(counters, free_table);
  std::fill_n(counters, size, 0);
  return Array<uint8_t>(static_cast<py::ssize_t>(size), counters, owner);
}

void sketch(const HeldTokens& held, size_t longest, const Array<uint8_t>& edges,
            Array<uint8_t>& counters) {
  const size_t rows = counters.size() / kSketchRow;
  require(rows > 0 && rows <= UINT32_MAX, "there must be 1 to 2^32 rows");
  sketch_phrases(held.tokens, checked_edges(edges), longest,
                 std::span(counters.mutable_data(), counters.size()));
}

auto read_run(const std::filesystem::path& run, const std::string& after_each_key) {
  std::string keys;
  std::vector<TermSums> sums;
  without_gil([&] {
    for (RunReader reader(run); reader.next();) {
      keys.append(reader.key).append(after_each_key);
      sums.push_back(reader.sums);
    }
  });
  return std::pair(py::bytes(keys), as_matrix(sums));
}

}  // namespace

void bind_tally(py::module_& module) {
  const py::call_guard<py::gil_scoped_release> released;
  module.attr("SCORE_SCALE") = kScoreScale;
  module.attr("PHRASE_WORD_BITS") = kPhraseWordBits;
  module.def("renumbered", &renumbered, "words"_a, "numbers"_a);
  module.def("to_fixed", &to_fixed, "scores"_a);
  py::class_<HeldTokens>(module, "ScoredTokens")
      .def(py::init<const Array<int32_t>&, const Array<uint8_t>&, const Array<int16_t>&,
                    const Array<int64_t>&, const Array<int32_t>&>(),
           "words"_a, "punctuation"_a, "scores"_a, "offsets"_a, "evidence"_a);
  py::class_<TermTally>(module, "TermTally")
      .def(py::init<size_t>(), "terms"_a)
      .def("add", &add_terms, "tokens"_a, "matcher"_a, "keeps"_a = false)
      .def("sums", &as_matrix<TermTally>);
  py::class_<SpillingTally>(module, "SpillingTally")
      .def(py::init())
      .def("add_words", &add_words, "tokens"_a, "vocabulary"_a, "unknown"_a, released)
      .def("add_phrases", &add_phrases, "tokens"_a, "longest"_a, "edges"_a, "common"_a, released)
      .def("bytes", &SpillingTally::bytes)
      .def("spill", &SpillingTally::spill, "run"_a, released);
  module.def("new_sketch", &new_sketch, "size"_a);
  module.def("sketch_phrases", &sketch, "tokens"_a, "longest"_a, "edges"_a,
             "counters"_a.noconvert(), released);
  module.def(
      "merge_runs",
      [](const std::vector<std::filesystem::path>& runs, const std::filesystem::path& merged,
         int64_t min_documents) { return merge_runs(runs, merged, min_documents); },
      "runs"_a, "merged"_a, "min_documents"_a, released);
  module.def("read_run", &read_run, "run"_a, "after_each_key"_a);
}

}  // namespace lexicon
