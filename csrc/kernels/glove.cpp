#include "kernels/glove.h"

#include <cmath>
#include <numeric>
#include <random>

#include "parallel.h"

namespace lexicon {
namespace {

constexpr float kRate = 0.05f, kFullWeightCount = 10, kWeightPower = 0.75f, kLargestError = 10;

float dot(const float* a, const float* b, size_t size) {
  std::array<float, 16> parts = {};
  size_t i = 0;
  for (; i + parts.size() <= size; i += parts.size()) {
    for (size_t part = 0; part < parts.size(); ++part) parts[part] += a[i + part] * b[i + part];
  }
  for (; i < size; ++i) parts[0] += a[i] * b[i];
  return std::reduce(parts.begin(), parts.end());
}

void adagrad(float& value, float& squares, float gradient) {
  value -= gradient / std::sqrt(squares);
  squares += gradient * gradient;
}

}  // namespace

Glove::Glove(const int32_t* words, Documents documents, size_t word_count, size_t window,
             size_t size, uint64_t seed, int threads)
    : word_count_(word_count), size_(size), values_(row(word_count, false)), squares_(values_) {
  std::mt19937_64 random(seed);
  for (float& value : values_) value = (static_cast<float>(random() >> 40) / 0x1p24f - 0.5f) / size;
  std::ranges::fill(squares_, 1.0f);
  parallel_for(kClasses, 1, threads, [&](size_t first, size_t last) {
    for (size_t i = first; i < last; ++i) count(words, documents, window, i, seed + i + 1);
  });
}

void Glove::count(const int32_t* words, Documents documents, size_t window, size_t word_class,
                  uint64_t seed) {
  std::vector<uint64_t> sightings;  // The word, its context and their distance.
  for (size_t i = 0; i < documents.size(); ++i) {
    const size_t begin = documents.begin(i), end = documents.begin(i + 1);
    for (size_t p = begin; p < end; ++p) {
      if (words[p] == 0 || words[p] % kClasses != word_class) continue;
      for (size_t q = p - std::min(window, p - begin); q < std::min(p + window + 1, end); ++q) {
        if (q == p || words[q] == 0) continue;
        sightings.push_back(uint64_t(words[p]) << 36 | uint64_t(words[q]) << 8 |
                            (q > p ? q - p : p - q));
      }
    }
  }
  std::ranges::sort(sightings);
  for (size_t i = 0; i < sightings.size();) {
    const uint64_t both = sightings[i] >> 8;
    double total = 0;
    for (; i < sightings.size() && sightings[i] >> 8 == both; ++i) {
      total += 1.0 / static_cast<double>(sightings[i] & 0xFF);
    }
    const auto times = static_cast<float>(total);
    const Pair pair = {uint32_t(both / kMostWords), uint32_t(both % kMostWords), std::log(times),
                       std::pow(std::min(times / kFullWeightCount, 1.0f), kWeightPower)};
    pairs_[word_class][pair.context % kClasses].push_back(pair);
  }
  std::mt19937_64 random(seed);
  for (auto& block : pairs_[word_class]) std::ranges::shuffle(block, random);
}

double Glove::descend(const Pair& pair) {
  const size_t word = row(pair.word, false), context = row(pair.context, true), size = size_;
  float* __restrict a = &values_[word], * __restrict b = &values_[context];
  float* __restrict a_squares = &squares_[word], * __restrict b_squares = &squares_[context];
  const float error = dot(a, b, size) + a[size] + b[size] - pair.log_count;
  const float step = kRate * pair.weight * std::clamp(error, -kLargestError, kLargestError);
  for (size_t i = 0; i < size; ++i) {
    const float a_gradient = step * b[i], b_gradient = step * a[i];
    adagrad(a[i], a_squares[i], a_gradient);
    adagrad(b[i], b_squares[i], b_gradient);
  }
  adagrad(a[size], a_squares[size], step);
  adagrad(b[size], b_squares[size], step);
  return pair.weight * error * error;
}

double Glove::epoch(int threads) {
  std::array<double, kClasses> losses = {};
  size_t pairs = 0;
  for (size_t shift = 0; shift < kClasses; ++shift) {
    parallel_for(kClasses, 1, threads, [&](size_t first, size_t last) {
      for (size_t i = first; i < last; ++i) {
        double loss = 0;
        for (const Pair& pair : pairs_[i][(i + shift) % kClasses]) loss += descend(pair);
        losses[i] += loss;
      }
    });
    for (const auto& block : pairs_[shift]) pairs += block.size();
  }
  return std::reduce(losses.begin(), losses.end()) /
         static_cast<double>(std::max<size_t>(pairs, 1));
}

void Glove::vectors(float* out) const {
  for (size_t word = 0; word < word_count_; ++word) {
    for (size_t i = 0; i < size_; ++i) {
      *out++ = word ? values_[row(word, false) + i] + values_[row(word, true) + i] : 0;
    }
  }
}

}  // namespace lexicon
