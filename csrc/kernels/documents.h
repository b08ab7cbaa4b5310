#pragma once

#include <cstdint>
#include <span>

namespace lexicon {

// Where each document of a batch lies among its tokens.
struct Documents {
  std::span<const int64_t> offsets;

  size_t size() const { return offsets.size() - 1; }
  size_t tokens() const { return offsets.back(); }
  size_t begin(size_t i) const { return offsets[i]; }
  size_t length(size_t i) const { return offsets[i + 1] - offsets[i]; }

  // CAM² packs a batch into one stream, with `gap` = tallest height - 1 empty tokens after each
  // document. Position stream_begin(i) + t is the window that ends on token t of document i.
  size_t stream_begin(size_t i, size_t gap) const { return begin(i) + i * gap; }
  size_t stream_size(size_t gap) const { return stream_begin(size(), gap); }
};

}  // namespace lexicon
