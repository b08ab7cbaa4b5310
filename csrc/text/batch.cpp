#include "text/batch.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace lexicon {
namespace {

// Numbers tokens a block at a time, so that the cache misses of their look-ups overlap.
class Numbering {
 public:
  Numbering(const WordTable& vocabulary, Batch& batch) : vocabulary_(vocabulary), batch_(batch) {}

  size_t tokens() const { return batch_.ids.size() + count_; }

  __attribute__((always_inline)) void add(const Token& token) {
    if (token.word.size > kLongestWaiting) return add_long(token);
    Waiting& waiting = waiting_[count_++];
    waiting.chunks[0] = token.word.chunk(0);
    waiting.chunks[1] = token.word.second_chunk();
    waiting.chunks[2] = 0;
    if (token.word.size > 16) {
      waiting.chunks = {};
      std::memcpy(waiting.chunks.data(), token.word.data, token.word.size);
    }
    waiting.size = token.word.size;
    waiting.punctuation = token.punctuation;
    waiting.hash = WordTable::hash_of(token.word);
    vocabulary_.prefetch(waiting.hash);
    if (count_ == waiting_.size()) flush();
  }

  void flush() {
    const size_t done = batch_.ids.size(), count = std::exchange(count_, 0);
    batch_.ids.resize(done + count);
    batch_.punctuation.resize(done + count);
    int32_t* ids = batch_.ids.data() + done;
    uint8_t* punctuation = batch_.punctuation.data() + done;
    std::array<uint8_t, kBlock> unknown;
    size_t unknowns = 0;
    for (size_t i = 0; i < count; ++i) {
      ids[i] = vocabulary_.find(waiting_[i].word(), waiting_[i].hash);
      punctuation[i] = waiting_[i].punctuation;
      unknown[unknowns] = static_cast<uint8_t>(i);
      unknowns += ids[i] == WordTable::kMissing;
    }
    for (const size_t i : std::span(unknown).first(unknowns)) {
      batch_.new_words.prefetch(waiting_[i].hash);
    }
    for (const size_t i : std::span(unknown).first(unknowns)) {
      ids[i] = batch_.vocabulary_size + batch_.new_words.add(waiting_[i].word(), waiting_[i].hash);
    }
  }

 private:
  static constexpr size_t kLongestWaiting = 32, kBlock = 128;

  struct Waiting {
    std::array<uint64_t, 5> chunks;  // With their padding.
    uint64_t hash;
    size_t size;
    Punctuation punctuation;
    PaddedWord word() const { return {reinterpret_cast<const char*>(chunks.data()), size}; }
  };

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
  Batch& batch_;
  std::array<Waiting, kBlock> waiting_;
  size_t count_ = 0;
};

}  // namespace

Batch encode(std::span<const std::string_view> texts, std::string_view storage,
             TokenizerSettings settings, const WordTable& vocabulary) {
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
  if (2 * static_cast<size_t>(std::ranges::count_if(texts, is_foreign)) > texts.size()) {
    batch.new_words.reserve(std::min(bytes / kBytesForANewWord, kMostReserved));
  }

  TokenReader reader(settings, storage);
  Numbering numbering(vocabulary, batch);
  for (const std::string_view text : texts) {
    const Punctuation ending = reader.read(
        text, [&](const Token& token) __attribute__((always_inline)) { numbering.add(token); });
    batch.endings.push_back(ending);
    batch.offsets.push_back(static_cast<int64_t>(numbering.tokens()));
  }
  numbering.flush();
  batch.variants = std::move(reader.variants());
  return batch;
}

WordTable translate(std::span<const int32_t> ids, const WordTable& vocabulary,
                    const WordTable& new_words, const WordTable& other, int32_t* translated) {
  constexpr size_t kAhead = 8;
  const auto word_of = [&](size_t id) {
    return id < vocabulary.size() ? vocabulary[id] : new_words[id - vocabulary.size()];
  };
  std::vector<int32_t> numbers(vocabulary.size() + new_words.size()), met(ids.size() + 1);
  size_t distinct = 0;
  for (const int32_t id : ids) {
    met[distinct] = id;
    distinct += !std::exchange(numbers[id], 1);
  }
  WordTable lacking;
  lacking.reserve(distinct);
  for (size_t i = 0; i < distinct; ++i) {
    const PaddedWord word = word_of(met[i]),
                     coming = word_of(met[std::min(i + kAhead, distinct - 1)]);
    other.prefetch(coming);
    lacking.prefetch(coming);
    const int32_t found = other.find(word);
    numbers[met[i]] = found != WordTable::kMissing
                          ? found
                          : static_cast<int32_t>(other.size()) + lacking.add(word);
  }
  for (const int32_t id : ids) *translated++ = numbers[id];
  return lacking;
}

}  // namespace lexicon
