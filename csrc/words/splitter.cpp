#include "words/splitter.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "unicode/unicode.h"

namespace lexicon {
namespace {

constexpr int kSieveBits = 21;
constexpr uint8_t kMayStart = 1, kMayBe = 2;

class RollingHash {
 public:
  void add(char byte) { value_ = (value_ + static_cast<uint8_t>(byte) + 1) * 0x9E3779B97F4A7C15; }
  void set(std::vector<uint8_t>& sieve, uint8_t bits) const { sieve[index()] |= bits << shift(); }
  int bits(const std::vector<uint8_t>& sieve) const { return sieve[index()] >> shift(); }
  uint64_t value() const { return value_; }

 private:
  size_t index() const { return value_ >> (66 - kSieveBits); }
  int shift() const { return 2 * (value_ >> (64 - kSieveBits) & 3); }

  uint64_t value_ = 0;
};

}  // namespace

Splitter::Splitter(const WordTable& subwords, const float* likelihoods)
    : shift_(std::countl_zero(uint64_t{2 * subwords.size() + 1})),
      slots_(size_t{1} << (64 - shift_)),
      sieve_(size_t{1} << (kSieveBits - 2)) {
  std::vector<uint64_t> hashes(subwords.size());
  for (size_t id = 0; id < subwords.size(); ++id) {
    RollingHash hash;
    for (const char byte : subwords[id].view()) {
      if (starts_character(byte)) hash.set(sieve_, kMayStart);
      hash.add(byte);
    }
    hash.set(sieve_, kMayBe);
    hashes[id] = hash.value();
  }
  for (size_t id = 0; id < hashes.size(); ++id) {
    __builtin_prefetch(&slots_[hashes[std::min(id + 16, hashes.size() - 1)] >> shift_]);
    slots_[slot_of(hashes[id])] = {hashes[id], static_cast<int32_t>(id), likelihoods[id]};
  }
}

size_t Splitter::slot_of(uint64_t hash) const {
  size_t i = hash >> shift_;
  while (slots_[i].hash != hash && slots_[i].subword != WordTable::kMissing) {
    i = (i + 1) & (slots_.size() - 1);
  }
  return i;
}

void Splitter::split(std::string_view word, std::vector<int32_t>& found) const {
  constexpr size_t kMostBytes = 120, kMostCharacters = 16, kLongestSubword = 4 * kMostCharacters;
  constexpr float kPassedOver = -100;
  struct Way {
    float likelihood;
    uint32_t start;
    int32_t subword;
  };
  char text[kMostBytes + 2] = " ";
  const size_t size = 1 + word.copy(text + 1, kMostBytes);
  // All are fetched before any is looked up, so that their cache misses overlap.
  struct Candidate {
    uint64_t hash;
    uint8_t start, end;
    bool is_one_character;
  } candidates[(kMostBytes + 1) * kMostCharacters + 1];
  size_t count = 0;
  for (uint8_t start = 0; start < size; ++start) {
    if (!starts_character(text[start])) continue;
    RollingHash hash;
    const size_t last = std::min(size, start + kLongestSubword);
    for (uint8_t end = start + 1, characters = 0; end <= last; ++end) {
      hash.add(text[end - 1]);
      if (!starts_character(text[end])) continue;
      const int bits = hash.bits(sieve_);
      const bool is_first = ++characters == 1, is_candidate = is_first | ((bits & kMayBe) != 0);
      __builtin_prefetch(&slots_[(hash.value() >> shift_) * is_candidate]);
      candidates[count] = {hash.value(), start, end, is_first};
      count += is_candidate;
      if (!(bits & kMayStart) || characters == kMostCharacters) break;
    }
  }
  Way best[kMostBytes + 2];
  std::fill_n(best, size + 1, Way{-INFINITY, 0, WordTable::kMissing});
  best[0].likelihood = 0;
  for (const auto& [hash, start, end, is_one_character] : std::span(candidates, count)) {
    const Slot& slot = slots_[slot_of(hash)];
    const bool is_subword = slot.subword != WordTable::kMissing;
    if (!is_subword && !is_one_character) continue;
    const float likelihood = best[start].likelihood + (is_subword ? slot.likelihood : kPassedOver);
    if (likelihood > best[end].likelihood) best[end] = {likelihood, start, slot.subword};
  }
  for (size_t end = size; end > 0; end = best[end].start) {
    if (best[end].subword != WordTable::kMissing) found.push_back(best[end].subword);
  }
}

}  // namespace lexicon
