#pragma once

#include <memory>
#include <optional>

#include "bindings/bindings.h"
#include "words/subword_vectors.h"

namespace lexicon {

using Scales = std::optional<Array<float>>;

// An embedding with the arrays that it points into.
struct HeldEmbedding {
  HeldEmbedding(const py::array& vectors, const Scales& scales) {
    require(vectors.ndim() == 2 && vectors.size() > 0, "the embedding must be [words, size]");
    embedding = {static_cast<size_t>(vectors.shape(0)), static_cast<size_t>(vectors.shape(1))};
    if (scales) {
      require(has_shape(*scales, {embedding.words, 1}), "each word needs a scale");
      embedding.bytes = hold<int8_t>(vectors);
      embedding.scales = hold<float>(*scales);
    } else {
      embedding.floats = hold<float>(vectors);
    }
  }

  template <class T>
  const T* hold(const py::object& values) {
    const Array<T> array(values);
    held.append(array);
    return array.data();
  }

  py::list held;
  Embedding embedding;
};

struct BoundSubwords {
  std::unique_ptr<SubwordVectors> vectors;
  py::tuple held;  // All that they point into.
};

// The vectors of a batch's new words.
inline Embedding more_words(const std::optional<Array<float>>& vectors, size_t vector_size) {
  if (!vectors) return {0, vector_size};
  const size_t words = vectors->size() / vector_size;
  require(has_shape(*vectors, {words, vector_size}), "more vectors must be [words, size]");
  return {words, vector_size, vectors->data()};
}

}  // namespace lexicon
