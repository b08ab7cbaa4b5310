#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

namespace lexicon {

using HugeArray = std::unique_ptr<int8_t[], decltype(&std::free)>;

// Uninitialised memory on huge pages where the system has them: rows are read at random, and with
// small pages nearly each read would miss the TLB.
inline HugeArray allocate_huge(size_t bytes) {
  constexpr size_t kPage = 2 << 20;
  bytes = (bytes / kPage + 1) * kPage;
  void* memory = std::aligned_alloc(kPage, bytes);
  if (!memory) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return {static_cast<int8_t*>(memory), &std::free};
}

}  // namespace lexicon
