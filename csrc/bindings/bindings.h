#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <limits>
#include <span>
#include <stdexcept>

#include "kernels/documents.h"

// The bindings check every shape and index, so that the kernels need not.
namespace lexicon {

namespace py = pybind11;
using namespace pybind11::literals;

template <class T>
using Array = py::array_t<T, py::array::c_style | py::array::forcecast>;

inline void require(bool holds, const char* requirement) {
  if (!holds) throw std::invalid_argument(requirement);
}

template <class T>
std::span<const T> view(const Array<T>& array) {
  return {array.data(), static_cast<size_t>(array.size())};
}

inline bool has_shape(const py::array& array, std::initializer_list<size_t> shape) {
  return std::ranges::equal(
      std::span(array.shape(), array.ndim()), shape,
      [](py::ssize_t actual, size_t wanted) { return static_cast<size_t>(actual) == wanted; });
}

template <class T>
bool all_below(const Array<T>& indices, size_t limit) {
  using Unsigned = std::make_unsigned_t<T>;
  if (limit == 0) return indices.size() == 0;
  const auto last =
      static_cast<Unsigned>(std::min<size_t>(limit - 1, std::numeric_limits<T>::max()));
  Unsigned beyond = 0;  // With no early exit and no maximum, even SSE2 runs it in vectors.
  for (const T i : view(indices)) beyond |= static_cast<Unsigned>(i) > last;
  return !beyond;
}

template <class T>
Array<T> new_array(std::initializer_list<size_t> shape) {
  return Array<T>(std::vector<size_t>(shape));
}

template <class T>
Array<T> copied(const std::vector<T>& values) {
  return Array<T>(static_cast<py::ssize_t>(values.size()), values.data());
}

template <class T>
Array<T> zeros(std::initializer_list<size_t> shape) {
  Array<T> array = new_array<T>(shape);
  std::fill_n(array.mutable_data(), array.size(), T{});
  return array;
}

inline Documents checked_documents(const Array<int64_t>& offsets) {
  require(offsets.ndim() == 1 && offsets.size() > 0 && offsets.at(0) == 0 &&
              std::ranges::is_sorted(view(offsets)),
          "offsets must rise from zero");
  return {view(offsets)};
}

inline Documents checked_words(const Array<int32_t>& words, const Array<int64_t>& offsets,
                               size_t rows) {
  const Documents documents = checked_documents(offsets);
  require(has_shape(words, {documents.tokens()}) && all_below(words, rows),
          "words must index the table");
  return documents;
}

inline std::string_view utf8(py::handle text) {
  Py_ssize_t size;
  const char* data = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (!data) throw py::error_already_set();
  return {data, static_cast<size_t>(size)};
}

// A column of texts in one buffer of UTF-8, which need not each become a Python string.
struct Lines {
  explicit Lines(py::bytes content);  // One on each line.
  Lines(py::bytes content, std::span<const int64_t> offsets);

  py::bytes content;
  std::vector<std::string_view> views;
};

// Lines, or any strings.
class HeldTexts {
 public:
  explicit HeldTexts(const py::object& texts) : held_(texts) {
    if (py::isinstance<Lines>(texts)) {
      const Lines& lines = texts.cast<const Lines&>();
      views = lines.views;
      storage = lines.content;
      return;
    }
    held_ = py::tuple(texts);  // Another thread could change a list.
    for (const py::handle text : held_) own_.push_back(utf8(text));
    views = own_;
  }

  std::span<const std::string_view> views;
  std::string_view storage;  // Empty where each has its own.

 private:
  py::object held_;
  std::vector<std::string_view> own_;
};

template <class Work>
auto without_gil(Work work) {
  py::gil_scoped_release released;
  return work();
}

void bind_text(py::module_& module);
void bind_cam2(py::module_& module);
void bind_languages(py::module_& module);
void bind_subwords(py::module_& module);
void bind_scoped(py::module_& module);
void bind_k_max(py::module_& module);
void bind_dcnn(py::module_& module);
void bind_fingerprints(py::module_& module);
void bind_delimited(py::module_& module);
void bind_lines(py::module_& module);
void bind_segmenting(py::module_& module);
void bind_ragged(py::module_& module);
void bind_rows(py::module_& module);
void bind_sums(py::module_& module);
void bind_directions(py::module_& module);
void bind_glove(py::module_& module);
void bind_matcher(py::module_& module);
void bind_tagger(py::module_& module);
void bind_tally(py::module_& module);

}  // namespace lexicon
