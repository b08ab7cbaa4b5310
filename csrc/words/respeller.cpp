#include "words/respeller.h"

#include <algorithm>
#include <array>
#include <string>

#include "unicode/unicode.h"

namespace lexicon {
namespace {

// A short word is a slip away from too many others, and so is any word from some rare one.
constexpr size_t kShortest = 5, kShortestWithWrongLetter = 7, kLongest = 20, kCommonWords = 12000;

bool is_plain(std::string_view word) {
  return word.size() >= kShortest && word.size() <= kLongest &&
         std::ranges::all_of(word, [](char c) { return is_ascii_letter(c); });
}

// People seldom get the first letter wrong.
template <class Take>
void for_each_shortening(std::string_view word, Take take) {
  std::array<uint64_t, 4> whole = {};
  word.copy(reinterpret_cast<char*>(whole.data()), kLongest);
  for (size_t gap = 1; gap < word.size(); ++gap) {
    std::array<uint64_t, 4> rest = {};
    for (size_t i = 0; i < 3; ++i) {
      const size_t kept = std::min<size_t>(gap - std::min(gap, 8 * i), 8);
      const uint64_t before = (uint64_t{1} << 4 * kept << 4 * kept) - 1;
      rest[i] = (whole[i] & before) | ((whole[i] >> 8 | whole[i + 1] << 56) & ~before);
    }
    take(PaddedWord{reinterpret_cast<const char*>(rest.data()), word.size() - 1});
  }
}

}  // namespace

// Each drawn-out letter may have been single or double: "looove", "gooood". The commonest wins.
int32_t Respeller::undrawn(std::string_view word) const {
  constexpr size_t kMostDrawnOut = 4;
  bool has_three = false;
  for (size_t i = 2; i < word.size(); ++i)
    has_three |= ((word[i] ^ word[i - 1]) | (word[i] ^ word[i - 2])) == 0;
  if (!has_three) return WordTable::kMissing;
  uint32_t best = WordTable::kMissing;
  std::string plain;
  for (size_t doubles = 0, choices = 1; doubles < choices; ++doubles) {
    plain.clear();
    size_t drawn_out = 0;
    for (size_t at = 0, end; at < word.size(); at = end) {
      end = std::min(word.find_first_not_of(word[at], at), word.size());
      const bool is_drawn_out = end - at > 2 && is_ascii_letter(word[at]);
      if (is_drawn_out && drawn_out == kMostDrawnOut) return WordTable::kMissing;
      plain.append(is_drawn_out ? 1 + (doubles >> drawn_out++ & 1) : end - at, word[at]);
    }
    if (drawn_out == 0) break;
    choices = size_t{1} << drawn_out;
    best = std::min<uint32_t>(best, vocabulary_.find(pad(plain)));
  }
  return static_cast<int32_t>(best);
}

void Respeller::index_common_words() const {
  for (size_t id = 0; id < std::min(vocabulary_.size(), kCommonWords); ++id) {
    if (!is_plain(vocabulary_[id].view())) continue;
    sieve_.add(WordTable::hash_of(vocabulary_[id]));
    for_each_shortening(vocabulary_[id].view(), [&](PaddedWord rest) {
      sieve_.add(WordTable::hash_of(rest));
      shortened_.add(rest);
      sources_.resize(shortened_.size(), static_cast<int32_t>(id));
    });
  }
}

// A letter too few or too many; failing that, a wrong one or two that are swapped.
int32_t Respeller::corrected(std::string_view word) const {
  if (!is_plain(word)) return WordTable::kMissing;
  std::call_once(indexed_, &Respeller::index_common_words, this);
  const auto source = [&](PaddedWord rest) {
    const int32_t found = shortened_.find(rest);
    return static_cast<uint32_t>(found == WordTable::kMissing ? found : sources_[found]);
  };
  std::array<char, kLongest + kWordPadding> letters = {};
  const PaddedWord whole = {letters.data(), word.copy(letters.data(), kLongest)};
  const auto may_be_known = [&](PaddedWord any) {
    return sieve_.may_hold(WordTable::hash_of(any));
  };
  uint32_t far = WordTable::kMissing, near = may_be_known(whole) ? source(whole) : far;
  for_each_shortening(word, [&](PaddedWord rest) {
    if (!may_be_known(rest)) return;
    const auto id = static_cast<uint32_t>(vocabulary_.find(rest));
    if (id < kCommonWords && rest.size >= kShortest) near = std::min(near, id);
    if (word.size() >= kShortestWithWrongLetter) far = std::min(far, source(rest));
  });
  return static_cast<int32_t>(near < kCommonWords ? near : far);
}

int32_t Respeller::meant(std::string_view word) const {
  const int32_t plain = undrawn(word);
  return plain != WordTable::kMissing ? plain : corrected(word);
}

}  // namespace lexicon
