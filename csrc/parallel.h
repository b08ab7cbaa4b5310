#pragma once

#include <algorithm>
#include <cstddef>
#include <future>
#include <vector>

namespace lexicon {

// Calls work(begin, end) on slices of [0, count) that are at least `grain` long.
template <class Work>
void parallel_for(size_t count, size_t grain, int threads, Work work) {
  const size_t slices = std::clamp<size_t>(count / grain, 1, std::max(threads, 1));
  std::vector<std::future<void>> others;
  for (size_t i = 1; i < slices; ++i) {
    others.push_back(
        std::async(std::launch::async, work, count * i / slices, count * (i + 1) / slices));
  }
  work(size_t{0}, count / slices);
  for (auto& other : others) other.get();
}

}  // namespace lexicon
