#pragma once

#include <string_view>
#include <vector>

#include "kernels/embedding.h"
#include "text/respeller.h"

namespace lexicon {

// Vectors for the words that a vocabulary lacks. Thread-safe. All that it is given must outlive it.
class PieceVectors {
 public:
  PieceVectors(const WordTable& pieces, Embedding vectors) : pieces_(pieces), vectors_(vectors) {}
  virtual ~PieceVectors() = default;

  size_t vector_size() const { return vectors_.vector_size; }
  virtual void write_vector(std::string_view word, float* out) const = 0;

 protected:
  const WordTable& pieces_;
  Embedding vectors_;
};

// A drawn-out word ("sooo") or a slip ("terrable") has the vector of the word that was meant. Any
// other has the sum of the vectors of its runs of letters, over the root of their number.
class RunVectors : public PieceVectors {
 public:
  RunVectors(const WordTable& pieces, Embedding vectors, const WordTable& vocabulary,
             Embedding words)
      : PieceVectors(pieces, vectors), respeller_(vocabulary), words_(words) {}

  void write_vector(std::string_view word, float* out) const override;

 private:
  Respeller respeller_;
  Embedding words_;
};

// A word is cut into its likeliest pieces, and has their weighted mean.
class SplitVectors : public PieceVectors {
 public:
  SplitVectors(const WordTable& pieces, Embedding vectors, const float* likelihoods,
               const float* weights)
      : PieceVectors(pieces, vectors), likelihoods_(likelihoods), weights_(weights) {}

  void write_vector(std::string_view word, float* out) const override;

 private:
  const float *likelihoods_, *weights_;
};

// Appends the pieces of " word" whose log-likelihoods have the highest sum, the last first. It
// passes over characters that no piece holds, and reads only the start of a very long word.
void split_word(std::string_view word, const WordTable& pieces, const float* likelihoods,
                std::vector<int32_t>& found);

}  // namespace lexicon
