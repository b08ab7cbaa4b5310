#pragma once

#include <string>

// What a text holds besides words. Each matcher returns the end of its match at `at`, or null.
namespace lexicon {

const char* match_html_tag(const char* at, const char* end);
const char* match_colour_code(const char* at, const char* end);  // Of a terminal.

// A URL, a bare domain or an e-mail address.
const char* match_link(const char* at, const char* end);

const char* match_mention(const char* at, const char* end);

// These two append the token's one canonical spelling.
const char* match_emoticon(const char* at, const char* end, bool after_word, std::string& token);
const char* match_emoji(const char* at, const char* end, std::string& token);

// Of a whole tag: whether it only styles the words of a sentence, as <b> does.
bool is_inline_tag(const char* at, const char* end);

}  // namespace lexicon
