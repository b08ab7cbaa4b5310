#include <charconv>
#include <cmath>
#include <cstdio>

#include "bindings/bindings.h"
#include "unicode/unicode.h"

// Rows of CSV. Formatting them in Python takes longer than scoring a short text does.
namespace lexicon {
namespace {

constexpr size_t kLongestNumber = 400, kLongestWords = 32;

char* write(char* out, std::string_view text) { return std::ranges::copy(text, out).out; }

char* write_whole(char* out, int64_t number) {
  return std::to_chars(out, out + kLongestNumber, number).ptr;
}

// As printf's %.Nf, which only has to settle the near ties.
template <int kDecimals>
char* write_decimal(char* out, double number) {
  constexpr int64_t kUnit = kDecimals == 4 ? 10'000 : 1'000'000;
  static_assert(kDecimals == 4 || kDecimals == 6);
  const double scaled = std::abs(number) * kUnit;
  const auto whole = static_cast<int64_t>(scaled < 1e12 ? scaled + 0.5 : 0);
  if (!(std::abs(scaled - static_cast<double>(whole)) < 0.499)) {
    return out + std::snprintf(out, kLongestNumber, "%.*f", kDecimals, number);
  }
  *out = '-';
  out = write_whole(out + std::signbit(number), whole / kUnit);
  *out = '.';
  auto fraction = static_cast<uint32_t>(whole % kUnit);
  for (int place = kDecimals; place > 0; --place, fraction /= 10) {
    out[place] = static_cast<char>('0' + fraction % 10);
  }
  return out + kDecimals + 1;
}

// Whether no spreadsheet could take the text for a formula, or for several cells.
bool is_plain(std::string_view text) {
  const auto needs_quotes = [](char c) {
    return c == '"' || c == ',' || c == ';' || static_cast<uint8_t>(c) < ' ';
  };
  return text.empty() ||
         (read_character(text.data(), text.data() + text.size()).kind == Kind::letter &&
          std::ranges::none_of(text, needs_quotes));
}

// False for a value that is not one of the usual: None, an integer, four decimals or plain text.
bool append_usual(std::string& row, PyObject* value) {
  char digits[kLongestNumber];
  if (PyUnicode_CheckExact(value)) {
    Py_ssize_t size;
    const char* text = PyUnicode_AsUTF8AndSize(value, &size);
    if (!text) PyErr_Clear();
    if (!text || !is_plain({text, text + size})) return false;
    row.append(text, size);
  } else if (PyFloat_CheckExact(value)) {
    const double number = PyFloat_AS_DOUBLE(value);
    if (!(std::abs(number) < 1e7) || std::rint(number * 1e4) / 1e4 != number) return false;
    row.append(digits, write_decimal<4>(digits, number));
  } else if (PyLong_CheckExact(value)) {
    int overflow;
    const int64_t number = PyLong_AsLongLongAndOverflow(value, &overflow);
    if (overflow) return false;
    row.append(digits, write_whole(digits, number));
  } else {
    return value == Py_None;
  }
  return true;
}

// `cell_of` gives the bytes of each unusual value.
py::bytes table_rows(const std::vector<py::list>& columns, char delimiter,
                     const py::function& cell_of) {
  const size_t count = columns.empty() ? 0 : columns[0].size();
  require(std::ranges::all_of(columns, [&](const py::list& each) { return each.size() == count; }),
          "each row needs a cell in each column");
  std::string rows;
  for (size_t i = 0; i < count; ++i) {
    for (const py::list& column : columns) {
      const py::object value = column[i];
      if (!append_usual(rows, value.ptr())) rows += std::string_view(py::bytes(cell_of(value)));
      rows += delimiter;
    }
    rows.back() = '\n';
  }
  return rows;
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
      if (has_score && probabilities) out = write_decimal<6>(out, probabilities->data()[i]);
      *out++ = ',';
      if (has_score) out = write_decimal<6>(out, score);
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
  module.def("table_rows", &table_rows, "columns"_a, "delimiter"_a, "cell_of"_a);
  module.def("score_rows", &score_rows, "numbers"_a, "ids"_a, "is_scored"_a, "probabilities"_a,
             "scores"_a, "matches"_a, "more"_a, "sides"_a);
}

}  // namespace lexicon
