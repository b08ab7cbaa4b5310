#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

// What tells documents apart, and what shows that two are nearly alike.
namespace lexicon {

// Of a text without its line end. Records hold these, so it must not change.
uint64_t text_hash(std::string_view text);

// Two documents agree in a lane about as often as a run of three words in either stands in
// both. Those of fewer than kFewestForNearness words agree in all lanes or in none.
using Signature = std::array<uint16_t, 16>;
constexpr size_t kFewestForNearness = 12;

Signature signature_of(std::span<const int32_t> ids, const uint32_t* word_hashes);

}  // namespace lexicon
