#include "kernels/folded_cam2.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "parallel.h"
#include "simd/isa.h"

namespace lexicon {

FoldedCam2::Rows::Rows(size_t words, size_t width)
    : gains(words), cells(static_cast<int8_t*>(allocate_table(words * width)), &free_table) {}

FoldedCam2::Bank::Bank(const Filters& source, size_t vector_size)
    : height(source.height),
      filters((source.count + kFilterBlock - 1) / kFilterBlock * kFilterBlock),
      // The taps and the bias of a window must add up within sixteen bits.
      most_gain(INT16_MAX / (127 * static_cast<int>(height + 1))),
      taps(width() * vector_size),
      biases(filters),
      weights(filters) {
  std::vector<double> exact_weights(source.count);
  double total = 0, largest = 0;
  for (size_t f = 0; f < source.count; ++f) {
    const double peak = std::max({source.peaks[f], std::abs(source.biases[f]), 1e-20f});
    const double step = peak / (127 * most_gain);
    for (size_t tap = 0; tap < height; ++tap) {
      const size_t column = tap * filters + f, within = column % kFilterBlock;
      for (size_t i = 0; i < vector_size; ++i) {
        taps[(column - within) * vector_size + i * kFilterBlock + within] =
            static_cast<float>(source.taps[(f * vector_size + i) * height + tap] / step);
      }
    }
    biases[f] = static_cast<int16_t>(std::lround(source.biases[f] / step));
    exact_weights[f] = source.weights[f] * step;
    total += std::abs(exact_weights[f]);
    largest = std::max(largest, std::abs(exact_weights[f]));
  }
  // The weighted sum must fit 32 bits, after rounding has at most doubled any weight.
  const double rounding = std::min(source.count / 2.0, double{INT16_MAX});
  const double unit = std::max({total / (UINT16_MAX - rounding), largest / INT16_MAX, 1e-30});
  scale = static_cast<float>(unit);
  for (size_t f = 0; f < source.count; ++f) {
    weights[f] = static_cast<int16_t>(std::lround(exact_weights[f] / unit));
  }
}

FoldedCam2::FoldedCam2(Embedding embedding, std::span<const Filters> filters)
    : embedding_(embedding), states_(embedding.words) {
  for (const Filters& source : filters) banks_.emplace_back(source, embedding.vector_size);
  rows_ = new_rows(embedding.words);
}

std::vector<FoldedCam2::Rows> FoldedCam2::new_rows(size_t words) const {
  std::vector<Rows> rows;
  for (const Bank& bank : banks_) rows.emplace_back(words, bank.width());
  return rows;
}

size_t FoldedCam2::scratch_size() const {
  size_t widest = 0;
  for (const Bank& bank : banks_) widest = std::max(widest, bank.width());
  return kFoldGroup * (embedding_.vector_size + widest);
}

std::vector<size_t> FoldedCam2::heights() const {
  std::vector<size_t> result;
  for (const Bank& bank : banks_) result.push_back(bank.height);
  return result;
}

void FoldedCam2::fold(const Embedding& from, std::span<const int32_t> words,
                      std::vector<Rows>& into, float* scratch) const {
  const Loops& simd = loops();
  const size_t size = embedding_.vector_size;
  float *vectors = scratch, *rows = scratch + kFoldGroup * size;
  for (size_t first = 0; first < words.size(); first += kFoldGroup) {
    const auto group = words.subspan(first, std::min(kFoldGroup, words.size() - first));
    for (size_t i = 0; i < group.size(); ++i) from.copy_vector(group[i], vectors + i * size);
    for (size_t h = 0; h < banks_.size(); ++h) {
      const size_t width = banks_[h].width();
      simd.project(vectors, banks_[h].taps.data(), size, width, rows);
      for (size_t i = 0; i < group.size(); ++i) {
        into[h].gains[group[i]] = simd.quantise(rows + i * width, width, banks_[h].most_gain,
                                                &into[h].cells[group[i] * width]);
      }
    }
  }
}

void FoldedCam2::fold_missing(std::span<const int32_t> stream, int threads) {
  parallel_for(stream.size(), 4096, threads, [&](size_t first, size_t last) {
    // Nothing may throw between a claim and its folding, or other threads would wait for ever.
    std::vector<float> scratch(scratch_size());
    std::vector<int32_t> claimed;
    claimed.reserve(std::min(last - first, states_.size()));
    bool others_are_folding = false;
    for (const int32_t word : stream.subspan(first, last - first)) {
      if (static_cast<size_t>(word) >= states_.size()) continue;
      State state = states_[word].load(std::memory_order_acquire);
      if (state == kFolded) continue;
      if (state == kUnfolded && states_[word].compare_exchange_strong(state, kClaimed)) {
        claimed.push_back(word);
      } else {
        others_are_folding = true;
      }
    }
    fold(embedding_, claimed, rows_, scratch.data());
    for (const int32_t word : claimed) {
      states_[word].store(kFolded, std::memory_order_release);
      states_[word].notify_all();
    }
    if (!others_are_folding) return;
    for (const int32_t word : stream.subspan(first, last - first)) {
      if (static_cast<size_t>(word) >= states_.size()) continue;
      if (states_[word] != kFolded) states_[word].wait(kClaimed);
    }
  });
}

void FoldedCam2::convolve(const int32_t* ids, Documents documents, Embedding more, int threads,
                          float* v) {
  const size_t gap = std::ranges::max(heights()) - 1, positions = documents.stream_size(gap);
  const auto known = static_cast<uint32_t>(states_.size() + more.words);
  std::vector<int32_t> stream(gap + positions + kLookAhead);
  for (size_t i = 0; i < documents.size(); ++i) {
    const int32_t* first = ids + documents.begin(i);
    std::transform(first, first + documents.length(i),
                   stream.begin() + gap + documents.stream_begin(i, gap),
                   [known](uint32_t id) { return id < known ? id : 0; });
  }
  fold_missing(stream, threads);
  std::vector<Rows> more_rows = new_rows(more.words);
  std::vector<int32_t> all(more.words);
  std::iota(all.begin(), all.end(), 0);
  fold(more, all, more_rows, std::vector<float>(scratch_size()).data());

  // One height at a time: a third of the table leaves three times the words in the cache.
  parallel_for(positions, 4096, threads, [&](size_t first, size_t last) {
    for (size_t h = 0; h < banks_.size(); ++h) {
      const Bank& bank = banks_[h];
      loops().convolve({bank.height, bank.filters, states_.size(), rows_[h].cells.get(),
                        rows_[h].gains.data(), more_rows[h].cells.get(), more_rows[h].gains.data(),
                        bank.biases.data(), bank.weights.data(), bank.scale},
                       stream.data() + gap - (bank.height - 1) + first, last - first,
                       v + h * positions + first);
    }
  });
}

}  // namespace lexicon
