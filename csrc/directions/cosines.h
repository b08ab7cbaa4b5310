#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "simd/loops.h"

// Cosines of directions: rows of kDirectionSize bytes with a length of 127.
namespace lexicon {

constexpr float kCosineUnit = 1.f / (127 * 127);
constexpr int32_t kNoProduct = -2 * 127 * 127;

// Up to kProductColumns directions, laid out to be multiplied by many others.
class Columns {
 public:
  Columns(const int8_t* directions, size_t count);

  // [group][kProductColumns]: each column's greatest product with a row of that group.
  std::span<int32_t> greatest_products(const int8_t* rows, std::span<const int32_t> groups,
                                       size_t group_count);

 private:
  alignas(64) int8_t bytes_[kDirectionSize * kProductColumns] = {};
  std::vector<int32_t> products_;
};

// The first group that has each column's greatest product.
std::array<int32_t, kProductColumns> best_of_each_column(std::span<const int32_t> products);

// Rows that stand for some groups. Those of group `count + g` speak against group g.
struct Prototypes {
  const int8_t* rows;
  std::span<const int32_t> groups;
  size_t count;
  float veto_margin;   // By how much such a row must be nearer than the group's own.
  const bool* barred;  // [class][group]: those that a direction of that class cannot join.
};

// Each direction's nearest group, and its cosine with that group's nearest row.
void nearest_groups(const Prototypes& prototypes, const int8_t* directions,
                    std::span<const int32_t> classes, int32_t* found, float* cosines);

// out[row][column].
void all_cosines(const int8_t* rows, size_t row_count, const int8_t* columns, size_t column_count,
                 float* out);

}  // namespace lexicon
