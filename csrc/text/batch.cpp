#include "text/batch.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "text/list_items.h"

namespace lexicon {
namespace {

// Numbers tokens a block at a time, so that the cache misses of their look-ups overlap.
class Numbering {
 public:
  Numbering(const WordTable& vocabulary, Batch& batch, bool is_foreign)
      : vocabulary_(vocabulary), batch_(batch), recent_(size_t{is_foreign} << kRecentBits) {}

  size_t tokens() const { return batch_.ids.size() + (next_ - waiting_.data()); }

  __attribute__((always_inline)) void add(const Token& token) {
    if (token.word.size > kLongestWaiting) return add_long(token);
    Waiting& waiting = *next_++;
    waiting.chunks[0] = token.word.chunk(0);
    waiting.chunks[1] = token.word.chunk(8);
    waiting.chunks[2] = 0;
    if (token.word.size > 16) {
      waiting.chunks[2] = token.word.chunk(16);
      waiting.chunks[3] = token.word.size > 24 ? token.word.chunk(24) : 0;
      waiting.chunks[4] = 0;
    }
    waiting.size = token.word.size;
    waiting.punctuation = token.punctuation;
    waiting.hash = WordTable::hash_of(token.word.chunk(0), token.word.chunk(8), token.word);
    finder_.prefetch(waiting.hash);
    if (&waiting == &waiting_.back()) [[unlikely]]
      flush();
  }

  __attribute__((noinline)) void flush() {
    const size_t done = batch_.ids.size();
    const size_t count = std::exchange(next_, waiting_.data()) - waiting_.data();
    batch_.ids.resize(done + count);
    batch_.punctuation.resize(done + count);
    int32_t* ids = batch_.ids.data() + done;
    uint8_t* punctuation = batch_.punctuation.data() + done;
    for (size_t i = 0; i < count; ++i) punctuation[i] = waiting_[i].punctuation;
    const uint64_t missing = recent_.empty() ? find_short(count, ids) : find_recent(count, ids);
    look_up(missing, ids);
    if (recent_.empty()) return;
    for_each_bit(missing, [&](size_t i) {
      const auto& chunks = waiting_[i].chunks;
      recent_of(waiting_[i]) = {
          {chunks[0], chunks[1], chunks[2]}, static_cast<uint32_t>(waiting_[i].size), ids[i]};
    });
  }

 private:
  static constexpr size_t kLongestWaiting = 32, kBlock = 64;
  static constexpr int kRecentBits = 13;

  struct Waiting {
    std::array<uint64_t, 5> chunks;  // With their padding.
    uint64_t hash;
    size_t size;
    Punctuation punctuation;
    PaddedWord word() const { return {reinterpret_cast<const char*>(chunks.data()), size}; }
  };

  // In an alphabet of two bytes a letter, most words are too long for a table's slots.
  struct Recent {
    std::array<uint64_t, 3> chunks = {};
    uint32_t size = 0;
    int32_t id = 0;

    bool is(const Waiting& other) const {
      const uint64_t difference = (chunks[0] ^ other.chunks[0]) | (chunks[1] ^ other.chunks[1]) |
                                  (chunks[2] ^ other.chunks[2]) | (size ^ other.size);
      return !difference & (size <= sizeof chunks);
    }
  };

  template <class Take>
  static void for_each_bit(uint64_t bits, Take take) {
    for (; bits; bits &= bits - 1) take(std::countr_zero(bits));
  }

  Recent& recent_of(const Waiting& waiting) { return recent_[waiting.hash >> (64 - kRecentBits)]; }

  // These two find most words without a branch, and give a bit for each of the others.
  uint64_t find_short(size_t count, int32_t* ids) const {
    uint64_t missing = 0;
    for (size_t i = count; i-- > 0;) {
      const Waiting& each = waiting_[i];
      ids[i] = finder_.at_once(each.chunks[0], each.chunks[1], each.size, each.hash);
      missing = 2 * missing + (ids[i] < 0);
    }
    return missing;
  }

  uint64_t find_recent(size_t count, int32_t* ids) {
    uint64_t missing = 0;
    for (size_t i = count; i-- > 0;) {
      const Recent& recent = recent_of(waiting_[i]);
      ids[i] = recent.id;
      missing = 2 * missing + !recent.is(waiting_[i]);
    }
    return missing;
  }

