#include "text/patterns.h"

#include <algorithm>
#include <string_view>

#include "unicode/unicode.h"

namespace lexicon {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kTags[] = {
    "a",   "b",     "blockquote", "body", "br",  "center", "code",  "div",  "em",     "font",
    "h1",  "h2",    "h3",         "h4",   "h5",  "h6",     "head",  "hr",   "html",   "i",
    "img", "li",    "ol",         "p",    "pre", "s",      "small", "span", "strong", "sub",
    "sup", "table", "tbody",      "td",   "th",  "thead",  "tr",    "u",    "ul"};
constexpr std::string_view kDomainEndings[] = {"com", "org", "net", "gov", "edu"};
constexpr std::string_view kFaces[] = {"<3",  "</3", "-_-", "^_^", "^^",  "^.^", ">_<",
                                       ">.<", "T_T", ";_;", "o_O", "O_o", ">:("};
constexpr std::ptrdiff_t kLongestHost = 64;
constexpr char32_t kJoiner = 0x200D, kEmojiStyle = 0xFE0F;

// Of ASCII. It is made while compiling, and a test is then one shift.
struct CharacterSet {
  consteval CharacterSet(const char* members) {
    for (; *members; ++members) bits[*members / 64] |= uint64_t{1} << *members % 64;
  }
  uint64_t bits[2] = {};
};

bool one_of(char32_t code, CharacterSet set) {
  return code < 0x80 && (code < 64 ? set.bits[0] : set.bits[1]) >> code % 64 & 1;
}

bool is_word_part(const Character& c) { return c.kind == Kind::letter || c.kind == Kind::digit; }

bool equals_folded(std::string_view text, std::string_view lower) {
  return std::ranges::equal(text, lower, {},
                            [](char c) { return is_ascii_letter(c) ? c | 0x20 : c; });
}

bool starts_folded(const char* at, const char* end, std::string_view lower) {
  return equals_folded(std::string_view(at, end - at).substr(0, lower.size()), lower);
}

template <size_t N>
bool is_listed(std::string_view text, const std::string_view (&list)[N]) {
  return std::ranges::any_of(list, [&](auto item) { return equals_folded(text, item); });
}

const char* match_literal(const char* at, const char* end, std::string_view literal) {
  for (const char expected : literal) {
    const Character c = read_character(at, end);
    if (c.code != static_cast<char32_t>(expected)) return nullptr;
    at = c.next;
  }
  return at;
}

const char* end_of_url(const char* at, const char* end) {
  while (true) {
    const Character c = read_character(at, end);
    const bool foreign_letter = c.code >= 0x80 && (is_word_part(c) || c.kind == Kind::mark);
    if (!foreign_letter && (c.code <= ' ' || c.code >= 0x7F || one_of(c.code, "<>\""))) return at;
    at = c.next;
  }
}

const char* end_of_host(const char* at, const char* end) {
  end = at + std::min(end - at, kLongestHost);
  while (at < end &&
         (is_ascii_alnum(*at) || (one_of(*at, "._+-") && at + 1 < end && is_ascii_alnum(at[1])))) {
    ++at;
  }
  return at;
}

}  // namespace

const char* match_html_tag(const char* at, const char* end) {
  at = match_literal(at, end, "<");
  if (!at) return nullptr;
  if (at < end && *at == '/') ++at;
  const char* after_name = std::find_if_not(at, end, is_ascii_alnum);
  if (!is_listed({at, after_name}, kTags)) return nullptr;
  // "a <b and c> d" is prose: words in a real tag come with an equals sign.
  bool has_words = false, has_equals = false;
  for (at = after_name; at < end;) {
    const Character c = read_character(at, end);
    if (c.code == '<') break;
    if (c.code == '>') return has_words == has_equals ? c.next : nullptr;
    has_words |= c.kind != Kind::space && c.code != '/';
    has_equals |= c.code == '=';
    at = c.next;
  }
  return nullptr;
}

bool is_inline_tag(const char* at, const char* end) {
  constexpr std::string_view kInline[] = {"a", "b",     "code", "em",     "font", "i",
                                          "s", "small", "span", "strong", "u"};
  at += at[1] == '/' ? 2 : 1;
  return is_listed({at, std::find_if_not(at, end, is_ascii_alnum)}, kInline);
}

