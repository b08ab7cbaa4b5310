#include <charconv>
#include <cmath>
#include <cstdio>

#include "bindings/bindings.h"

// Scores as rows of CSV. For short texts, formatting them in Python took longer than scoring.
namespace lexicon {
namespace {

constexpr size_t kLongestNumber = 400, kLongestWords = 32;

char* write(char* out, std::string_view text) { return std::ranges::copy(text, out).out; }

char* write_whole(char* out, int64_t number) {
  return std::to_chars(out, out + kLongestNumber, number).ptr;
}

// As printf's %.6f, which only has to settle the near ties.
char* write_decimal(char* out, double number) {
  const double scaled = std::abs(number) * 1e6;
  const auto whole = static_cast<int64_t>(scaled < 1e12 ? scaled + 0.5 : 0);
  if (!(std::abs(scaled - static_cast<double>(whole)) < 0.499)) {
    return out + std::snprintf(out, kLongestNumber, "%.6f", number);
  }
  *out = '-';
  out = write_whole(out + std::signbit(number), whole / 1'000'000);
  *out = '.';
  auto fraction = static_cast<uint32_t>(whole % 1'000'000);
  for (int place = 6; place > 0; --place, fraction /= 10) {
    out[place] = static_cast<char>('0' + fraction % 10);
  }
  return out + 7;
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
    constexpr std::string_view kLabels[] = {",negative,", ",positive,"};
    constexpr std::string_view kSides[] = {",negative\n", ",neutral\n", ",positive\n"};
    std::string rows;
    size_t size = 0;
    for (size_t i = 0; i < count; ++i) {
      const auto name = names.views.empty() ? "" : names.views[i];
      const auto rest = cells.views.empty() ? "" : cells.views[i];
      const size_t most = size + name.size() + rest.size() + 4 * kLongestNumber + kLongestWords;
      if (most > rows.size()) rows.resize(std::max(2 * most, 48 * count));
      const bool has_score = is_scored.data()[i];
      const double score = scores.data()[i];
      const bool has_label = has_score && score != 0;
      char* out = &rows[size];
      out = names.views.empty() ? write_whole(out, numbers.data()[i]) : write(out, name);
      out = write(out, has_label ? kLabels[score > 0] : ",,");
      if (has_score && probabilities) out = write_decimal(out, probabilities->data()[i]);
      *out++ = ',';
      if (has_score) out = write_decimal(out, score);
      *out++ = ',';
      if (matches) out = write_whole(out, matches->data()[i]);
      if (!cells.views.empty()) out = write(write(out, ","), rest);
      const int side = sides.data()[i];
      out = write(out, has_label ? kSides[(side >= 0) + (side > 0)] : ",\n");
      size = out - rows.data();
    }
    rows.resize(size);
    return rows;
  });
}

}  // namespace

void bind_rows(py::module_& module) {
  module.def("score_rows", &score_rows, "numbers"_a, "ids"_a, "is_scored"_a, "probabilities"_a,
             "scores"_a, "matches"_a, "more"_a, "sides"_a);
}

}  // namespace lexicon
