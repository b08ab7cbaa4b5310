#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "huge_pages.h"
#include "kernels/documents.h"
#include "words/sieve.h"
#include "words/subword_vectors.h"

namespace lexicon {

// The scoped CAM²; docs/method.md has the formulas. All that the network needs of a word is a
// linear function of its vector, so that is computed when the word is first met, in eight bits.
class ScopedCam2 {
 public:
  // Word 0 has no meaning, and words 1 to 4 stand for the punctuation from kPause on.
  static constexpr size_t kFirstWord = 5;

  struct Tokens {
    Documents documents;
    const int32_t* ids;
    const uint8_t *punctuation, *endings;
    const WordTable& new_words;
  };
  // Before the output's scale and bias, and before the division by a document's size.
  struct Scores {
    float* of_tokens;
    double *polarity_sums, *opinion_sums;
  };

  // `weights` is [projection][filter][vector size] and `biases` [projection][filter]. The
  // embedding's arrays and `subwords`, which may be null, must outlive this object.
  ScopedCam2(Embedding embedding, const SubwordVectors* subwords, size_t filters,
             const float* weights, const float* biases);

  // Thread-safe.
  void score(const Tokens& tokens, int threads, Scores scores);

 private:
  // The rows of words that the vocabulary lacks, from their second batch on: most never come again.
  // A full one is replaced, which bounds memory.
  struct Guests {
    WordTable words;
    size_t capacity;
    UntouchedTable rows;
    Sieve met_before{23};
    size_t strangers = 0;  // The words in that sieve.
  };
  struct Unfolded {
    int32_t id;  // Of a word of the vocabulary, or else negative.
    std::string_view word;
    int8_t* row;
  };

  size_t width() const;
  // Null for a word that is met for the first time.
  std::vector<const int8_t*> rows_of_new_words(const WordTable& words,
                                               std::vector<Unfolded>& unfolded);
  UntouchedTable fold_strangers(const WordTable& words, std::span<const int8_t*> rows) const;
  void fold(std::span<const Unfolded> words) const;

  Embedding embedding_;
  const SubwordVectors* subwords_;
  size_t filters_;
  std::vector<float> weights_, biases_;
  std::vector<int8_t> space_;  // The row between documents, which no signal crosses.

  std::mutex folding_;
  // In the order in which words are met, so that a small job touches few pages.
  UntouchedTable rows_;
  size_t folded_ = 0;
  std::vector<const int8_t*> row_of_word_;  // Null until it is met. The last is for all new words.
  std::shared_ptr<Guests> guests_;
};

}  // namespace lexicon
