#include "tally/runs.h"

#include <cstring>
#include <queue>
#include <system_error>
#include <tuple>

namespace lexicon {
namespace {

constexpr size_t kBufferBytes = 1 << 16;

[[noreturn]] void fail(int code) { throw std::system_error(code, std::generic_category()); }

File open(const std::filesystem::path& path, const char* mode) {
#ifdef _WIN32
  File file(_wfopen(path.c_str(), std::filesystem::path(mode).c_str()));
#else
  File file(std::fopen(path.c_str(), mode));
#endif
  if (!file) fail(errno);
  return file;
}

// Seven bits a byte, the sign lowest: most sums in a run are those of a single document.
void append_number(std::string& bytes, int64_t number) {
  uint64_t rest = static_cast<uint64_t>(number) << 1 ^ static_cast<uint64_t>(number >> 63);
  for (; rest >= 0x80; rest >>= 7) bytes += static_cast<char>(rest | 0x80);
  bytes += static_cast<char>(rest);
}

}  // namespace

RunWriter::RunWriter(const std::filesystem::path& path) : file_(open(path, "wb")) {}

void RunWriter::write(std::string_view key, const TermSums& sums) {
  append_number(pending_, static_cast<int64_t>(key.size()));
  pending_ += key;
  for (const int64_t number : sums.numbers()) append_number(pending_, number);
  if (pending_.size() >= kBufferBytes) flush();
}

void RunWriter::flush() {
  if (std::fwrite(pending_.data(), 1, pending_.size(), file_.get()) != pending_.size()) fail(errno);
  pending_.clear();
}

void RunWriter::close() {
  flush();
  if (std::fclose(file_.release()) != 0) fail(errno);
}

RunReader::RunReader(const std::filesystem::path& path) : file_(open(path, "rb")) {}

bool RunReader::has_byte() {
  if (at_ < buffer_.size()) return true;
  buffer_.resize(kBufferBytes);
  buffer_.resize(std::fread(buffer_.data(), 1, kBufferBytes, file_.get()));
  if (std::ferror(file_.get())) fail(errno);
  at_ = 0;
  return !buffer_.empty();
}

uint8_t RunReader::read_byte() {
  if (!has_byte()) fail(EIO);
  return static_cast<uint8_t>(buffer_[at_++]);
}

int64_t RunReader::read_number() {
  uint64_t bits = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const uint8_t byte = read_byte();
    bits |= uint64_t{byte & 0x7Fu} << shift;
    if (byte < 0x80) return static_cast<int64_t>(bits >> 1 ^ (0 - (bits & 1)));
  }
  fail(EIO);
}

bool RunReader::next() {
  if (!has_byte()) return false;
  key.clear();
  for (int64_t left = read_number(); left > 0; --left) key += static_cast<char>(read_byte());
  head = 0;
  std::memcpy(&head, key.data(), std::min(key.size(), sizeof head));
  sums = {read_number(), read_number(), read_number(), read_number()};
  for (int64_t& number : sums.evidence) number = read_number();
  return true;
}

size_t merge_runs(std::span<const std::filesystem::path> runs, const std::filesystem::path& merged,
                  int64_t min_documents) {
  std::vector<RunReader> readers(runs.begin(), runs.end());
  const auto later = [](const RunReader* a, const RunReader* b) {
    return std::tie(a->head, a->key) > std::tie(b->head, b->key);
  };
  std::priority_queue<RunReader*, std::vector<RunReader*>, decltype(later)> queue(later);
  for (RunReader& reader : readers) {
    if (reader.next()) queue.push(&reader);
  }
  RunWriter writer(merged);
  size_t kept = 0;
  for (std::string key; !queue.empty();) {
    key = queue.top()->key;
    TermSums total;
    while (!queue.empty() && queue.top()->key == key) {
      RunReader* reader = queue.top();
      queue.pop();
      total += reader->sums;
      if (reader->next()) queue.push(reader);
    }
    if (total.documents < min_documents) continue;
    writer.write(key, total);
    ++kept;
  }
  writer.close();
  return kept;
}

}  // namespace lexicon
