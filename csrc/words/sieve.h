#pragma once

#include <cstdint>
#include <vector>

namespace lexicon {

// A bit for each hash that was added. It may also hold some that were not.
class Sieve {
 public:
  explicit Sieve(int bits) : shift_(64 - bits), words_(size_t{1} << (bits - 6)) {}

  bool may_hold(uint64_t hash) const { return words_[hash >> shift_ >> 6] & bit_of(hash); }
  void add(uint64_t hash) { words_[hash >> shift_ >> 6] |= bit_of(hash); }

 private:
  uint64_t bit_of(uint64_t hash) const { return uint64_t{1} << (hash >> shift_ & 63); }

  int shift_;
  std::vector<uint64_t> words_;
};

}  // namespace lexicon
