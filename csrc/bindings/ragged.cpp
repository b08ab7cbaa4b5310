#include <numeric>

#include "bindings/bindings.h"

// Steps on ragged rows that take NumPy several passes, or a search for each item.
namespace lexicon {
namespace {

Array<int64_t> places_in(const Array<int64_t>& starts, const Array<int64_t>& lengths) {
  constexpr int64_t kAtOnce = 8;
  require(starts.size() == lengths.size() && all_below(lengths, size_t{1} << 31),
          "each stretch needs a start and a length");
  const size_t size = std::reduce(lengths.data(), lengths.data() + lengths.size(), size_t{0});
  auto places = new_array<int64_t>({size});
  without_gil([&, out = places.mutable_data()]() mutable {
    const int64_t* const end = out + size;
    for (py::ssize_t i = 0; i < starts.size(); ++i) {
      const int64_t start = starts.data()[i], length = lengths.data()[i];
      // Most stretches are short, and writing past one's end spares a branch on its length.
      if (length <= kAtOnce && end - out >= kAtOnce) {
        std::iota(out, out + kAtOnce, start);
      } else {
        std::iota(out, out + length, start);
      }
      out += length;
    }
  });
  return places;
}

// The last row that starts at or before each place. It is quickest for places that rise.
Array<int64_t> rows_at(const Array<int64_t>& offsets, const Array<int64_t>& places) {
  auto rows = new_array<int64_t>({static_cast<size_t>(places.size())});
  without_gil([&, out = rows.mutable_data()]() mutable {
    constexpr size_t kNear = 4;
    const auto starts = view(offsets);
    size_t passed = 0;
    for (const int64_t place : view(places)) {
      if (passed + kNear < starts.size() && starts[passed + kNear] > place &&
          (passed == 0 || starts[passed - 1] <= place)) {
        passed += std::ranges::count_if(starts.subspan(passed, kNear),
                                        [=](int64_t start) { return start <= place; });
      } else {
        passed = std::ranges::upper_bound(starts, place) - starts.begin();
      }
      *out++ = static_cast<int64_t>(passed) - 1;
    }
  });
  return rows;
}

// [column][stretch]: the sums of a table of four columns over some stretches of its rows.
Array<int32_t> stretch_sums(const Array<int16_t>& table, const Array<int64_t>& starts,
                            const Array<int64_t>& ends) {
  constexpr size_t kColumns = 4;
  const size_t rows = table.size() / kColumns, count = starts.size();
  require(has_shape(table, {rows, kColumns}) && has_shape(ends, {count}) &&
              all_below(starts, rows + 1) && all_below(ends, rows + 1),
          "the stretches must lie in a table of four columns");
  auto sums = new_array<int32_t>({kColumns, count});
  without_gil([&, out = sums.mutable_data()] {
    for (size_t i = 0; i < count; ++i) {
      int64_t sum[kColumns] = {};
      for (int64_t row = starts.data()[i]; row < ends.data()[i]; ++row) {
        for (size_t k = 0; k < kColumns; ++k) sum[k] += table.data()[row * kColumns + k];
      }
      for (size_t k = 0; k < kColumns; ++k) out[k * count + i] = static_cast<int32_t>(sum[k]);
    }
  });
  return sums;
}

}  // namespace

void bind_ragged(py::module_& module) {
  module.def("places_in", &places_in, "starts"_a, "lengths"_a);
  module.def("rows_at", &rows_at, "offsets"_a, "places"_a);
  module.def("stretch_sums", &stretch_sums, "table"_a, "starts"_a, "ends"_a);
}

}  // namespace lexicon
