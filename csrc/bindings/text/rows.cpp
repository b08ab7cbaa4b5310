#include <charconv>
#include <cmath>
#include <cstdio>

#include "bindings/bindings.h"

// Scores as rows of CSV. For short texts, formatting them in Python took longer than scoring.
namespace lexicon {
namespace {

void append_whole(std::string& out, int64_t number) {
  char digits[24];
  out.append(digits, std::to_chars(digits, std::end(digits), number).ptr);
}

// As printf's %.6f, which only has to settle the near ties.
void append_decimal(std::string& out, double number) {
  const double scaled = std::abs(number) * 1e6;
  const auto whole = static_cast<uint64_t>(scaled < 1e12 ? scaled + 0.5 : 0);
  if (!(std::abs(scaled - static_cast<double>(whole)) < 0.499)) {
    char text[400];
    out.append(text, std::snprintf(text, sizeof text, "%.6f", number));
    return;
  }
  if (std::signbit(number)) out += '-';
  append_whole(out, static_cast<int64_t>(whole / 1'000'000));
  char digits[8];
  std::to_chars(digits, std::end(digits), 1'000'000 + whole % 1'000'000);
  digits[0] = '.';
  out.append(digits, 7);
}

template <class T>
using Optional = std::optional<Array<T>>;

// A row's id is its number, unless there are `ids`. Those, and `more`, are ready-made CSV.
py::bytes score_rows(const Array<int64_t>& numbers, const py::object& ids,
                     const Array<bool>& is_scored, const Optional<double>& probabilities,
                     const Array<double>& scores, const Optional<int64_t>& matches,
                     const py::object& more, const Array<int8_t>& sides) {
  const size_t count = numbers.size();
  const HeldTexts names(ids), cells(more);
  require(has_shape(is_scored, {count}) && has_shape(scores, {count}) &&
              has_shape(sides, {count}) && (!probabilities || has_shape(*probabilities, {count})) &&
              (!matches || has_shape(*matches, {count})) &&
              (names.views.empty() || names.views.size() == count) &&
              (cells.views.empty() || cells.views.size() == count),
          "each row needs a cell in each column");
  return without_gil([&] {
    std::string out;
    out.reserve(64 * count);
    for (size_t i = 0; i < count; ++i) {
      const bool has_score = is_scored.data()[i];
      const double score = scores.data()[i];
      const int side = sides.data()[i];
      const bool has_label = has_score && score != 0;
      if (names.views.empty()) append_whole(out, numbers.data()[i]);
      if (!names.views.empty()) out += names.views[i];
      out += !has_label ? ",," : score > 0 ? ",positive," : ",negative,";
      if (has_score && probabilities) append_decimal(out, probabilities->data()[i]);
      out += ',';
      if (has_score) append_decimal(out, score);
      out += ',';
      if (matches) append_whole(out, matches->data()[i]);
      if (!cells.views.empty()) out.append(1, ',').append(cells.views[i]);
      out += !has_label ? ",\n"
             : side > 0 ? ",positive\n"
             : side < 0 ? ",negative\n"
                        : ",neutral\n";
    }
    return out;
  });
}

}  // namespace

void bind_rows(py::module_& module) {
  module.def("score_rows", &score_rows, "numbers"_a, "ids"_a, "is_scored"_a, "probabilities"_a,
             "scores"_a, "matches"_a, "more"_a, "sides"_a);
}

}  // namespace lexicon
