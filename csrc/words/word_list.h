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
  // Zero for a short word, and without a branch, which could not be predicted.
  uint64_t second_chunk() const { return chunk(8 * (size > 8)) & -uint64_t{size > 8}; }
};

// The result lives as long as `word` is left alone.
inline PaddedWord pad(std::string& word) {
  word.append(kWordPadding, '\0');
  return {word.data(), word.size() - kWordPadding};
}

// Padded words, one after another in one buffer.
class WordList {
 public:
  size_t size() const { return starts_.size() - 1; }
  size_t bytes() const { return text_.size() + size() * sizeof(size_t); }

  PaddedWord operator[](size_t id) const {
    return {&text_[starts_[id]], starts_[id + 1] - starts_[id] - kWordPadding};
  }

  void prefetch_start(size_t id) const { __builtin_prefetch(&starts_[id]); }
  void prefetch_text(size_t id) const { __builtin_prefetch(text_.data() + starts_[id] + 8); }

  void reserve(size_t words) { starts_.reserve(words + 1); }

  void append(PaddedWord word) {
    text_.append(word.data, word.size + kWordPadding);
    starts_.push_back(text_.size());
  }
  void append(std::string_view word) {
    text_.append(word).append(kWordPadding, '\0');
    starts_.push_back(text_.size());
  }

  // Each word ends with a line feed.
  static WordList of_lines(std::string_view lines) {
    WordList words;
    for (size_t end; (end = lines.find('\n')) != lines.npos; lines.remove_prefix(end + 1)) {
      words.append(lines.substr(0, end));
    }
    return words;
  }

 private:
  std::string text_;
  std::vector<size_t> starts_{0};
};

}  // namespace lexicon
