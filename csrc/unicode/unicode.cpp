#include "unicode/unicode.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string_view>
#include <utility>

namespace lexicon {
namespace {

struct Record {
  Kind kind;
  uint8_t combining_class;
  bool is_upper;
  const char32_t* decomposed;  // Null where the character stands for itself.
  const char32_t* folded;
};

struct Composition {
  char32_t first, second, composed;
};

struct Entity {
  std::string_view name;
  char32_t code;
};

#include "unicode/unicode_tables.inc"

constexpr char32_t kLastCode = 0x10FFFF, kReplacement = 0xFFFD;
constexpr std::ptrdiff_t kLongestEntity = 32;

constexpr const Record& record(char32_t code) {
  return kRecords[kRecordOf[kBlockOf[code / kBlock] * kBlock + code % kBlock]];
}

Character character(char32_t code, const char* next) { return {code, record(code).kind, next}; }

std::optional<Character> numeric_entity(const char* at, const char* end) {
  const bool hex = at < end && (*at | 0x20) == 'x';
  uint32_t code = 0;
  const auto [after, error] = std::from_chars(at + hex, end, code, hex ? 16 : 10);
  if (error != std::errc() || after == end || *after != ';' || code > kLastCode) return {};
  return character(code >= 128 && code < 160 ? kWindowsEntities[code - 128] : code, after + 1);
}

// `at` is just past the ampersand.
std::optional<Character> entity(const char* at, const char* end) {
  end = at + std::min(end - at, kLongestEntity);
  if (at < end && *at == '#') return numeric_entity(at + 1, end);
  const char* after = std::find_if_not(at, end, is_ascii_alnum);
  const std::string_view name(at, after - at);
  const auto found = std::ranges::lower_bound(kEntities, name, {}, &Entity::name);
  if (found == std::end(kEntities) || found->name != name) return {};
  if (after < end && *after == ';') {
    // Scraped text is often escaped twice: "&amp;quot;".
    const auto inner = found->code == '&' ? entity(after + 1, end) : std::nullopt;
    return inner && inner->next[-1] == ';' ? inner : character(found->code, after + 1);
  }
  const bool needs_no_semicolon = name == "amp" || name == "quot" || name == "nbsp";
  return needs_no_semicolon ? std::optional(character(found->code, after)) : std::nullopt;
}

char32_t composed(char32_t first, char32_t second) {
  constexpr char32_t kSyllable = 0xAC00, kLead = 0x1100, kVowel = 0x1161, kTail = 0x11A7;
  constexpr char32_t kLeads = 19, kVowels = 21, kTails = 28;
  if (first - kLead < kLeads && second - kVowel < kVowels) {
    return kSyllable + ((first - kLead) * kVowels + second - kVowel) * kTails;
  }
  if (first - kSyllable < kLeads * kVowels * kTails) {
    const bool takes_tail = (first - kSyllable) % kTails == 0 && second - (kTail + 1) < kTails - 1;
    return takes_tail ? first + (second - kTail) : 0;
  }
  constexpr char32_t kFirstJoinedLetter = 0x9BE;  // Before it, only combining marks join.
  if (second < kFirstJoinedLetter && !record(second).combining_class) return 0;
  const auto pair = [](const Composition& c) { return std::pair(c.first, c.second); };
  const auto found = std::ranges::lower_bound(kCompositions, std::pair(first, second), {}, pair);
  const bool exists = found != std::end(kCompositions) && pair(*found) == std::pair(first, second);
  return exists ? found->composed : 0;
}

uint8_t combining_class(char32_t code) { return record(code).combining_class; }

void expand(std::u32string& word, const char32_t* Record::* mapping, std::u32string& scratch) {
  const auto changes = [&](char32_t code) {
    const Record& its = record(code);
    return its.*mapping || its.combining_class;
  };
  if (std::ranges::none_of(word, changes)) return;
  scratch.clear();
  for (const char32_t code : word) {
    if (const char32_t* replacement = record(code).*mapping) {
      scratch += replacement;
    } else {
      scratch += code;
    }
  }
  word.swap(scratch);
  for (auto mark = word.begin(); mark != word.end();) {
    mark = std::find_if(mark, word.end(), combining_class);
    const auto after = std::find_if_not(mark, word.end(), combining_class);
    if (after - mark > 1) std::ranges::stable_sort(mark, after, {}, combining_class);
    mark = after;
  }
}

void compose(std::u32string& word) {
  size_t starter = 0, size = 1;
  for (size_t i = 1; i < word.size(); ++i) {
    const char32_t code = word[i];
    const uint8_t its_class = combining_class(code);
    const bool blocked = size - 1 != starter && combining_class(word[size - 1]) >= its_class;
    if (const char32_t both = blocked ? 0 : composed(word[starter], code)) {
      word[starter] = both;
      continue;
    }
    if (its_class == 0) starter = size;
    word[size++] = code;
  }
  word.resize(size);
}

}  // namespace

constinit const std::array<Kind, 128> kAsciiKinds = [] {
  std::array<Kind, 128> kinds;
  for (char32_t code = 0; code < kinds.size(); ++code) kinds[code] = record(code).kind;
  return kinds;
}();

Character decode_character(const char* at, const char* end) {
  if (at == end) return {' ', Kind::space, end};
  const auto lead = static_cast<uint8_t>(*at);
  if (lead == '&') return entity(at + 1, end).value_or(character('&', at + 1));
  const int size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (end - at < size) return character(kReplacement, end);
  char32_t code = lead & (0x7F >> size);
  for (int i = 1; i < size; ++i) code = code << 6 | (at[i] & 0x3F);
  return character(code <= kLastCode ? code : kReplacement, at + size);
}

void normalise(std::u32string& word, bool fold_case, std::u32string& scratch) {
  expand(word, &Record::decomposed, scratch);
  if (fold_case) expand(word, &Record::folded, scratch);
  compose(word);
}

void lower(std::u32string& word, std::u32string& scratch) {
  expand(word, &Record::decomposed, scratch);
  if (word.size() > 1 && word.back() == U'Σ') word.back() = U'ς';
  scratch.clear();
  for (const char32_t code : word) {
    const Record& its = record(code);
    if (its.is_upper && its.folded) {
      scratch += its.folded;
    } else if (code != kDotAbove || !scratch.ends_with(U'i')) {
      scratch += code;
    }
  }
  word.swap(scratch);
  compose(word);
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) return text.push_back(static_cast<char>(code));
  const int size = code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
  text += static_cast<char>(0xFF00 >> size | code >> 6 * (size - 1));
  for (int i = size - 2; i >= 0; --i) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
}

}  // namespace lexicon
