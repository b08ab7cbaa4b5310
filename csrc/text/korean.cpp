#include "text/korean.h"

#include <sstream>

#include "words/word_table.h"

namespace lexicon {
namespace {

constexpr char kEndings[] =
    "이 가 은 는 을 를 의 에 도 만 과 와 로 으로 에서 에게 까지 부터 보다 처럼 이나 이랑 "
    "이다 이네 이고 이라 이라고 이었다 였다 입니다 이에요 예요 네요 인 임 "
    "들 들이 들은 들의 들을 들도 에는 에도 적인 적이다 적이고 적으로 스러운 스럽다 스럽고 "
    "하다 하고 하게 하는 하지 하지만 하면 하네 하네요 한 한데 한다 할 함 "
    "해 해요 해서 했다 했던 했는데 했습니다 했어요 합니다 "
    "다 고 요 게 지 음 네 어요 었다 었어요 었음 는데 지만 습니다 "
    "아요 았다 았어요 았음 았는데 었는데 었습니다 았습니다 던 었던 았던 으면 어 "
    "없다 없는 없고 없이 없음 없어요 있는 있다 있고 있게 있어요";
constexpr size_t kSyllable = 3, kLongestEnding = 4 * kSyllable, kShortestStem = 2 * kSyllable;

const WordTable& endings() {
  static const WordTable table = [] {
    WordTable made;
    std::istringstream listed(kEndings);
    for (std::string ending; listed >> ending;) made.add(pad(ending));
    return made;
  }();
  return table;
}

bool starts_syllable(char byte) { return static_cast<uint8_t>(byte) - 0xEAu < 4; }

}  // namespace

size_t korean_ending(std::string_view word) {
  size_t syllables = 0;  // In bytes, at the word's end.
  while (syllables + kSyllable <= word.size() && syllables < kLongestEnding + kShortestStem &&
         starts_syllable(word[word.size() - syllables - kSyllable])) {
    syllables += kSyllable;
  }
  for (; syllables > kShortestStem; syllables -= kSyllable) {
    const size_t size = syllables - kShortestStem;
    char ending[kLongestEnding + kWordPadding] = {};
    word.copy(ending, size, word.size() - size);
    if (endings().find({ending, size}) != WordTable::kMissing) return size;
  }
  return 0;
}

}  // namespace lexicon
