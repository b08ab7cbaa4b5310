#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "tally/tally.h"

// A run is a file of keys with their sums, ordered by a key's first eight bytes as a number, then
// by the key. Failures of the disk throw std::system_error.
namespace lexicon {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

class RunWriter {
 public:
  explicit RunWriter(const std::filesystem::path& path);
  void write(std::string_view key, const TermSums& sums);
  void close();

 private:
  void flush();

  File file_;
  std::string pending_;
};

class RunReader {
 public:
  explicit RunReader(const std::filesystem::path& path);
  bool next();

  uint64_t head = 0;
  std::string key;
  TermSums sums;

 private:
  bool has_byte();
  uint8_t read_byte();
  int64_t read_number();

  File file_;
  std::string buffer_;
  size_t at_ = 0;
};

// Adds up runs into one, of the keys that stand in at least `min_documents`. Counts those.
size_t merge_runs(std::span<const std::filesystem::path> runs, const std::filesystem::path& merged,
                  int64_t min_documents);

}  // namespace lexicon
