#pragma once

#include "simd/loops.h"
#include "simd/vectors.h"

namespace lexicon::LEXICON_ISA {

// To the nearest, ties to even, for magnitudes below 2^22; unlike lrintf it vectorises everywhere.
inline Ints rounded(Floats values) {
  constexpr float kShift = 3 << 22;
  return __builtin_convertvector((values + kShift) - kShift, Ints);
}

inline void project(const float* vectors, const float* taps, size_t size, size_t width,
                    float* out) {
  constexpr size_t kColumns = kBytes == 64 ? 2 : 1;  // As many sums as stay in registers.
  for (size_t column = 0; column < width; column += kColumns * kLanes) {
    const float* block = taps + column / kFilterBlock * kFilterBlock * size + column % kFilterBlock;
    Floats sums[kFoldGroup][kColumns] = {};
    for (size_t i = 0; i < size; ++i) {
      for (size_t c = 0; c < kColumns; ++c) {
        const auto tap = load<Floats>(block + i * kFilterBlock + c * kLanes);
        for (size_t word = 0; word < kFoldGroup; ++word) {
          sums[word][c] += tap * vectors[word * size + i];
        }
      }
    }
    for (size_t word = 0; word < kFoldGroup; ++word) {
      for (size_t c = 0; c < kColumns; ++c) {
        store(out + word * width + column + c * kLanes, sums[word][c]);
      }
    }
  }
}

inline int16_t quantise(const float* row, size_t width, int most_gain, int8_t* cells) {
  using Cells = int8_t __attribute__((vector_size(kLanes)));
  Floats peaks = {};
  for (size_t i = 0; i < width; i += kLanes) {
    const auto values = load<Floats>(row + i);
    peaks = larger(larger(values, -values), peaks);
  }
  float peak = 0;
  for (size_t lane = 0; lane < kLanes; ++lane) peak = larger(peaks[lane], peak);
  const int gain = static_cast<int>(smaller(peak / 127, most_gain - 1.0f)) + 1;
  const Floats limit = Floats{} + 127;
  for (size_t i = 0; i < width; i += kLanes) {
    const Floats values = larger(smaller(load<Floats>(row + i) * (1.0f / gain), limit), -limit);
    store(cells + i, __builtin_convertvector(rounded(values), Cells));
  }
  return static_cast<int16_t>(gain);
}

// Adds to totals[t] the weighted, rectified filters of one block on the window from words[t].
// Each word's row is read once: sums[tap] is the window that has come as far as that tap.
template <size_t kHeight>
void add_filter_block(const FoldedFilters& bank, size_t f, const int32_t* words, size_t count,
                      Ints* totals) {
  const size_t height = kHeight ? kHeight : bank.height, filters = bank.filters;
  const size_t width = height * filters;
  const auto row_of = [=](size_t word) {
    return word < bank.words ? bank.cells + word * width
                             : bank.more_cells + (word - bank.words) * width;
  };
  const auto biases = load<Shorts>(bank.biases + f), weights = load<Shorts>(bank.weights + f);
  const size_t ahead = filters > 2 * kLanes ? kLookAhead : kLookAhead / 2;
  Shorts sums[kHeight ? kHeight : kTallestFilter] = {};
  for (size_t t = 0; t < count + height - 1; ++t) {
    // Each block fetches its share of a row that is yet to come.
    const int8_t* coming = row_of(words[t + ahead]);
    for (size_t line = 0; line < height * 2 * kLanes; line += 64) {
      __builtin_prefetch(coming + f * height + line);
    }
    const size_t word = words[t];
    const int8_t* row = row_of(word) + f;
    const int16_t gain = word < bank.words ? bank.gains[word] : bank.more_gains[word - bank.words];
    for (size_t tap = height; tap-- > 0;) {
      sums[tap] = (tap ? sums[tap - 1] : biases) + widen(row + tap * filters) * gain;
    }
    if (t + 1 >= height)
      totals[t + 1 - height] += multiply_pairs(larger(sums[height - 1], Shorts{}), weights);
  }
}

inline void convolve(const FoldedFilters& bank, const int32_t* words, size_t count, float* v) {
  // With the height known, the sums stay in registers. Zero serves any height.
  constexpr decltype(&add_filter_block<0>) kByHeight[] = {add_filter_block<0>, add_filter_block<1>,
                                                          add_filter_block<2>, add_filter_block<3>,
                                                          add_filter_block<4>, add_filter_block<5>};
  for (size_t first = 0; first < count; first += kLookAhead) {
    const size_t windows = smaller(count - first, kLookAhead);
    Ints totals[kLookAhead] = {};
    for (size_t f = 0; f < bank.filters; f += 2 * kLanes) {
      kByHeight[bank.height <= 5 ? bank.height : 0](bank, f, words + first, windows, totals);
    }
    for (size_t t = 0; t < windows; t += kLanes) {
      const auto sums = __builtin_convertvector(sum_lanes_of_each<kLanes>(totals + t), Floats);
      store_first(v + first + t, sums * bank.scale, windows - t);
    }
  }
}

inline void add_window_means(const float* v, size_t count, size_t height, float* scores) {
  const float share = 1.0f / static_cast<float>(height);
  size_t p = 0;
  for (; p + kLanes <= count; p += kLanes) {
    Floats sum = {};
    for (size_t i = 0; i < height; ++i) sum += load<Floats>(v + p + i);
    store(scores + p, load<Floats>(scores + p) + sum * share);
  }
  for (; p < count; ++p) {
    float sum = 0;
    for (size_t i = 0; i < height; ++i) sum += v[p + i];
    scores[p] += sum * share;
  }
}

inline double sum(const float* values, size_t count) {
  constexpr size_t kParts = 8;  // The same in every instruction set, so that all round alike.
  double parts[kParts] = {}, total = 0;
  size_t i = 0;
  for (; i + kParts <= count; i += kParts) {
    for (size_t part = 0; part < kParts; ++part) parts[part] += values[i + part];
  }
  for (; i < count; ++i) total += values[i];
  for (const double part : parts) total += part;
  return total;
}

inline void to_fixed(const float* values, size_t count, float scale, int16_t* out) {
  using Narrow = int16_t __attribute__((vector_size(kBytes / 2)));
  const Floats limit = Floats{} + INT16_MAX;
  for (size_t i = 0; i < count; i += kLanes) {
    const Floats scaled = load_first<Floats>(values + i, count - i) * scale;
    const auto fixed =
        __builtin_convertvector(rounded(larger(smaller(scaled, limit), -limit)), Narrow);
    store_first(out + i, fixed, count - i);
  }
}

}  // namespace lexicon::LEXICON_ISA
