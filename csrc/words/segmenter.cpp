#include "words/segmenter.h"

#include <algorithm>
#include <array>
#include <utility>

#include "unicode/scripts.h"
#include "unicode/unicode.h"

namespace lexicon {
namespace {

constexpr char16_t kRepetition = u'ๆ';
constexpr size_t kShortestThaiRoot = 3, kLongestUncutThai = 4, kLongestKatakanaWord = 19;

// Loanwords are written in katakana and are in no list, so a whole run may be one word.
uint32_t katakana_cost(size_t length) {
  constexpr std::array<uint32_t, 9> kByLength = {0, 984, 408, 240, 204, 252, 300, 372, 480};
  return length < kByLength.size() ? kByLength[length] : 8192;
}

size_t longest(uint32_t lengths) { return std::bit_width(lengths) - 1; }

}  // namespace

std::span<const Segmenter::Place> Segmenter::cut(std::string_view token) {
  letters_.clear(), starts_.clear(), ends_.clear();
  size_t thai = 0;
  for (size_t at = 0; at < token.size();) {
    const bool is_ascii = is_ascii_alnum(token[at]);
    const char16_t letter = is_ascii ? token[at] : three_byte_code(token.substr(at));
    if (!is_ascii && !is_han_or_kana(letter) && !is_thai(letter)) return {};
    thai += is_thai(letter);
    letters_.push_back(letter);
    starts_.push_back(static_cast<uint32_t>(at));
    at += is_ascii ? 1 : 3;
  }
  const size_t size = letters_.size();
  starts_.push_back(static_cast<uint32_t>(token.size()));
  if (thai) return thai == size && cut_thai() ? ends_ : std::span<const Place>();
  for (size_t first = 0, end = 0; first < size; first = end) {
    bool is_number = true;
    for (; end < size && letters_[end] < 0x80; ++end) is_number &= is_ascii_digit(letters_[end]);
    // A number stays with its unit, as one star is not ten. Without one, it is dropped.
    if (end > first && !is_number) end_at(end);
    for (first = end; end < size && letters_[end] >= 0x80;) ++end;
    cut_ideographs(first, end);
  }
  return ends_;
}

// The words whose costs have the least sum. A letter that is no word costs the most.
void Segmenter::cut_ideographs(size_t first, size_t end) {
  const std::u16string_view run = std::u16string_view(letters_).substr(first, end - first);
  firsts_.resize(run.size());
  for (size_t i = 0; i < run.size(); ++i) {
    firsts_[i] = words_.step(0, run[i]);
    words_.prefetch(firsts_[i].branch, letters_[first + i + 1]);
  }
  paths_.assign(run.size() + 1, {~0u, 0});
  paths_[0].cost = 0;
  for (uint32_t i = 0; i < run.size(); ++i) {
    const auto reach = [&](size_t to, uint32_t cost, bool is_word) {
      const Path path = {paths_[i].cost + cost, i};
      paths_[to] = is_word & (path.cost < paths_[to].cost) ? path : paths_[to];
    };
    WordTrie::Node node = firsts_[i];
    reach(i + 1, node.cost, true);
    for (size_t next = i + 1; node.branch && next < run.size();) {
      node = words_.step(node.branch, run[next++]);
      reach(next, node.cost, node.cost != WordTrie::kNoWord);
    }
    if (is_katakana(run[i]) && !(i && is_katakana(run[i - 1]))) {
      const size_t to = std::find_if_not(run.begin() + i, run.end(), is_katakana) - run.begin();
      reach(to, katakana_cost(to - i), to - i <= kLongestKatakanaWord);
    }
  }
  const size_t before = ends_.size();
  for (size_t at = run.size(); at > 0; at = paths_[at].start) end_at(first + at);
  std::reverse(ends_.begin() + before, ends_.end());
}

// Bit n is set if the n letters from here are a word.
uint32_t Segmenter::word_lengths(size_t at) const {
  uint32_t lengths = 0;
  WordTrie::Node node;
  for (size_t n = 1; n < 32 && at < letters_.size() && (n == 1 || node.branch); ++n) {
    node = words_.step(node.branch, letters_[at++]);
    lengths |= uint32_t{node.cost != WordTrie::kNoWord} << n;
  }
  return lengths;
}

// Of the longest word that two more can follow, or one that ends the text. Failing that, of the
// shortest that one can follow, or else of the longest. It is `at` where no word starts.
size_t Segmenter::thai_word_end(size_t at) const {
  const uint32_t own = word_lengths(at);
  if (!own) return at;
  size_t chosen = at + longest(own);
  if (std::has_single_bit(own) || chosen == letters_.size()) return chosen;
  for (uint32_t rest = own; rest; rest ^= std::bit_floor(rest)) {
    const size_t end = at + longest(rest);
    for (uint32_t next = word_lengths(end); next; next ^= std::bit_floor(next)) {
      chosen = end;
      const size_t after = end + longest(next);
      if (after == letters_.size() || word_lengths(after)) return chosen;
    }
  }
  return chosen;
}

bool Segmenter::cut_thai() {
  const size_t size = letters_.size();
  if (size <= kLongestUncutThai) return end_at(size), true;
  for (size_t at = 0; at < size; end_at(at)) {
    const size_t start = std::exchange(at, thai_word_end(at));
    if (at == start || is_thai_mark(letters_[at])) return false;
    at += letters_[at] == kRepetition && letters_[at - 1] != kRepetition &&
          at - start >= kShortestThaiRoot;
  }
  return true;
}

}  // namespace lexicon
