#include "bindings/bindings.h"
#include "directions/cosines.h"
#include "directions/linkage.h"
#include "simd/isa.h"

// Directions are vectors of bytes with a length of 127. Every machine makes the same.
namespace lexicon {
namespace {

using Sum = std::array<float, kDirectionSize>;

size_t count_directions(const py::array& rows) {
  require(rows.ndim() == 2 && static_cast<size_t>(rows.shape(1)) == kDirectionSize,
          "vectors must be rows of 128");
  return rows.shape(0);
}

// Row i is the direction of what make(i, sum) leaves in the sum.
template <class Make>
Array<int8_t> directions_by(size_t count, Make make) {
  auto found = new_array<int8_t>({count, kDirectionSize});
  without_gil([&, out = found.mutable_data()] {
    for (size_t i = 0; i < count; ++i) {
      Sum sum{};
      make(i, sum.data());
      loops().write_direction(sum.data(), out + i * kDirectionSize);
    }
  });
  return found;
}

Array<int8_t> directions(const Array<float>& vectors) {
  return directions_by(count_directions(vectors), [&](size_t i, float* sum) {
    std::copy_n(vectors.data() + i * kDirectionSize, kDirectionSize, sum);
  });
}

Array<int8_t> summed_directions(const Array<int16_t>& vectors, const Array<int32_t>& items,
                                const std::optional<Array<uint8_t>>& weights,
                                const Array<int64_t>& offsets) {
  const Documents rows = checked_words(items, offsets, count_directions(vectors));
  require(!weights || weights->size() == items.size(), "each item needs a weight");
  return directions_by(rows.size(), [&](size_t i, float* sum) {
    const size_t first = rows.begin(i);
    loops().sum_rows(vectors.data(), items.data() + first,
                     weights ? weights->data() + first : nullptr, rows.length(i), sum);
  });
}

Array<float> summed_rows(const Array<int8_t>& vectors, const Array<int32_t>& items,
                         const Array<int64_t>& offsets) {
  const Documents rows = checked_words(items, offsets, count_directions(vectors));
  auto sums = new_array<float>({rows.size(), kDirectionSize});
  for (size_t i = 0; i < rows.size(); ++i) {
    std::array<int32_t, kDirectionSize> sum{};
    for (const int32_t item : view(items).subspan(rows.begin(i), rows.length(i)))
      std::transform(sum.begin(), sum.end(), vectors.data() + item * kDirectionSize, sum.begin(),
                     std::plus());
    std::ranges::copy(sum, sums.mutable_data() + i * kDirectionSize);
  }
  return sums;
}

// The direction of each from the centre, drawn by this weight towards that of its context. A vector
// of zeros stays one.
Array<int8_t> centred_directions(const Array<int8_t>& vectors, const Array<int8_t>& centre,
                                 const std::optional<Array<int8_t>>& contexts, float weight) {
  const size_t count = count_directions(vectors);
  require(
      has_shape(centre, {kDirectionSize}) && (!contexts || count_directions(*contexts) == count),
      "each vector needs its context, and all a centre");
  return directions_by(count, [&](size_t i, float* sum) {
    const size_t at = i * kDirectionSize;
    if (loops().add_centred(vectors.data() + at, centre.data(), 1, sum) && contexts)
      loops().add_centred(contexts->data() + at, centre.data(), weight, sum);
  });
}

Array<float> cosines(const Array<int8_t>& these, const Array<int8_t>& those) {
  const size_t rows = count_directions(these), columns = count_directions(those);
  auto found = new_array<float>({rows, columns});
  without_gil([&, out = found.mutable_data()] {
    all_cosines(these.data(), rows, those.data(), columns, out);
  });
  return found;
}

auto nearest(const Array<int8_t>& rows, const Array<int32_t>& groups, const Array<bool>& barred,
             float veto_margin, const Array<int8_t>& directions, const Array<int32_t>& classes) {
  require(barred.ndim() == 2 && groups.size() > 0, "there must be groups");
  const size_t count = count_directions(directions), group_count = barred.shape(1);
  require(has_shape(groups, {count_directions(rows)}) && all_below(groups, 2 * group_count),
          "each row needs a group");
  require(has_shape(classes, {count}) && all_below(classes, barred.shape(0)),
          "each direction needs a class");
  auto found = new_array<int32_t>({count});
  auto cosines = new_array<float>({count});
  const Prototypes prototypes{rows.data(), view(groups), group_count, veto_margin, barred.data()};
  without_gil([&, best = found.mutable_data(), out = cosines.mutable_data()] {
    nearest_groups(prototypes, directions.data(), view(classes), best, out);
  });
  return std::pair(found, cosines);
}

Array<int32_t> linked(const Array<int8_t>& directions, float least) {
  const size_t count = count_directions(directions);
  require(least >= -1, "no cosine is below -1");
  return copied(without_gil([&] { return average_linkage(directions.data(), count, least); }));
}

}  // namespace

void bind_directions(py::module_& module) {
  module.def("directions", &directions, "vectors"_a);
  module.def("summed_directions", &summed_directions, "vectors"_a, "items"_a, "weights"_a,
             "offsets"_a);
  module.def("centred_directions", &centred_directions, "vectors"_a, "centre"_a, "contexts"_a,
             "weight"_a);
  module.def("summed_rows", &summed_rows, "vectors"_a, "items"_a, "offsets"_a);
  module.def("cosines", &cosines, "these"_a, "those"_a);
  module.def("nearest_groups", &nearest, "rows"_a, "groups"_a, "barred"_a, "veto_margin"_a,
             "directions"_a, "classes"_a);
  module.def("average_linkage", &linked, "directions"_a, "least"_a);
}

}  // namespace lexicon
