#include "tagger/decoding.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "simd/isa.h"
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
  const bool* starts_item;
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

  size_t key_stride() const { return size + kMostLanes; }

  // As [rank][token], so that one query meets many at once.
  void gather_keys(std::vector<float>& keys) const {
    keys.resize(std::max(keys.size(), kLinkRank * key_stride()));
    for (size_t t = 0; t < size; ++t) {
      for (size_t k = 0; k < kLinkRank; ++k) keys[k * key_stride() + t] = at(t, kKey)[k];
    }
  }

  // The mean chance of each token being the opinion's target. One in another sentence is too often
  // wrong, and counts as none.
  void link(const Span& opinion, const float* keys, const float* distances,
            std::vector<float>& chances) const {
    const Loops& simd = loops();
    chances.assign(size, 0);
    for (size_t t = opinion.start; t < opinion.end; ++t) {
      const size_t from = t - std::min(t, kLinkReach),
                   count = std::min(t + kLinkReach + 1, size) - from;
      float odds[2 * kLinkReach + kMostLanes] = {};
      std::copy_n(distances + from + kLinkReach - t, count, odds);
      simd.add_products(at(t, kQuery), kLinkRank, keys + from, key_stride(), count, odds);
      odds[t - from] = *at(t, kNoTarget);
      const auto larger = [](float a, float b) { return std::max(a, b); };
      simd.to_odds(odds, count, std::accumulate(odds, odds + count, odds[0], larger));
      const float total = std::accumulate(odds, odds + count, 0.0f);
      const float share = 1 / (total * static_cast<float>(opinion.end - opinion.start));
      for (size_t i = 0; i < count; ++i) chances[from + i] += odds[i] * share;
    }
    size_t first = opinion.start, last = opinion.end;
    while (first > 0 && punctuation[first] < kStop) --first;
    while (last < size && punctuation[last] < kStop) ++last;
    std::fill_n(chances.begin(), first, 0.0f);
    std::fill(chances.begin() + opinion.start, chances.begin() + opinion.end, 0.0f);
    std::fill(chances.begin() + last, chances.end(), 0.0f);
  }
};

// The targets with their chances, less any words of the opinion. The likeliest word is one, even
// if it was not tagged so.
void weigh(const Span& opinion, const std::vector<float>& chances, std::vector<Span>& targets) {
  const size_t best = std::ranges::max_element(chances) - chances.begin();
  const auto holds_best = [&](const Span& span) { return span.start <= best && best < span.end; };
  if (std::ranges::none_of(targets, holds_best)) targets.push_back({best, best + 1, 0});
  for (Span& target : targets) {
    if (target.start < opinion.start) {
      target.end = std::min(target.end, opinion.start);
    } else {
      target.start = std::min(std::max(target.start, opinion.end), target.end);
    }
    target.chance =
        std::accumulate(chances.begin() + target.start, chances.begin() + target.end, 0.0f);
  }
}

// The targets that have this chance, and the other items of a list that one of them is in.
void keep_likely(std::vector<Span>& targets, float least, const std::vector<Span>& opinions,
                 const bool* starts_item) {
  constexpr size_t kLongestJoint = 2;  // As "and the".
  constexpr float kOfAnItem = 0.05f;
  std::erase_if(targets, [&](const Span& span) {
    return span.start == span.end || span.chance < kOfAnItem * least;
  });
  std::ranges::sort(targets, {}, &Span::start);
  const auto are_listed = [&](const Span& one, const Span& next) {
    const auto is_between = [&](const Span& opinion) {
      return one.start < opinion.start && opinion.start < next.end;
    };
    return one.end <= next.start && next.start <= one.end + kLongestJoint && starts_item[one.end] &&
           std::ranges::none_of(opinions, is_between);
  };
  thread_local std::vector<Span> kept;
  kept.clear();
  for (auto first = targets.begin(), last = first; first != targets.end(); first = last) {
    while (++last != targets.end() && are_listed(last[-1], *last)) {
    }
    if (std::any_of(first, last, [&](const Span& span) { return span.chance >= least; }))
      kept.insert(kept.end(), first, last);
  }
  // In "thin walls and rude staff", the staff have an opinion of their own.
  const auto has_its_own = [&](const Span& target) {
    return target.start > kept[0].start && std::ranges::any_of(opinions, [&](const Span& opinion) {
             return opinion.end == target.start && opinion.start >= kept[0].end;
           });
  };
  targets.clear();
  std::ranges::remove_copy_if(kept, std::back_inserter(targets), has_its_own);
}

}  // namespace

std::vector<Opinion> decode(Documents passages, const uint8_t* punctuation, const bool* starts_item,
                            const float* heads, size_t width, const float* distances,
                            Thresholds thresholds) {
  std::vector<Opinion> found;
  std::vector<Span> opinions, tagged, targets;
  std::vector<float> keys, chances;
  for (size_t i = 0; i < passages.size(); ++i) {
    const size_t first = passages.begin(i);
    const Passage passage{passages.length(i), width, punctuation + first, starts_item + first,
                          heads + first * width};
    passage.find_spans(kOpinionTags, thresholds.opinion, opinions);
    if (opinions.empty()) continue;
    passage.find_spans(kTargetTags, thresholds.target, tagged);
    passage.gather_keys(keys);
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
      passage.link(span, keys.data(), distances, chances);
      weigh(span, chances, targets = tagged);
      const float best = std::ranges::max(targets, {}, &Span::chance).chance;
      keep_likely(targets, thresholds.second_link * best, opinions, passage.starts_item);
      // The items of a list share the chance of being the target.
      float linked = 0;
      for (const Span& target : targets) linked += target.chance;
      if (!(linked > thresholds.link)) {
        found.push_back(opinion);
        continue;
      }
      for (const Span& target : targets) {
        opinion.target_start = place(target.start);
        opinion.target_end = place(target.end);
        found.push_back(opinion);
      }
    }
  }
  return found;
}

}  // namespace lexicon
