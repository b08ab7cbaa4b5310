#include "words/splitter.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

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

  uint64_t value_;  // Braces make it zero.
};

}  // namespace

Splitter::Splitter(const WordList& subwords, const float* likelihoods)
    : size_(subwords.size()),
      shift_(std::countl_zero(uint64_t{2 * subwords.size() + 1})),
      slots_(size_t{1} << (64 - shift_)),
      sieve_(size_t{1} << (kSieveBits - 2)) {
  std::vector<uint64_t> hashes(subwords.size());
  for (size_t id = 0; id < subwords.size(); ++id) {
    RollingHash hash{};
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

bool Splitter::has_subword(std::string_view text) const {
  RollingHash hash{};
  for (const char byte : text) hash.add(byte);
  return slots_[slot_of(hash.value())].subword != WordTable::kMissing;
}

void Splitter::split(std::string_view word, std::vector<int32_t>& found) const {
  constexpr size_t kMostBytes = 120, kMostCharacters = 16;
  constexpr float kPassedOver = -100;
  struct Way {
    float likelihood;
    uint32_t start;
    int32_t subword;
  };
  char text[kMostBytes + 2] = " ";
  const size_t size = 1 + word.copy(text + 1, kMostBytes);
  // All starts grow by a character in each round, so that their cache misses overlap.
  struct Growing {
    RollingHash hash;
    uint8_t start, end;
  } growing[kMostBytes + 1];
  struct Candidate {
    uint64_t hash;
    uint8_t start, end;
  } candidates[kMostBytes + 1][kMostCharacters + 1];
  uint8_t counts[kMostBytes + 1];
  size_t alive = 0;
  for (uint8_t start = 0; start < size; ++start) {
    growing[alive] = {RollingHash{}, start, start};
    counts[start] = 0;
    alive += starts_character(text[start]);
  }
  for (size_t characters = 1; alive && characters <= kMostCharacters; ++characters) {
    for (Growing each : std::span(growing, std::exchange(alive, 0))) {
      do each.hash.add(text[each.end++]);
      while (!starts_character(text[each.end]));
      const int bits = each.hash.bits(sieve_);
      const bool is_candidate = (characters == 1) | ((bits & kMayBe) != 0);
      __builtin_prefetch(&slots_[(each.hash.value() >> shift_) * is_candidate], 0, 2);
      candidates[each.start][counts[each.start]] = {each.hash.value(), each.start, each.end};
      counts[each.start] += is_candidate;
      growing[alive] = each;
      alive += (bits & kMayStart) & (each.end < size);
    }
  }
  Way best[kMostBytes + 2];
  std::fill_n(best, size + 1, Way{-INFINITY, 0, WordTable::kMissing});
  best[0].likelihood = 0;
  for (uint32_t start = 0; start < size; ++start) {
    float of_none = kPassedOver;  // Only one character may be passed over.
    for (const Candidate& each : std::span(candidates[start], counts[start])) {
      const Slot& slot = slots_[slot_of(each.hash)];
      const float likelihood =
          best[start].likelihood + (slot.subword < 0 ? of_none : slot.likelihood);
      if (likelihood > best[each.end].likelihood)
        best[each.end] = {likelihood, start, slot.subword};
      of_none = -INFINITY;
    }
  }
  for (size_t end = size; end > 0; end = best[end].start) {
    if (best[end].subword != WordTable::kMissing) found.push_back(best[end].subword);
  }
}

}  // namespace lexicon
