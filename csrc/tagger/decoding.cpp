#include "tagger/decoding.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "text/punctuation.h"

namespace lexicon {
namespace {

template <size_t kSize>
std::array<float, kSize> softmax(const float* logits) {
  std::array<float, kSize> chances;
  const float peak = *std::max_element(logits, logits + kSize);
  for (size_t i = 0; i < kSize; ++i) chances[i] = std::exp(logits[i] - peak);
  const float total = std::accumulate(chances.begin(), chances.end(), 0.0f);
  for (float& chance : chances) chance /= total;
  return chances;
}

struct Span {
  size_t start, end;
  float chance;
};

struct Passage {
  size_t size, width;
  const uint8_t* punctuation;
  const float* heads;

  const float* at(size_t token, Head head) const { return heads + token * width + head; }

  void find_spans(Head tags, float least, std::vector<Span>& spans) const {
    constexpr float kPlainlyOutside = 4;
    spans.clear();
    for (size_t t = 0; t < size; ++t) {
      const float* logits = at(t, tags);
      if (logits[0] > std::max(logits[1], logits[2]) + kPlainlyOutside) continue;
      const float chance = 1 - softmax<3>(logits)[0];
      if (!(chance > least)) continue;
      // A word that may begin a span goes on with the last, unless punctuation parts them.
      const float doubt = punctuation[t] >= kPause ? -1.0f : 2.0f;
      const bool goes_on = !spans.empty() && spans.back().end == t && punctuation[t] < kStop &&
                           logits[1] < logits[2] + doubt;
      if (!goes_on) spans.push_back({t, t, 0});
      spans.back().end = t + 1;
      spans.back().chance += chance;
    }
  }

  // The mean chance of each token being the opinion's target. One in another sentence is too often
  // wrong, and counts as none.
  void link(const Span& opinion, const float* distances, std::vector<float>& chances) const {
    constexpr size_t kPlaces = 2 * kLinkReach + 1;
    chances.assign(size + 2 * kLinkReach, 0);
    for (size_t t = opinion.start; t < opinion.end; ++t) {
      float logits[kPlaces];
      for (size_t i = 0; i < kPlaces; ++i) {
        const size_t other = t + i - kLinkReach;
        const float* query = at(t, kQuery);
        logits[i] = other >= size ? -INFINITY
                                  : std::inner_product(query, query + kLinkRank, at(other, kKey),
                                                       distances[i]);
      }
      logits[kLinkReach] = *at(t, kNoTarget);
      const auto own = softmax<kPlaces>(logits);
      for (size_t i = 0; i < kPlaces; ++i) {
        if (i != kLinkReach) chances[t + i] += own[i] / (opinion.end - opinion.start);
      }
    }
    chances.erase(chances.begin(), chances.begin() + kLinkReach);
    size_t first = opinion.start, last = opinion.end;
    while (first > 0 && punctuation[first] < kStop) --first;
    while (last < size && punctuation[last] < kStop) ++last;
    std::fill(&chances[0], &chances[first], 0.0f);
    std::fill(&chances[opinion.start], &chances[opinion.end], 0.0f);
    std::fill(&chances[last], &chances[size], 0.0f);
  }
};

// The targets with their chances, less any words of the opinion. The likeliest word is one, even
// if it was not tagged so.
void weigh(const Span& opinion, const std::vector<float>& chances, size_t size,
           std::vector<Span>& targets) {
  const size_t best = std::max_element(&chances[0], &chances[size]) - &chances[0];
  const auto holds_best = [&](const Span& span) { return span.start <= best && best < span.end; };
  if (std::ranges::none_of(targets, holds_best)) targets.push_back({best, best + 1, 0});
  for (Span& target : targets) {
    if (target.start < opinion.start) {
      target.end = std::min(target.end, opinion.start);
    } else {
      target.start = std::min(std::max(target.start, opinion.end), target.end);
    }
    target.chance = std::accumulate(&chances[target.start], &chances[target.end], 0.0f);
  }
}

}  // namespace

std::vector<Opinion> decode(Documents passages, const uint8_t* punctuation, const float* heads,
                            size_t width, const float* distances, Thresholds thresholds) {
  std::vector<Opinion> found;
  std::vector<Span> opinions, tagged, targets;
  std::vector<float> chances;
  for (size_t i = 0; i < passages.size(); ++i) {
    const size_t first = passages.begin(i);
    const Passage passage{passages.length(i), width, punctuation + first, heads + first * width};
    passage.find_spans(kOpinionTags, thresholds.opinion, opinions);
    if (opinions.empty()) continue;
    passage.find_spans(kTargetTags, thresholds.target, tagged);
    for (const Span& span : opinions) {
      const auto length = static_cast<float>(span.end - span.start);
      std::array<float, 3> sides{1e-4f, 0, 1e-4f};
      for (size_t t = span.start; t < span.end; ++t) {
        const auto own = softmax<3>(passage.at(t, kSides));
        for (size_t side = 0; side < 3; ++side) sides[side] += own[side] / length;
      }
      const auto place = [&](size_t token) { return static_cast<int32_t>(first + token); };
      Opinion opinion{place(span.start),
                      place(span.end),
                      -1,
                      -1,
                      span.chance / length,
                      std::log(sides[2] / sides[0]),
                      sides[1]};
      passage.link(span, distances, chances);
      weigh(span, chances, passage.size, targets = tagged);
      const float best = std::ranges::max(targets, {}, &Span::chance).chance;
      if (!(best > thresholds.link)) {
        found.push_back(opinion);
        continue;
      }
      for (const Span& target : targets) {
        if (target.chance < thresholds.second_link * best || target.start == target.end) continue;
        opinion.target_start = place(target.start);
        opinion.target_end = place(target.end);
        found.push_back(opinion);
      }
    }
  }
  return found;
}

}  // namespace lexicon
