#include "bindings/bindings.h"
#include "text/batch.h"

namespace lexicon {
namespace {

WordTable make_table(const py::iterable& words) {
  WordList listed;
  listed.reserve(py::len_hint(words));
  for (const py::handle word : words) listed.append(utf8(word));
  return WordTable(std::move(listed));
}

std::vector<std::string_view> list_words(const WordTable& table) {
  std::vector<std::string_view> words;
  for (size_t i = 0; i < table.size(); ++i) words.push_back(table[i].view());
  return words;
}

// Of distinct numbers. Those past the table's count on in `more`.
WordTable some_words(const WordTable& table, const Array<int32_t>& numbers, const WordTable& more) {
  require(all_below(numbers, table.size() + more.size()), "the tables have no such word");
  py::gil_scoped_release released;
  WordList words;
  for (const size_t i : std::span(numbers.data(), numbers.size())) {
    words.append(i < table.size() ? table[i] : more[i - table.size()]);
  }
  return WordTable(std::move(words));
}

// Each word and a line feed: the quick way to and from a file.
py::bytes to_lines(const WordTable& table) {
  std::string lines;
  for (size_t i = 0; i < table.size(); ++i) lines.append(table[i].view()).push_back('\n');
  return lines;
}

WordTable from_lines(std::string_view lines) { return WordTable(WordList::of_lines(lines)); }

Array<int32_t> numbers_in(const WordTable& table, const WordList& words) {
  auto numbers = new_array<int32_t>({words.size()});
  without_gil([&, ids = numbers.mutable_data()] { table.find_all(words, ids); });
  return numbers;
}

Array<int32_t> numbers_of(const WordTable& table, const WordTable& words) {
  return numbers_in(table, words.words());
}

Array<int32_t> numbers_of_lines(const WordTable& table, std::string_view lines) {
  return numbers_in(table, without_gil([&] { return WordList::of_lines(lines); }));
}

Batch encode_texts(const py::object& texts, TokenizerSettings settings, const WordTable& vocabulary,
                   bool finds_items) {
  const HeldTexts held(texts);
  return without_gil(
      [&] { return encode(held.views, held.storage, settings, vocabulary, finds_items); });
}

// Each token with its start and end, counted in characters as Python does, and its clause flag.
auto find_tokens(const py::str& text, TokenizerSettings settings) {
  const std::string_view bytes = utf8(text);
  py::gil_scoped_release released;
  const char* counted = bytes.data();
  size_t characters = 0;
  const auto offset = [&](const char* at) {
    for (; counted < at; ++counted) characters += starts_character(*counted);
    return characters;
  };
  std::vector<std::tuple<std::string, size_t, size_t, bool>> tokens;
  TokenReader(settings).read(bytes, [&](const Token& token) {
    const size_t start = offset(token.begin);
    tokens.emplace_back(token.word.view(), start, offset(token.end), token.punctuation != kNone);
  });
  return tokens;
}

// The start and the end of each token that `encode` gives, in characters; the documents' offsets;
// and whether all is ASCII.
auto token_spans(const py::object& texts, TokenizerSettings settings) {
  const HeldTexts held(texts);
  std::vector<int32_t> spans;
  std::vector<int64_t> offsets{0};
  bool are_ascii = true;
  without_gil([&] {
    TokenReader reader(settings, held.storage);
    for (const std::string_view text : held.views) {
      uint8_t bits = 0;
      for (const char byte : text) bits |= static_cast<uint8_t>(byte);
      const char* counted = text.data();
      int32_t characters = 0;
      reader.read(text, [&](const Token& token) {
        for (const char* at : {token.begin, token.end}) {
          if (bits < 0x80) characters = static_cast<int32_t>((counted = at) - text.data());
          for (; counted < at; ++counted) characters += starts_character(*counted);
          spans.push_back(characters);
        }
      });
      offsets.push_back(std::ssize(spans) / 2);
      are_ascii &= bits < 0x80 && text.find("&#") == text.npos;
    }
  });
  return std::tuple(copied(spans), copied(offsets), are_ascii);
}

template <auto member>
py::array shared_array(const py::object& batch) {
  const auto& values = batch.cast<const Batch&>().*member;
  py::array array(values.size(), values.data(), batch);
  array.attr("setflags")("write"_a = false);
  return array;
}

}  // namespace

void bind_text(py::module_& module) {
  module.attr("LONGEST_WORD") = kLongestWord;
  py::class_<TokenizerSettings>(module, "TokenizerSettings")
      .def(py::init<bool, bool, bool, bool, bool, bool>(), "fold_case"_a, "split_apostrophes"_a,
           "keep_symbols"_a, "split_digits"_a, "informal"_a, "unified"_a);
  py::class_<WordTable>(module, "WordTable")
      .def(py::init(&make_table), "words"_a)
      .def("__len__", &WordTable::size)
      .def("word",
           [](const WordTable& table, size_t id) {
             require(id < table.size(), "the table has no such word");
             return table[id].view();
           })
      .def("words", &list_words)
      .def("some", &some_words, "numbers"_a, "more"_a)
      .def("to_lines", &to_lines)
      .def_static("from_lines", &from_lines, "lines"_a, py::call_guard<py::gil_scoped_release>())
      .def("numbers_of_lines", &numbers_of_lines, "lines"_a)
      .def("numbers_of", &numbers_of, "words"_a);
  py::class_<Batch>(module, "Batch")
      .def_readonly("vocabulary_size", &Batch::vocabulary_size)
      .def_readonly("overlong", &Batch::overlong)
      .def_readonly("new_words", &Batch::new_words)
      .def_property_readonly("variants",
                             [](const Batch& batch) {
                               return std::pair(to_lines(batch.variants.pairs),
                                                copied(batch.variants.counts));
                             })
      .def_property_readonly("ids", &shared_array<&Batch::ids>)
      .def_property_readonly("punctuation", &shared_array<&Batch::punctuation>)
      .def_property_readonly("endings", &shared_array<&Batch::endings>)
      .def_property_readonly("item_starts", &shared_array<&Batch::item_starts>)
      .def_property_readonly("offsets", &shared_array<&Batch::offsets>);
  module.def("encode", &encode_texts, "texts"_a, "settings"_a, "vocabulary"_a,
             "finds_items"_a = false);
  module.def("token_spans", &token_spans, "texts"_a, "settings"_a);
  module.def("find_tokens", &find_tokens, "text"_a, "settings"_a);
}

}  // namespace lexicon
