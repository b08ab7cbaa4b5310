#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// CSV and TSV, straight into columns. Libraries that do this cannot go on after a broken row, or
// say on which line each row starts.
namespace lexicon {

struct Dialect {
  std::string delimiter;  // One character, in UTF-8.
  bool is_quoted;
  size_t width;        // Of the table.
  size_t named_width;  // A row may end after the last column that has a name.
  // Spreadsheets leave out empty last cells, but a stray line break makes short rows too. A short
  // row is whole if it starts with a digit, where all rows do; or else if it has so many cells.
  bool starts_with_digit;
  size_t least_width;
};

struct TextColumn {
  std::string content;
  std::vector<int64_t> offsets{0};
};

struct BrokenRow {
  static constexpr int64_t kStrayQuote = -1;
  int64_t rows_before, line, cells;
};

struct ParsedRows {
  std::vector<TextColumn> columns;
  std::vector<int64_t> lines;  // On which each row starts.
  std::vector<BrokenRow> broken;
  size_t used = 0;  // Bytes. The rest is a row whose quote is still open.
  int64_t next_line = 0;
  bool has_quoted_cell = false;  // Whether any starts with a quote.
};

// `text` is whole lines. Rows of blank cells are left out, unless the table has one column.
ParsedRows parse_rows(std::string_view text, bool is_last, int64_t first_line,
                      const Dialect& dialect, std::span<const size_t> wanted);

}  // namespace lexicon