  void look_up(uint64_t places, int32_t* ids) {
    for_each_bit(places, [&](size_t i) { batch_.new_words.prefetch(waiting_[i].hash); });
    for_each_bit(places, [&](size_t i) {
      const PaddedWord word = waiting_[i].word();
      ids[i] = vocabulary_.find(word, waiting_[i].hash);
      if (ids[i] < 0)
        ids[i] = batch_.vocabulary_size + batch_.new_words.add(word, waiting_[i].hash);
    });
  }

  int32_t number_of(PaddedWord word) {
    const int32_t id = vocabulary_.find(word);
    return id != WordTable::kMissing ? id : batch_.vocabulary_size + batch_.new_words.add(word);
  }

  void add_long(const Token& token) {
    flush();
    if (token.word.size > kLongestWord && !batch_.overlong) batch_.overlong = batch_.documents();
    batch_.ids.push_back(number_of(token.word));
    batch_.punctuation.push_back(token.punctuation);
  }

  const WordTable& vocabulary_;
  const WordTable::Finder finder_{vocabulary_};
  Batch& batch_;
  std::array<Waiting, kBlock> waiting_;
  std::vector<Recent> recent_;
  Waiting* next_ = waiting_.data();
};

}  // namespace

Batch encode(std::span<const std::string_view> texts, std::string_view storage,
             TokenizerSettings settings, const WordTable& vocabulary, bool finds_items) {
  constexpr size_t kUsualTokenBytes = 5;
  Batch batch;
  batch.vocabulary_size = static_cast<int32_t>(vocabulary.size());
  size_t bytes = 0;
  for (const std::string_view text : texts) bytes += text.size();
  batch.ids.reserve(bytes / kUsualTokenBytes);
  batch.punctuation.reserve(bytes / kUsualTokenBytes);

  // In another alphabet nearly every word is new, and a growing table would place each many times.
  constexpr size_t kBytesForANewWord = 48, kMostReserved = 1 << 16;
  const auto is_foreign = [](std::string_view text) {
    return !text.empty() && text[text.size() / 2] & 0x80;
  };
  const bool are_foreign = 2 * std::ranges::count_if(texts, is_foreign) > std::ssize(texts);
  if (are_foreign) batch.new_words.reserve(std::min(bytes / kBytesForANewWord, kMostReserved));

  TokenReader reader(settings, storage);
  Numbering numbering(vocabulary, batch, are_foreign && bytes > kMostReserved);
  for (const std::string_view text : texts) {
    ListItems items(text);
    const auto take = [&](const Token& token)
                          __attribute__((always_inline)) { numbering.add(token); };
    const auto take_item = [&](const Token& token) __attribute__((always_inline)) {
      if (items.starts_one(token.begin, token.end)) {
        batch.item_starts.push_back(static_cast<int64_t>(numbering.tokens()));
      }
      numbering.add(token);
    };
    batch.endings.push_back(finds_items ? reader.read(text, take_item) : reader.read(text, take));
    batch.offsets.push_back(static_cast<int64_t>(numbering.tokens()));
  }
  numbering.flush();
  batch.variants = std::move(reader.variants());
  return batch;
}

WordTable translate(std::span<const int32_t> ids, const WordTable& vocabulary,
                    const WordTable& new_words, const WordTable& other, int32_t* translated) {
  const auto word_of = [&](size_t id) {
    return id < vocabulary.size() ? vocabulary[id] : new_words[id - vocabulary.size()];
  };
  std::vector<int32_t> numbers(vocabulary.size() + new_words.size()), met(ids.size() + 1);
  size_t distinct = 0;
  for (const int32_t id : ids) {
    met[distinct] = id;
    distinct += !std::exchange(numbers[id], 1);
  }
  WordList words, lacking;
  for (const int32_t id : std::span(met).first(distinct)) words.append(word_of(id));
  other.look_up_each(words, [&](size_t i, PaddedWord word, uint64_t hash) {
    int32_t& number = numbers[met[i]] = other.find(word, hash);
    if (number != WordTable::kMissing) return;
    number = static_cast<int32_t>(other.size() + lacking.size());
    lacking.append(word);
  });
  for (const int32_t id : ids) *translated++ = numbers[id];
  return WordTable(std::move(lacking));
}

}  // namespace lexicon
