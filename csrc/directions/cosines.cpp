#include "directions/cosines.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "simd/isa.h"

namespace lexicon {

Columns::Columns(const int8_t* directions, size_t count) {
  for (size_t column = 0; column < count; ++column) {
    for (size_t at = 0; at < kDirectionSize; at += 4, directions += 4)
      std::memcpy(bytes_ + at * kProductColumns + 4 * column, directions, 4);
  }
}

std::span<int32_t> Columns::greatest_products(const int8_t* rows, std::span<const int32_t> groups,
                                              size_t group_count) {
  products_.assign(group_count * kProductColumns, kNoProduct);
  loops().keep_greatest_products(rows, groups.data(), groups.size(), bytes_, products_.data());
  return products_;
}

std::array<int32_t, kProductColumns> best_of_each_column(std::span<const int32_t> products) {
  std::array<int32_t, kProductColumns> best{}, greatest;
  greatest.fill(kNoProduct);
  for (size_t group = 0; group < products.size() / kProductColumns; ++group) {
    const int32_t* own = &products[group * kProductColumns];
    for (size_t k = 0; k < kProductColumns; ++k) {
      const bool is_greater = own[k] > greatest[k];
      best[k] = is_greater ? static_cast<int32_t>(group) : best[k];
      greatest[k] = is_greater ? own[k] : greatest[k];
    }
  }
  return best;
}

void nearest_groups(const Prototypes& prototypes, const int8_t* directions,
                    std::span<const int32_t> classes, int32_t* found, float* cosines) {
  const size_t groups = prototypes.count, cells = groups * kProductColumns;
  const bool has_vetoes = static_cast<size_t>(std::ranges::max(prototypes.groups)) >= groups;
  const auto margin = static_cast<int32_t>(prototypes.veto_margin / kCosineUnit);
  for (size_t first = 0; first < classes.size(); first += kProductColumns) {
    const size_t count = std::min(kProductColumns, classes.size() - first);
    Columns some(directions + first * kDirectionSize, count);
    const auto products =
        some.greatest_products(prototypes.rows, prototypes.groups, groups << has_vetoes);
    for (size_t i = 0; i < cells * has_vetoes; ++i) {
      if (products[cells + i] >= products[i] + margin) products[i] = kNoProduct;
    }
    for (size_t k = 0; k < count; ++k) {
      const bool* barred = prototypes.barred + classes[first + k] * groups;
      for (const bool* at = barred; (at = std::find(at, barred + groups, true)) < barred + groups;
           ++at)
        products[(at - barred) * kProductColumns + k] = kNoProduct;
    }
    const auto best = best_of_each_column(products.first(cells));
    for (size_t k = 0; k < count; ++k) {
      found[first + k] = best[k];
      cosines[first + k] =
          static_cast<float>(products[best[k] * kProductColumns + k]) * kCosineUnit;
    }
  }
}

void all_cosines(const int8_t* rows, size_t row_count, const int8_t* columns, size_t column_count,
                 float* out) {
  std::array<int32_t, 128> own_groups;  // Their products stay in the cache.
  std::iota(own_groups.begin(), own_groups.end(), 0);
  for (size_t first = 0; first < column_count; first += kProductColumns) {
    const size_t count = std::min(kProductColumns, column_count - first);
    Columns some(columns + first * kDirectionSize, count);
    for (size_t row = 0; row < row_count;) {
      const size_t size = std::min(own_groups.size(), row_count - row);
      const int32_t* products =
          some.greatest_products(rows + row * kDirectionSize, {own_groups.data(), size}, size)
              .data();
      for (const size_t end = row + size; row < end; ++row, products += kProductColumns) {
        float* own = out + row * column_count + first;
        for (size_t k = 0; k < count; ++k) own[k] = static_cast<float>(products[k]) * kCosineUnit;
      }
    }
  }
}

}  // namespace lexicon
