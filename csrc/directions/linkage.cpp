#include "directions/linkage.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "directions/cosines.h"

// The mean cosine of two clusters is the product of their mean vectors. Merging never brings a
// cluster nearer to a third than the nearer of its parts was. So all pairs that are each other's
// nearest can merge at once, and a cluster with none near enough is final.
namespace lexicon {
namespace {

using Mean = std::array<int8_t, kDirectionSize>;
constexpr int32_t kUnknown = -1;
constexpr size_t kStretch = 16;

struct Cluster {
  std::array<int32_t, kDirectionSize> sum;
  Mean mean;
  int32_t size = 1, nearest = kUnknown, product = 0;

  void absorb(Cluster& other) {
    size += other.size;
    other.size = 0;
    for (size_t k = 0; k < kDirectionSize; ++k) {
      sum[k] += other.sum[k];
      mean[k] = static_cast<int8_t>((2 * sum[k] + (sum[k] < 0 ? -size : size)) / (2 * size));
    }
  }
};

int32_t product_of(const Mean& one, const Mean& other) {
  return std::inner_product(one.begin(), one.end(), other.begin(), 0);
}

// For the open clusters that lack one. The kernel finds the best stretch of them, and only that and
// the cluster's own stretch are read one by one. Ties go to the earlier.
void find_nearest(std::vector<Cluster>& clusters, const std::vector<int32_t>& open) {
  std::vector<Mean> means, asking;
  std::vector<int32_t> stretches;
  std::vector<size_t> places;
  for (size_t i = 0; i < open.size(); ++i) {
    means.push_back(clusters[open[i]].mean);
    stretches.push_back(static_cast<int32_t>(i / kStretch));
    if (clusters[open[i]].nearest != kUnknown) continue;
    asking.push_back(means.back());
    places.push_back(i);
  }
  const size_t count = stretches.back() + 1;
  for (size_t first = 0; first < asking.size(); first += kProductColumns) {
    const size_t size = std::min(kProductColumns, asking.size() - first);
    Columns columns(asking[first].data(), size);
    const auto products = columns.greatest_products(means[0].data(), stretches, count);
    for (size_t k = 0; k < size; ++k)
      products[places[first + k] / kStretch * kProductColumns + k] = kNoProduct;
    const auto best = best_of_each_column(products);
    for (size_t k = 0; k < size; ++k) {
      const size_t own = places[first + k];
      const auto [earlier, later] = std::minmax({own / kStretch, static_cast<size_t>(best[k])});
      Cluster& cluster = clusters[open[own]];
      cluster.product = kNoProduct;
      for (const size_t stretch : {earlier, later}) {
        for (size_t i = stretch * kStretch; i < std::min((stretch + 1) * kStretch, open.size());
             ++i) {
          const int32_t product = product_of(means[own], means[i]);
          if (i == own || product <= cluster.product) continue;
          cluster.product = product;
          cluster.nearest = open[i];
        }
      }
    }
  }
}

}  // namespace

std::vector<int32_t> average_linkage(const int8_t* directions, size_t count, float least) {
  std::vector<Cluster> clusters(count);
  for (Cluster& each : clusters) {
    std::copy_n(directions, kDirectionSize, each.sum.begin());
    std::copy_n(directions, kDirectionSize, each.mean.begin());
    directions += kDirectionSize;
  }
  std::vector<int32_t> open(count);
  std::iota(open.begin(), open.end(), 0);
  std::vector<int32_t> parents = open;
  while (open.size() > 1) {
    find_nearest(clusters, open);
    std::vector<bool> has_changed(count);
    bool has_any = false;
    for (const int32_t i : open) {
      Cluster& own = clusters[i];
      if (static_cast<float>(own.product) * kCosineUnit <= least) {
        own.size = 0;
        has_any = has_changed[i] = true;
      } else if (i < own.nearest && clusters[own.nearest].nearest == i) {
        own.absorb(clusters[own.nearest]);
        parents[own.nearest] = i;
        has_any = has_changed[i] = has_changed[own.nearest] = true;
      }
    }
    std::erase_if(open, [&](int32_t i) { return clusters[i].size == 0; });
    // Rounding can leave no pair mutual. Worked out afresh, the nearest pair of all is.
    for (const int32_t i : open) {
      if (!has_any || has_changed[clusters[i].nearest]) clusters[i].nearest = kUnknown;
    }
  }
  for (int32_t& parent : parents) parent = parents[parent];
  return parents;
}

}  // namespace lexicon
