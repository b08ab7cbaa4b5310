#include "tally/fingerprints.h"

#include <algorithm>
#include <cstring>

#include "simd/isa.h"

namespace lexicon {
namespace {

constexpr uint64_t kOdd = 0xD6E8FEB86659FD93;

constexpr uint64_t mixed(uint64_t bits) {
  bits *= kOdd;
  return bits ^ bits >> 32;
}

}  // namespace

uint64_t text_hash(std::string_view text) {
  while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);
  uint64_t hash = mixed(text.size() + 1), bytes = 0;
  for (; text.size() >= sizeof bytes; text.remove_prefix(sizeof bytes)) {
    std::memcpy(&bytes, text.data(), sizeof bytes);
    hash = mixed(hash ^ bytes);
  }
  bytes = 0;
  std::ranges::copy(text, reinterpret_cast<char*>(&bytes));
  return mixed(mixed(hash ^ bytes));
}

Signature signature_of(std::span<const int32_t> ids, const uint32_t* word_hashes) {
  std::array<uint32_t, Signature().size()> least;
  if (ids.size() < kFewestForNearness) {
    uint64_t hash = 1;
    for (const int32_t id : ids) hash = mixed(hash ^ word_hashes[id]);
    for (uint32_t& lane : least) lane = static_cast<uint32_t>(hash = mixed(hash + 1));
  } else {
    loops().least_triple_hashes(ids.data(), ids.size(), word_hashes, least.data());
  }
  Signature signature;
  std::ranges::transform(least, signature.begin(),
                         [](uint32_t lane) { return static_cast<uint16_t>(lane * kOdd >> 48); });
  return signature;
}

}  // namespace lexicon
