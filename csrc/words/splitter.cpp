#include "words/splitter.h"

#include <algorithm>
#include <cmath>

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

 private:
  size_t index() const { return value_ >> (66 - kSieveBits); }
  int shift() const { return 2 * (value_ >> (64 - kSieveBits) & 3); }

  uint64_t value_ = 0;
};

}  // namespace

Splitter::Splitter(const WordTable& subwords, const float* likelihoods)
    : subwords_(subwords), likelihoods_(likelihoods), sieve_(size_t{1} << (kSieveBits - 2)) {
  for (size_t id = 0; id < subwords.size(); ++id) {
    RollingHash hash;
    for (const char byte : subwords[id].view()) {
      if (starts_character(byte)) hash.set(sieve_, kMayStart);
      hash.add(byte);
    }
    hash.set(sieve_, kMayBe);
  }
}

void Splitter::split(std::string_view word, std::vector<int32_t>& found) const {
  constexpr size_t kMostBytes = 120, kMostCharacters = 16, kLongestSubword = 4 * kMostCharacters;
  constexpr float kPassedOver = -100;
  struct Way {
    float likelihood = -INFINITY;
    uint32_t start = 0;
    int32_t subword = WordTable::kMissing;
  };
  char text[kMostBytes + 2] = " ";
  const size_t size = 1 + word.copy(text + 1, kMostBytes);
  Way best[kMostBytes + 2];
  best[0].likelihood = 0;
  for (uint32_t start = 0; start < size; ++start) {
    if (!starts_character(text[start])) continue;
    char subword[kLongestSubword + kWordPadding] = {};
    RollingHash hash;
    const size_t last = std::min(size, start + kLongestSubword);
    for (size_t end = start + 1, characters = 0; end <= last; ++end) {
      hash.add(subword[end - start - 1] = text[end - 1]);
      if (!starts_character(text[end])) continue;
      const int bits = hash.bits(sieve_);
      const int32_t id =
          bits & kMayBe ? subwords_.find({subword, end - start}) : WordTable::kMissing;
      if (++characters == 1 || id != WordTable::kMissing) {
        const float likelihood = best[start].likelihood + (id < 0 ? kPassedOver : likelihoods_[id]);
        if (likelihood > best[end].likelihood) best[end] = {likelihood, start, id};
      }
      if (!(bits & kMayStart) || characters == kMostCharacters) break;
    }
  }
  for (size_t end = size; end > 0; end = best[end].start) {
    if (best[end].subword != WordTable::kMissing) found.push_back(best[end].subword);
  }
}

}  // namespace lexicon
