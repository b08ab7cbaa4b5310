#include "bindings/bindings.h"
#include "simd/isa.h"
#include "unicode/unicode.h"
#include "words/word_table.h"

namespace lexicon {
namespace {

std::string_view line_at(const Lines& lines, py::ssize_t index) {
  const auto size = static_cast<py::ssize_t>(lines.views.size());
  if (index < -size || index >= size) throw py::index_error();
  return lines.views[index + size * (index < 0)];
}

std::vector<std::string_view> lines_in(const Lines& lines, const py::slice& slice) {
  size_t start = 0, stop = 0, step = 0, count = 0;
  if (!slice.compute(lines.views.size(), &start, &stop, &step, &count))
    throw py::error_already_set();
  std::vector<std::string_view> found;
  for (size_t i = 0; i < count; ++i) found.push_back(lines.views[start + i * step]);
  return found;
}

// The texts with some place that holds this byte, and where is_match(text, place).
template <class IsMatch>
void find_texts(const HeldTexts& held, char byte, IsMatch is_match, std::vector<size_t>& found) {
  const char* next = nullptr;  // One search may pass over many short texts.
  for (size_t i = 0; i < held.views.size(); ++i) {
    const std::string_view text = held.views[i], whole = held.storage.empty() ? text : held.storage;
    const auto search = [&](const char* from) {
      return whole.data() + std::min(whole.find(byte, from - whole.data()), whole.size());
    };
    if (held.storage.empty() || !next || next < text.data()) next = search(text.data());
    const char* const end = text.data() + text.size();
    while (next < end && !is_match(text, next - text.data())) next = search(next + 1);
    if (next < end) found.push_back(i);
  }
}

// A needle is sought by its last byte that is no small letter, as those are common. A text's start
// counts as a line feed.
void find_needle(const HeldTexts& held, std::string_view needle, std::vector<size_t>& found) {
  const size_t before =
      std::min(needle.find_last_not_of("abcdefghijklmnopqrstuvwxyz"), needle.size() - 1);
  const auto is_match = [&](std::string_view text, size_t at) {
    if (at >= before) return text.substr(at - before).starts_with(needle);
    return at + 1 == before && needle[0] == '\n' && text.starts_with(needle.substr(1));
  };
  find_texts(held, needle[before], is_match, found);
}

std::vector<size_t> in_order(std::vector<size_t> rows) {
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  return rows;
}

std::vector<size_t> texts_holding(const py::object& texts,
                                  const std::vector<std::string>& needles) {
  const HeldTexts held(texts);
  require(std::ranges::none_of(needles, &std::string::empty), "needles must not be empty");
  py::gil_scoped_release released;
  std::vector<size_t> found;
  for (const std::string_view needle : needles) find_needle(held, needle, found);
  return in_order(std::move(found));
}

// The texts that, but for ASCII's case and the spaces around them, are one of `wanted`.
std::vector<size_t> texts_among(const py::object& texts, const WordTable& wanted, size_t longest) {
  const HeldTexts held(texts);
  py::gil_scoped_release released;
  std::vector<size_t> found;
  std::string folded;
  for (size_t i = 0; i < held.views.size(); ++i) {
    std::string_view text = held.views[i];
    text = text.substr(0, text.find_last_not_of(" \t\r\n.") + 1);
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (text.empty() || text.size() > longest) continue;
    folded = text;
    for (char& c : folded) c |= (c >= 'A' && c <= 'Z') << 5;
    if (wanted.find(pad(folded)) != WordTable::kMissing) found.push_back(i);
  }
  return found;
}

// The texts that may be UTF-8 which was read as Windows-1252 or Mac Roman, and saved again.
std::vector<size_t> texts_saved_twice(const py::object& texts) {
  const HeldTexts held(texts);
  py::gil_scoped_release released;
  const auto has_signs = [](std::string_view text, size_t at) {
    if (at + 2 >= text.size()) return false;
    // A lead byte as a letter, and then a continuation byte as a sign.
    const auto letter = static_cast<uint8_t>(text[at + 1]);
    const bool may_lead = (letter >= 0x82 && letter <= 0x85) || letter == 0x8E || letter == 0x90 ||
                          letter == 0x91 || (letter >= 0x97 && letter <= 0x99) ||
                          (letter >= 0xA0 && letter <= 0xB0);
    const bool is_sign = std::string_view("\xC2\xC5\xC6\xCB\xE2").find(text[at + 2]) != text.npos;
    const std::string_view before = text.substr(0, at);
    return (may_lead && is_sign) || before.ends_with("‚") || before.ends_with("√");
  };
  const auto is_lost = [](std::string_view text, size_t at) {
    return text.substr(at).starts_with("\xEF\xBF\xBD");
  };
  std::vector<size_t> found;
  find_texts(held, '\xC3', has_signs, found);
  find_texts(held, '\xEF', is_lost, found);
  return in_order(std::move(found));
}

bool is_utf8(std::string_view bytes) {
  return loops().is_utf8(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
}

// All in one buffer, and where each starts.
std::pair<py::bytes, std::vector<int64_t>> packed(std::span<const std::string_view> texts) {
  std::vector<int64_t> offsets{0};
  for (const std::string_view text : texts) offsets.push_back(offsets.back() + text.size());
  py::bytes content(nullptr, offsets.back());
  without_gil([&, next = PyBytes_AS_STRING(content.ptr())]() mutable {
    for (const std::string_view text : texts) next = std::ranges::copy(text, next).out;
  });
  return {std::move(content), std::move(offsets)};
}

auto packed_texts(const py::object& texts) {
  const auto [content, offsets] = packed(HeldTexts(texts).views);
  return std::pair(content, copied(offsets));
}

// Some of the texts, whole or their first `characters`.
Lines texts_at(const py::object& texts, const Array<int64_t>& rows,
               std::optional<size_t> characters) {
  const HeldTexts held(texts);
  require(all_below(rows, held.views.size()), "rows must index the texts");
  std::vector<std::string_view> chosen;
  for (const int64_t row : view(rows)) {
    const std::string_view text = held.views[row];
    size_t size = characters ? 0 : text.size();
    // Each missing character takes a byte at least, and so many are counted at once.
    for (size_t met = 0; size < text.size() && met < *characters;) {
      const std::string_view more = text.substr(size, *characters - met);
      met += std::ranges::count_if(more, [](char byte) { return starts_character(byte); });
      size += more.size();
    }
    while (size < text.size() && !starts_character(text[size])) ++size;
    chosen.push_back(text.substr(0, size));
  }
  const auto [content, offsets] = packed(chosen);
  return Lines(content, offsets);
}

Lines unpacked_texts(py::bytes content, const Array<int64_t>& offsets) {
  require(checked_documents(offsets).tokens() == py::len(content), "offsets must fit the content");
  return Lines(std::move(content), view(offsets));
}

// The distinct texts in the order in which they are met, and each text's place among them.
auto distinct_texts(const py::object& texts) {
  const HeldTexts held(texts);
  WordTable table;
  auto places = new_array<int32_t>({held.views.size()});
  int32_t* place = places.mutable_data();
  without_gil([&] {
    std::string spelling;
    for (const std::string_view text : held.views) *place++ = table.add(pad(spelling = text));
  });
  py::list distinct;
  for (size_t i = 0; i < table.size(); ++i) distinct.append(table[i].view());
  return std::pair(distinct, places);
}

}  // namespace

Lines::Lines(py::bytes its_content, std::span<const int64_t> offsets)
    : content(std::move(its_content)) {
  const std::string_view whole = content;
  views.reserve(offsets.size());
  for (size_t i = 1; i < offsets.size(); ++i) {
    views.push_back(whole.substr(offsets[i - 1], offsets[i] - offsets[i - 1]));
  }
}

Lines::Lines(py::bytes its_content) : content(std::move(its_content)) {
  const std::string_view whole = content;
  py::gil_scoped_release released;
  size_t feed = whole.find('\n'), back = whole.find('\r');
  for (size_t at = 0; at < whole.size();) {
    if (feed < at) feed = whole.find('\n', at);
    if (back < at) back = whole.find('\r', at);
    const size_t end = std::min({feed, back, whole.size()});
    views.push_back(whole.substr(at, end - at));
    at = end + 1 + (end == back && feed == back + 1);
  }
}

void bind_lines(py::module_& module) {
  py::class_<Lines>(module, "Lines")
      .def(py::init<py::bytes>(), "content"_a)
      .def(py::init(&unpacked_texts), "content"_a, "offsets"_a)
      .def("__iter__", [](const Lines& lines) { return py::iter(py::cast(lines.views)); })
      .def("__reduce__",
           [](const py::object& lines) {
             return py::make_tuple(py::type::of(lines), packed_texts(lines));
           })
      .def("__len__", [](const Lines& lines) { return lines.views.size(); })
      .def("__getitem__", &line_at)
      .def("__getitem__", &lines_in);
  module.def("is_utf8", &is_utf8, "content"_a, py::call_guard<py::gil_scoped_release>());
  module.def("packed_texts", &packed_texts, "texts"_a);
  module.def("texts_at", &texts_at, "texts"_a, "rows"_a, "characters"_a = py::none());
  module.def("distinct_texts", &distinct_texts, "texts"_a);
  module.def("texts_saved_twice", &texts_saved_twice, "texts"_a);
  module.def("texts_holding", &texts_holding, "texts"_a, "needles"_a);
  module.def("texts_among", &texts_among, "texts"_a, "wanted"_a, "longest"_a);
}

}  // namespace lexicon
