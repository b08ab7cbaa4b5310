#pragma once

#ifdef _WIN32
#include <malloc.h>
#else
#include <sys/mman.h>
#endif

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

// Large tables are read at random, and on small pages nearly each read would miss the TLB.
namespace lexicon {

// Uninitialised, aligned to a cache line, and on huge pages where that is worth it and possible.
inline void* allocate_table(size_t bytes) {
  constexpr size_t kLine = 64, kPage = 2 << 20;
  const size_t unit = bytes < kPage / 2 ? kLine : kPage;
  bytes = bytes ? (bytes + unit - 1) / unit * unit : unit;
#ifdef _WIN32
  void* memory = _aligned_malloc(bytes, kLine);
#else
  void* memory = std::aligned_alloc(unit, bytes);
#endif
  if (!memory) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (unit == kPage) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

inline void free_table(void* memory) {
#ifdef _WIN32
  _aligned_free(memory);
#else
  std::free(memory);
#endif
}

template <class T>
struct TableAllocator {
  using value_type = T;
  TableAllocator() = default;
  template <class Other>
  TableAllocator(const TableAllocator<Other>&) {}

  T* allocate(size_t count) { return static_cast<T*>(allocate_table(count * sizeof(T))); }
  void deallocate(T* memory, size_t) { free_table(memory); }
  bool operator==(const TableAllocator&) const = default;
};

template <class T>
using Table = std::vector<T, TableAllocator<T>>;

// Its pages cost nothing until they are written.
using UntouchedTable = std::unique_ptr<int8_t[], decltype(&free_table)>;

}  // namespace lexicon
