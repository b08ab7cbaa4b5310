#pragma once

#include <algorithm>
#include <cstring>
#include <string_view>

#include "text/punctuation.h"

namespace lexicon {

// Tells where a line or an item of a list starts, from what stands between a text's tokens.
class ListItems {
 public:
  explicit ListItems(std::string_view text)
      : text_(text),
        has_dash_bullets_(text.starts_with("- ") || text.starts_with("* ")),
        has_dotted_numbers_(text.starts_with("1. ")),
        line_(text.data()),
        last_(text.data()) {}

  // For each token in turn.
  bool starts_one(const char* begin, const char* end) {
    const std::string_view gap(last_, begin);
    last_ = end;
    return gap.size() > size_t{gap.starts_with(' ')} && parts_items(gap);
  }

 private:
  // A shorter line was ended by its writer, and not wrapped.
  static constexpr std::ptrdiff_t kShortestWrappedLine = 48;

  bool parts_items(std::string_view gap) {
    const auto has = [&](std::string_view part) { return gap.find(part) != gap.npos; };
    if (gap.size() == 2 && gap[1] == ' ' && gap[0] > ' ') return false;
    const auto is_mark = [](char c) { return c & 0x80 || std::strchr("\r\n<-*/|", c); };
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    if (std::ranges::none_of(gap, is_mark) && std::ranges::none_of(gap, is_digit)) return false;
    const size_t at = std::min(gap.find_first_of("\r\n"), gap.find("<br"));
    if (at != gap.npos) {
      const char* const end = gap.data() + at;
      const size_t next =
          gap[at] == '<' ? gap.find('>', at) : at + gap.substr(at).starts_with("\r\n");
      const std::string_view rest =
          text_.substr(gap.data() - text_.data() + std::min(next + 1, gap.size()));
      const bool is_short = end - line_ < kShortestWrappedLine;
      line_ = rest.data();
      // After a sentence, a line break says no more than a space does, unless a blank line follows.
      const bool is_plain = gap.substr(0, at).find_first_of(".!?") != gap.npos &&
                            !rest.starts_with('\n') && !rest.starts_with('\r');
      if (!is_plain && (is_short || !continues_line(rest))) return true;
    }
    for (const std::string_view bullet : {"•", "◦", "▪", "●", "‣", "■", "➢", "<li", "<p", "<div"}) {
      if (has(bullet)) return true;
    }
    if (has_dash_bullets_ && (has(" - ") || has(" * "))) return true;
    // One such mark offers a choice, as in "hot / cold"; several make a list.
    for (const std::string_view mark : {" / ", " | "}) {
      if (has(mark) && text_.find(mark) != text_.rfind(mark)) return true;
    }
    // As in "showers 2) lockers".
    const size_t bracket = has_dotted_numbers_ ? gap.rfind(". ") : gap.find(") ");
    const std::string_view number = gap.substr(0, bracket);
    const size_t digits = number.size() - 1 - number.find_last_not_of("0123456789");
    return bracket != gap.npos && digits == 1 && !has("$");
  }

  std::string_view text_;
  bool has_dash_bullets_, has_dotted_numbers_;
  const char *line_, *last_;
};

}  // namespace lexicon
