#include "words/segmenter.h"

#include <algorithm>
#include <array>
#include <utility>

#include "unicode/scripts.h"
#include "unicode/unicode.h"

namespace lexicon {
namespace {

constexpr uint16_t kNoCost = 0xFFFF;  // More than that of any word's letters, one by one.
constexpr char16_t kRepetition = u'ๆ';
constexpr size_t kShortestThaiRoot = 3, kLongestUncutThai = 4, kLongestKatakanaWord = 19;

// Loanwords are written in katakana and are in no list, so a whole run may be one word.
uint16_t katakana_cost(size_t length) {
  constexpr std::array<uint16_t, 9> kByLength = {0, 984, 408, 240, 204, 252, 300, 372, 480};
  return length < kByLength.size() ? kByLength[length] : 8192;
}

size_t longest(uint32_t lengths) { return std::bit_width(lengths) - 1; }

}  // namespace

std::span<const Segmenter::Place> Segmenter::cut(std::string_view token) {
  ends_.clear();
  letters_.resize(token.size());
  starts_.resize(std::max(starts_.size(), token.size() + 1));
  size_t size = 0, thai = 0;
  for (size_t at = 0; at < token.size(); ++size) {
    const bool is_ascii = is_ascii_alnum(token[at]);
    const char16_t letter = is_ascii ? token[at] : three_byte_code(token.substr(at));
    if (!is_ascii && !is_han_or_kana(letter) && !is_thai(letter)) return {};
    thai += is_thai(letter);
    letters_[size] = letter, starts_[size] = static_cast<uint32_t>(at);
    at += is_ascii ? 1 : 3;
  }
  letters_.resize(size);
  starts_[size] = static_cast<uint32_t>(token.size());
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

// Of each word in the run; a letter that is no word costs the most. Returns the greatest length.
// All starts grow by a letter in each round, so that their cache misses overlap.
size_t Segmenter::find_costs(std::u16string_view run) {
  const size_t size = run.size();
  size_t alive = 0, rounds = 0;
  const auto costs_of = [&](size_t length) {
    for (costs_.resize(std::max(costs_.size(), length * size)); rounds < length; ++rounds) {
      std::fill_n(&costs_[rounds * size], size, kNoCost);
    }
    return &costs_[(length - 1) * size];
  };
  growing_.resize(std::max(growing_.size(), size));
  const auto keep = [&, growing = growing_.data()](Growing each, size_t next) {
    growing[alive] = each;
    alive += words_.may_step(each.node, run.data()[next]) & (next < size);
  };
  uint16_t* costs = costs_of(1);
  for (uint32_t i = 0; i < size; ++i) {
    costs[i] = words_.first(run[i]).cost();
    keep({words_.first(run[i]), i}, i + 1);
  }
  for (size_t length = 2; alive; ++length) {
    costs = costs_of(length);
    for (const auto [node, start] : std::span(growing_).first(std::exchange(alive, 0))) {
      const WordTrie::Node next = words_.step(node, run[start + length - 1]);
      costs[start] = next.cost() | kNoCost * (next.cost() == WordTrie::kNoWord);
      keep({next, start}, start + length);
    }
  }
  for (size_t start = 0, end; start < size; start = end + 1) {
    end = std::find_if_not(run.begin() + start, run.end(), is_katakana) - run.begin();
    if (end == start || end - start > kLongestKatakanaWord) continue;
    uint16_t& cost = costs_of(end - start)[start];
    cost = std::min(cost, katakana_cost(end - start));
  }
  return rounds;
}

// The words whose costs have the least sum. Of equals, that with the longer last word.
void Segmenter::cut_ideographs(size_t first, size_t end) {
  const size_t size = end - first, before = ends_.size();
  const size_t most = size ? find_costs(std::u16string_view(letters_).substr(first, size)) : 0;
  paths_.resize(std::max(paths_.size(), size + 1));
  for (size_t to = 1; to <= size; ++to) {
    uint64_t least = ~uint64_t{0};
    for (size_t length = std::min(most, to); length > 0; --length) {
      const size_t start = to - length;
      const uint64_t cost = costs_[(length - 1) * size + start];
      least = std::min(least, ((paths_[start] >> 32) + cost) << 32 | start);
    }
    paths_[to] = least;
  }
  for (size_t at = size; at > 0; at = static_cast<uint32_t>(paths_[at])) end_at(first + at);
  std::reverse(ends_.begin() + before, ends_.end());
}

// Bit n is set if the n letters from here are a word.
uint32_t Segmenter::word_lengths(size_t at) const {
  uint32_t lengths = 0;
  WordTrie::Node node;
  for (size_t n = 1; n < 32 && at < letters_.size() && (n == 1 || node.branch()); ++n) {
    node = words_.step(node, letters_[at++]);
    lengths |= uint32_t{node.cost() != WordTrie::kNoWord} << n;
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
