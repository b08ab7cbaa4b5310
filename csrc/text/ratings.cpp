#include "text/ratings.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>

#include "unicode/unicode.h"

namespace lexicon {
namespace {

constexpr int kStars = 5;

bool is_filled_star(char32_t code) { return code == U'★' || code == U'⭐'; }

class RatingReader {
 public:
  RatingReader(const char* start, const char* end) : at(start), end_(end) {}

  // Its share of the scale.
  std::optional<double> read() { return is_ascii_digit(peek()) ? read_figures() : read_stars(); }

  const char* at;

 private:
  char32_t peek(std::ptrdiff_t ahead = 0) const { return end_ - at > ahead ? at[ahead] : 0; }

  // In any letter case, after at most one space.
  bool take(std::string_view word) {
    const char* next = at;
    if (const Character c = read_character(at, end_); c.kind == Kind::space) next = c.next;
    for (const char expected : word) {
      if (next == end_ || (is_ascii_letter(*next) ? *next | 0x20 : *next) != expected) return false;
      ++next;
    }
    at = next;
    return true;
  }

  bool take_star(bool filled) {
    Character c = read_character(at, end_);
    if (filled ? !is_filled_star(c.code) : c.code != U'☆') return false;
    do at = c.next;
    while ((c = read_character(at, end_)).kind == Kind::invisible);
    return true;
  }

  double number() {
    double value = 0;
    while (is_ascii_digit(peek())) value = 10 * value + (*at++ - '0');
    if ((peek() == '.' || peek() == ',') && is_ascii_digit(peek(1)) && !is_ascii_digit(peek(2))) {
      value += (at[1] - '0') / 10.0;
      at += 2;
    }
    return value;
  }

  bool take_unit() {
    const char* before = at;
    if ((take("stars") || take("star") || take("-star")) && !goes_on()) return true;
    at = before;
    take("");
    if (take_star(true) && !take_star(true) && !take_star(false)) return true;
    at = before;
    return false;
  }

  // A date, a longer number or a word.
  bool goes_on() const {
    const bool joins = peek() == '/' || peek() == '.' || peek() == '-' || peek() == ':';
    return is_ascii_alnum(peek()) || (joins && is_ascii_digit(peek(1)));
  }

  std::optional<double> read_figures() {
    const double value = number();
    const bool has_unit = take_unit();
    const char* before = at;
    if (take("/") || (take("out") && take("of"))) {
      take("");
      const double scale = number();
      if (scale > 0) {
        if (goes_on() || (scale != 5 && scale != 10 && scale != 100)) return {};
        take_unit();
        // "11/10" is praise, and "24/5" no rating.
        return value <= 1.2 * scale ? std::optional(value / scale) : std::nullopt;
      }
    }
    at = before;
    if (!has_unit || value > 10) return {};
    return value / (value > kStars ? 10 : kStars);
  }

  std::optional<double> read_stars() {
    double filled = 0, empty = 0;
    while (take_star(true)) ++filled;
    while (take_star(false)) ++empty;
    const double all = filled + empty;
    // A lone star, or a long row of them, is decoration.
    if (empty > 0) return all == 5 || all == 10 ? std::optional(filled / all) : std::nullopt;
    return filled >= 2 && filled <= kStars ? std::optional(filled / kStars) : std::nullopt;
  }

  const char* end_;
};

}  // namespace

const char* match_rating(const char* at, const char* end, std::string& token) {
  RatingReader reader(at, end);
  const std::optional<double> share = reader.read();
  if (!share) return nullptr;
  // Of ten, 4 is still a complaint and 7 already praise.
  const int filled = std::clamp(static_cast<int>(std::floor(*share * kStars + 0.51)), 1, kStars);
  for (int star = 0; star < kStars; ++star) append_utf8(token, star < filled ? U'★' : U'☆');
  return reader.at;
}

}  // namespace lexicon