const char* match_colour_code(const char* at, const char* end) {
  at = match_literal(at, end, "\x1b[");
  if (!at) return nullptr;
  at = std::find_if_not(at, end, [](char c) { return is_ascii_digit(c) || c == ';'; });
  return at < end && is_ascii_letter(*at) ? at + 1 : nullptr;
}

const char* match_link(const char* at, const char* end) {
  const char* after = end_of_host(at, end);
  const std::string_view host(at, after);
  const size_t dot = host.rfind('.');
  if (dot == host.npos && (after == end || !one_of(*after, ":@."))) return nullptr;
  for (const auto prefix : {"http://"sv, "https://"sv, "ftp://"sv}) {
    if (starts_folded(at, end, prefix)) return end_of_url(at, end);
  }
  if (starts_folded(at, end, "www.") && is_word_part(read_character(at + 4, end))) {
    return end_of_url(at, end);
  }
  if (after == at) return nullptr;
  if (after < end && *after == '@') {
    const std::string_view domain(after + 1, end_of_host(after + 1, end));
    if (domain.find('.') != domain.npos) return domain.data() + domain.size();
  }
  if (dot == host.npos) return nullptr;
  const std::string_view ending = host.substr(dot + 1);
  const bool has_path = after < end && *after == '/';
  const bool is_shortener = equals_folded(ending, "co") || equals_folded(ending, "ly");
  if (!is_listed(ending, kDomainEndings) && !(has_path && is_shortener)) return nullptr;
  return has_path ? end_of_url(after, end) : after;
}

const char* match_mention(const char* at, const char* end) {
  const char* name = match_literal(at, end, "@");
  if (!name) return nullptr;
  for (at = name;;) {
    const Character c = read_character(at, end);
    const bool possessive = c.kind == Kind::apostrophe && at != name;
    if (!is_word_part(c) && c.kind != Kind::mark && c.code != '_' && !possessive) break;
    at = c.next;
  }
  return at == name ? nullptr : at;
}

const char* match_emoticon(const char* at, const char* end, bool after_word, std::string& token) {
  const Character eyes = read_character(at, end);
  if (!one_of(eyes.code, ":;=<>-^ToO")) return nullptr;
  for (const std::string_view face : kFaces) {
    if (eyes.code != static_cast<char32_t>(face[0])) continue;
    const char* after = match_literal(at, end, face);
    if (after && !is_word_part(read_character(after, end))) {
      token += face;
      return after;
    }
  }
  if (!one_of(eyes.code, ":;=")) return nullptr;
  const Character nose = read_character(eyes.next, end);
  const bool has_nose = nose.code == '-' || nose.kind == Kind::apostrophe;
  const Character mouth = has_nose ? read_character(nose.next, end) : nose;
  // Straight after a word, "plan:D" and "path:/" are too often no faces.
  if (!one_of(mouth.code, "()") && (after_word || !one_of(mouth.code, "[]DdPpOo/\\|*"))) {
    return nullptr;
  }
  Character last = mouth;
  while (read_character(last.next, end).code == mouth.code) last = read_character(last.next, end);
  if (is_word_part(read_character(last.next, end))) return nullptr;
  token += static_cast<char>(eyes.code);
  if (has_nose) token += nose.code == '-' ? '-' : '\'';
  token += static_cast<char>(is_ascii_letter(mouth.code) ? mouth.code & ~0x20 : mouth.code);
  return last.next;
}

const char* match_emoji(const char* at, const char* end, std::string& token) {
  const auto is_emoji = [](const Character& c) {
    return c.kind == Kind::emoji || c.kind == Kind::text_style_emoji;
  };
  Character c = read_character(at, end);
  if (c.kind == Kind::flag_half) {
    const Character second = read_character(c.next, end);
    if (second.kind != Kind::flag_half) return nullptr;
    append_utf8(token, c.code);
    append_utf8(token, second.code);
    return second.next;
  }
  if (!is_emoji(c)) return nullptr;
  while (true) {
    append_utf8(token, c.code);
    if (c.kind == Kind::text_style_emoji) append_utf8(token, kEmojiStyle);
    bool joined = false;
    for (at = c.next; (c = read_character(at, end)).kind == Kind::invisible; at = c.next) {
      joined = c.code == kJoiner;
    }
    if (!joined || !is_emoji(c)) return at;
    append_utf8(token, kJoiner);
  }
}

}  // namespace lexicon
