#include "tables/delimited.h"

#include "bindings/bindings.h"

namespace lexicon {
namespace {

py::tuple parse(std::string_view text, bool is_last, int64_t first_line, std::string delimiter,
                bool is_quoted, size_t width, size_t named_width, bool starts_with_digit,
                size_t least_width, const std::vector<size_t>& wanted) {
  require(!delimiter.empty(), "a table needs a delimiter");
  const Dialect dialect{std::move(delimiter), is_quoted,         width,
                        named_width,          starts_with_digit, least_width};
  const ParsedRows rows =
      without_gil([&] { return parse_rows(text, is_last, first_line, dialect, wanted); });
  py::list columns, broken;
  for (const TextColumn& column : rows.columns) {
    columns.append(Lines(py::bytes(column.content), column.offsets));
  }
  for (const BrokenRow& row : rows.broken) {
    broken.append(py::make_tuple(row.rows_before, row.line, row.cells));
  }
  return py::make_tuple(columns, copied(rows.lines), broken, rows.used, rows.next_line,
                        rows.has_quoted_cell);
}

}  // namespace

void bind_delimited(py::module_& module) {
  module.def("parse_rows", &parse, "text"_a, "is_last"_a, "first_line"_a, "delimiter"_a,
             "is_quoted"_a, "width"_a, "named_width"_a, "starts_with_digit"_a, "least_width"_a,
             "wanted"_a);
}

}  // namespace lexicon
