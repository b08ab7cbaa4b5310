#pragma once

#include <string_view>
#include <vector>

#include "words/embedding.h"
#include "words/respeller.h"
#include "words/splitter.h"

namespace lexicon {

// Vectors for the words that a vocabulary lacks. Thread-safe. All that it is given must outlive it.
class SubwordVectors {
 public:
  explicit SubwordVectors(Embedding vectors) : vectors_(vectors) {}
  virtual ~SubwordVectors() = default;

  size_t vector_size() const { return vectors_.vector_size; }
  virtual void write_vector(std::string_view word, float* out) const = 0;

 protected:
  Embedding vectors_;
};

// A drawn-out word ("sooo") or a slip ("terrable") has the vector of the word that was meant. Any
// other has the sum of the vectors of its character n-grams, over the root of their number.
class NgramVectors : public SubwordVectors {
 public:
  NgramVectors(const WordTable& subwords, Embedding vectors, const WordTable& vocabulary,
               Embedding words)
      : SubwordVectors(vectors), subwords_(subwords), respeller_(vocabulary), words_(words) {}

  void write_vector(std::string_view word, float* out) const override;

 private:
  const WordTable& subwords_;
  Respeller respeller_;
  Embedding words_;
};

// A word is cut into its likeliest subwords, and has their weighted mean.
class SplitVectors : public SubwordVectors {
 public:
  SplitVectors(const Splitter& splitter, Embedding vectors, const float* weights)
      : SubwordVectors(vectors), splitter_(splitter), weights_(weights) {}

  void write_vector(std::string_view word, float* out) const override;

 private:
  const Splitter& splitter_;
  const float* weights_;
};

}  // namespace lexicon
