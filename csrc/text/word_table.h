#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace lexicon {

static_assert(std::endian::native == std::endian::little);

// Words are hashed and compared eight bytes at a time, so this many zeros must follow each.
constexpr size_t kWordPadding = 8;

struct PaddedWord {
  const char* data;
  size_t size;

  std::string_view view() const { return {data, size}; }
  uint64_t chunk(size_t offset) const {
    uint64_t bytes;
    std::memcpy(&bytes, data + offset, sizeof bytes);
    return bytes;
  }
};

// The result lives as long as `word` is left alone.
inline PaddedWord pad(std::string& word) {
  word.append(kWordPadding, '\0');
  return {word.data(), word.size() - kWordPadding};
}

// Numbers distinct words from zero, in the order of their arrival.
class WordTable {
 public:
  static constexpr int32_t kMissing = -1;

  size_t size() const { return starts_.size() - 1; }

  PaddedWord operator[](size_t id) const {
    return {&text_[starts_[id]], starts_[id + 1] - starts_[id] - kWordPadding};
  }

  size_t bytes() const {
    return text_.size() + size() * sizeof(size_t) + slots_.size() * sizeof(Slot);
  }

  void prefetch(PaddedWord word) const { __builtin_prefetch(&slots_[home_of(word)]); }

  int32_t find(PaddedWord word) const { return slots_[slot_of(word)].id; }

  int32_t add(PaddedWord word) {
    if (const int32_t known = find(word); known != kMissing) return known;
    text_.append(word.data, word.size + kWordPadding);
    starts_.push_back(text_.size());
    if (size() * 2 > slots_.size()) {
      slots_.assign(slots_.size() * 2, Slot{});
      for (size_t id = 0; id + 1 < size(); ++id) place(id);
    }
    place(size() - 1);
    return static_cast<int32_t>(size() - 1);
  }

 private:
  // Most words fit in `head`, so that a look-up touches one cache line.
  struct Slot {
    uint64_t head = 0;
    uint32_t size = 0;
    int32_t id = kMissing;
  };

  size_t home_of(PaddedWord word) const {
    constexpr uint64_t kGolden = 0x9E3779B97F4A7C15;
    uint64_t hash = word.chunk(0) * kGolden;
    for (size_t i = 8; i < word.size; i += 8) {
      hash = (std::rotl(hash, 29) ^ word.chunk(i)) * kGolden;
    }
    return hash >> std::countl_zero(uint64_t{slots_.size() - 1});
  }

  size_t slot_of(PaddedWord word) const {
    const uint64_t head = word.chunk(0);
    for (size_t i = home_of(word);; i = (i + 1) & (slots_.size() - 1)) {
      const Slot& slot = slots_[i];
      if (slot.id == kMissing) return i;
      if (slot.head != head || slot.size != static_cast<uint32_t>(word.size)) continue;
      if (word.size <= 8 || (*this)[slot.id].view() == word.view()) return i;
    }
  }

  void place(size_t id) {
    const PaddedWord word = (*this)[id];
    slots_[slot_of(word)] = {word.chunk(0), static_cast<uint32_t>(word.size),
                             static_cast<int32_t>(id)};
  }

  std::string text_;
  std::vector<size_t> starts_{0};
  std::vector<Slot> slots_ = std::vector<Slot>(64);
};

}  // namespace lexicon
