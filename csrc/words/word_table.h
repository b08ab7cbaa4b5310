#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <stdexcept>
#include <utility>
#include <vector>

#include "huge_pages.h"
#include "words/word_list.h"

namespace lexicon {

// Numbers distinct words from zero, in the order of their arrival.
class WordTable {
  struct Slot;

 public:
  static constexpr int32_t kMissing = -1;

  // For a tight loop, while the table is left alone.
  class Finder {
   public:
    explicit Finder(const WordTable& table) : slots_(table.slots_.data()), shift_(table.shift_) {}

    void prefetch(uint64_t hash) const { __builtin_prefetch(&slots_[hash >> shift_]); }
    // Finds a short word in its first slot, without a branch. Any other is missing.
    int32_t at_once(uint64_t first_chunk, uint64_t second_chunk, size_t size, uint64_t hash) const {
      const Slot& slot = slots_[hash >> shift_];
      const uint64_t difference = (slot.head ^ first_chunk) | (size > kBytesInSlot) |
                                  (slot.tail ^ static_cast<uint32_t>(second_chunk << 8 | size));
      return slot.id | -int32_t{difference != 0};
    }

   private:
    const Slot* slots_;
    int shift_;
  };

  WordTable() = default;

  explicit WordTable(WordList distinct) : words_(std::move(distinct)) {
    reserve(size());
    place_all();
  }

  size_t size() const { return words_.size(); }
  size_t bytes() const { return words_.bytes() + slots_.size() * sizeof(Slot); }
  const WordList& words() const { return words_; }
  PaddedWord operator[](size_t id) const { return words_[id]; }

  // It is the same for all tables, so it can be kept from a prefetch for several look-ups.
  static uint64_t hash_of(PaddedWord word) {
    return hash_of(word.chunk(0), word.second_chunk(), word);
  }
  static uint64_t hash_of(uint64_t first_chunk, uint64_t second_chunk, PaddedWord word) {
    constexpr uint64_t kGolden = 0x9E3779B97F4A7C15;
    uint64_t hash = (std::rotl(first_chunk * kGolden, 29) ^ second_chunk) * kGolden;
    for (size_t i = 16; i < word.size; i += 8) {
      hash = (std::rotl(hash, 29) ^ word.chunk(i)) * kGolden;
    }
    return hash;
  }

  void prefetch(uint64_t hash) const { __builtin_prefetch(&slots_[hash >> shift_]); }
  void prefetch(PaddedWord word, bool is_needed = true) const {
    prefetch(hash_of(word) * is_needed);
  }

  __attribute__((always_inline)) int32_t find(PaddedWord word, uint64_t hash) const {
    return slots_[slot_of(word, hash)].id;
  }
  __attribute__((always_inline)) int32_t find(PaddedWord word) const {
    return find(word, hash_of(word));
  }

  // Calls take(place, word, hash) for each, once all that its look-up reads has been fetched: the
  // slot, and for a long word then its start and its text. `take` may add to the table.
  template <class Take>
  void look_up_each(const WordList& words, Take take) const {
    std::vector<uint64_t> hashes(words.size() + 3 * kAhead);
    for (size_t i = 0; i < words.size(); ++i) {
      hashes[i] = (hash_of(words[i]) & ~uint64_t{1}) | (words[i].size > kBytesInSlot);
    }
    const auto long_one = [&](uint64_t hash) {
      return std::max(slots_[hash >> shift_].id, 0) * (hash & 1);
    };
    for (size_t i = 0; i < words.size(); ++i) {
      prefetch(hashes[i + 3 * kAhead]);
      words_.prefetch_start(long_one(hashes[i + 2 * kAhead]));
      words_.prefetch_text(long_one(hashes[i + kAhead]));
      take(i, words[i], hashes[i]);
    }
  }

  void find_all(const WordList& words, int32_t* ids) const {
    size_t hopeless = 0;  // As words in another alphabet are.
    for (size_t i = 0; i < words.size(); ++i) hopeless += !may_hold(words[i]);
    if (hopeless > words.size() / 2) {
      for (size_t i = 0; i < words.size(); ++i)
        ids[i] = may_hold(words[i]) ? find(words[i]) : kMissing;
      return;
    }
    look_up_each(words,
                 [&](size_t i, PaddedWord word, uint64_t hash) { ids[i] = find(word, hash); });
  }

  // Of a table that is still empty.
  void reserve(size_t words) {
    shift_ = std::min<int>(shift_, std::countl_zero(uint64_t{2 * words}));
    slots_.resize(size_t{1} << (64 - shift_));
    words_.reserve(words);
  }

  int32_t add(PaddedWord word, uint64_t hash) {
    const size_t slot = slot_of(word, hash);
    return slots_[slot].id != kMissing ? slots_[slot].id : insert(word, slot);
  }
  int32_t add(PaddedWord word) { return add(word, hash_of(word)); }

 private:
  // Most words fit in `head` and `tail`, so that a look-up touches one cache line.
  struct Slot {
    uint64_t head = 0;
    uint32_t tail = 0;
    int32_t id = kMissing;
  };
  static constexpr size_t kBytesInSlot = 11, kAhead = 8;

  bool may_hold(PaddedWord word) const { return first_bytes_[word.chunk(0) & 0xFF]; }

  // Three more bytes, and the size.
  static uint32_t tail_of(PaddedWord word) {
    return static_cast<uint32_t>(word.second_chunk() << 8 | std::min<size_t>(word.size, 255));
  }

  __attribute__((noinline)) bool ends_alike(size_t id, PaddedWord word) const {
    const PaddedWord known = (*this)[id];
    if (known.size != word.size) return false;
    uint64_t difference = known.chunk(word.size - 8) ^ word.chunk(word.size - 8);
    for (size_t i = 8; i + 8 < word.size; i += 8) difference |= known.chunk(i) ^ word.chunk(i);
    return !difference;
  }

  __attribute__((always_inline)) size_t slot_of(PaddedWord word, uint64_t hash) const {
    const uint64_t head = word.chunk(0);
    const uint32_t tail = tail_of(word);
    for (size_t i = hash >> shift_;; i = (i + 1) & (slots_.size() - 1)) {
      const Slot& slot = slots_[i];
      if (slot.id == kMissing) return i;
      if ((slot.head ^ head) | (slot.tail ^ tail)) continue;
      if (word.size <= kBytesInSlot || ends_alike(slot.id, word)) return i;
    }
  }

  __attribute__((noinline)) int32_t insert(PaddedWord word, size_t slot) {
    const auto id = static_cast<int32_t>(size());
    const Slot filled = {word.chunk(0), tail_of(word), id};
    first_bytes_[word.chunk(0) & 0xFF] = true;
    words_.append(word);
    slots_[slot] = filled;
    if (size() * 2 > slots_.size()) {
      slots_.assign(slots_.size() * 2, Slot{});
      --shift_;
      place_all();
    }
    return id;
  }

  void place_all() {
    for (size_t id = 0; id < size(); ++id) {
      prefetch(words_[std::min(id + kAhead, size() - 1)]);
      const PaddedWord word = words_[id];
      Slot& slot = slots_[slot_of(word, hash_of(word))];
      if (slot.id != kMissing) throw std::invalid_argument("words must be distinct");
      first_bytes_[word.chunk(0) & 0xFF] = true;
      slot = {word.chunk(0), tail_of(word), static_cast<int32_t>(id)};
    }
  }

  WordList words_;
  std::array<bool, 256> first_bytes_ = {};
  int shift_ = 58;
  Table<Slot> slots_ = Table<Slot>(size_t{1} << (64 - shift_));
};

}  // namespace lexicon
