#include "tables/delimited.h"

#include <algorithm>
#include <cstring>

namespace lexicon {
namespace {

struct Cell {
  std::string_view text;
  bool has_doubled_quotes;
};

const char* find(const char* at, const char* end, char byte) {
  const void* found = std::memchr(at, byte, end - at);
  return found ? static_cast<const char*>(found) : end;
}

bool is_blank(const Cell& cell) {
  std::string_view text = cell.text;
  while (!text.empty()) {
    const size_t space = text[0] == ' ' || (text[0] >= '\t' && text[0] <= '\r') ? 1
                         : text.starts_with("\xC2\xA0")                         ? 2
                         : text.starts_with("\xE3\x80\x80")                     ? 3
                                                                                : 0;
    if (!space) return false;
    text.remove_prefix(space);
  }
  return true;
}

void append(TextColumn& column, const Cell& cell) {
  std::string_view rest = cell.text;
  for (size_t at; cell.has_doubled_quotes && (at = rest.find('"')) != rest.npos;) {
    column.content += rest.substr(0, at + 1);
    rest.remove_prefix(at + 2);
  }
  column.content += rest;
  column.offsets.push_back(static_cast<int64_t>(column.content.size()));
}

class RowReader {
 public:
  enum Outcome { kRow, kStrayQuote, kOpenQuote };

  RowReader(std::string_view text, const Dialect& dialect)
      : at(text.data()), end(at + text.size()), dialect_(dialect) {
    restart(at);
  }

  void restart(const char* place) {
    at = place;
    feed_ = find(at, end, '\n');
    if (!back_ || searched_from_ > at) back_ = find(searched_from_ = at, end, '\r');
  }

  void skip_line() {
    at = line_end();
    if (at < end) at += 1 + (*at == '\r' && at + 1 < end && at[1] == '\n');
    ++lines;
  }

  Outcome read() {
    const std::string_view delimiter = dialect_.delimiter;
    cells.clear();
    lines = 0;
    for (;; at += delimiter.size()) {
      const bool starts_with_quote = at < end && *at == '"';
      met_quote |= starts_with_quote;
      if (starts_with_quote && dialect_.is_quoted) {
        if (!read_quoted()) return kOpenQuote;
      } else {
        const std::string_view rest(at, line_end());
        cells.push_back({rest.substr(0, rest.find(delimiter)), false});
        at += cells.back().text.size();
      }
      if (at == line_end()) break;
      if (!std::string_view(at, end).starts_with(delimiter)) return kStrayQuote;
    }
    skip_line();
    return kRow;
  }

  const char *at, *const end;
  std::vector<Cell> cells;
  int64_t lines = 0;  // Of the last row.
  bool met_quote = false;

 private:
  const char* line_end() {
    if (feed_ < at) feed_ = find(at, end, '\n');
    if (back_ < at) back_ = find(searched_from_ = at, end, '\r');
    return std::min(feed_, back_);
  }

  bool read_quoted() {
    const char *const first = at + 1, *quote = find(first, end, '"');
    bool is_doubled = false;
    for (; end - quote > 1 && quote[1] == '"'; is_doubled = true) quote = find(quote + 2, end, '"');
    if (quote == end) return false;
    while (line_end() < quote) skip_line();
    cells.push_back({{first, quote}, is_doubled});
    at = quote + 1;
    return true;
  }

  const Dialect& dialect_;
  const char *feed_ = nullptr, *back_ = nullptr, *searched_from_ = nullptr;
};

}  // namespace

ParsedRows parse_rows(std::string_view text, bool is_last, int64_t first_line,
                      const Dialect& dialect, std::span<const size_t> wanted) {
  ParsedRows rows;
  rows.columns.resize(wanted.size());
  RowReader reader(text, dialect);
  const auto& cells = reader.cells;
  for (rows.next_line = first_line; reader.at < reader.end; rows.next_line += reader.lines) {
    const char* const start = reader.at;
    const bool is_empty_line = *start == '\n' || *start == '\r';
    const auto broken = [&](int64_t count) {
      rows.broken.push_back({std::ssize(rows.lines), rows.next_line, count});
    };
    if (const auto outcome = reader.read(); outcome != RowReader::kRow) {
      reader.restart(start);
      if (outcome == RowReader::kOpenQuote && !is_last) break;
      // The lines that it swallowed are rows of their own.
      broken(BrokenRow::kStrayQuote);
      reader.lines = 0;
      reader.skip_line();
      continue;
    }
    const bool is_lone_cell = dialect.width == 1 && cells.size() == 1 && !is_empty_line;
    if (!is_lone_cell && std::ranges::all_of(cells, is_blank)) continue;
    const auto extra = std::span(cells).subspan(std::min(dialect.width, cells.size()));
    const bool is_cut_off = reader.at == reader.end && text.back() != '\n' && text.back() != '\r';
    const bool has_digit = !cells[0].text.empty() && cells[0].text[0] - unsigned{'0'} < 10;
    const bool may_be_short =
        !is_cut_off &&
        (dialect.starts_with_digit ? has_digit : cells.size() >= dialect.least_width);
    if ((cells.size() < dialect.named_width && !may_be_short) ||
        std::ranges::any_of(extra, [](const Cell& cell) { return !cell.text.empty(); })) {
      broken(std::ssize(cells));
      continue;
    }
    rows.lines.push_back(rows.next_line);
    for (size_t i = 0; i < wanted.size(); ++i) {
      append(rows.columns[i], wanted[i] < cells.size() ? cells[wanted[i]] : Cell{});
    }
  }
  rows.used = reader.at - text.data();
  rows.has_quoted_cell = reader.met_quote;
  return rows;
}

}  // namespace lexicon
