#pragma once

#include <cstddef>
#include <cstdint>

namespace lexicon {

// The fused kernel reads filters in blocks of this many, and folds words in groups of this many.
constexpr size_t kFilterBlock = 32;
constexpr size_t kFoldGroup = 8;
// How far past its last position `convolve` reads the stream, to prefetch.
constexpr size_t kLookAhead = 64;
constexpr size_t kTallestFilter = 32;
// The most 32-bit lanes in any instruction set, for sizing scratch memory.
constexpr size_t kMostLanes = 16;

// The filters of one height, folded into the embedding. Tap j of filter f on a word is
// gains[word] * cells[word][j][f]. Those past the first `words` have tables of their own.
struct FoldedFilters {
  size_t height, filters, words;
  const int8_t* cells;
  const int16_t* gains;
  const int8_t* more_cells;
  const int16_t* more_gains;
  const int16_t* biases;
  const int16_t* weights;
  float scale;
};

// A word's row of the scoped CAM² is [cell][filter]. The first cells are the window's taps.
constexpr size_t kScopedWindow = 5;
enum ScopedProjection : size_t {
  kOnward = kScopedWindow,
  kOnwardFade,
  kBackward,
  kBackwardFade,
  kPolarity,
  kOpinion,
  kScopedProjections,
};
constexpr size_t kScopeReach = 64;
constexpr size_t kMostScopedFilters = 1024;  // Their sums must fit 32 bits.
// Each cell is a number from -1 to 1 times this, and a feature's unit is this much finer.
constexpr int kProjectionScale = 127, kFeatureSteps = 16;

// Weights are [output][width][input][group]; signals are [position][input or output][group].
struct GroupedFilters {
  size_t groups, inputs, outputs, width;
  const float* weights;
};

// A layer on activations of seven bits, so that no instruction set's sum of two products saturates.
constexpr size_t kDenseRows = 8, kDenseOutputs = 48;  // Each comes in multiples of these.
struct DenseLayer {
  size_t inputs, outputs;
  const int8_t* weights;  // [outputs / kDenseOutputs][inputs / 4][kDenseOutputs][4]
  const float *scales, *biases;
};

// Three taps on the tagger's states.
constexpr size_t kTaggerWidth = 96, kMostDilation = 16;  // A dilation is less than that.
struct Convolution {
  size_t dilation;
  const int8_t* weights;  // [kTaggerWidth / 4][tap][kTaggerWidth][4]
  const float *scales, *biases;
};

// Statements' vectors have this many bytes, and are multiplied by this many others at once.
constexpr size_t kDirectionSize = 128, kProductColumns = 64;

// Of 64 bytes of text. Bit i of a mask stands for byte i.
struct ByteClasses {
  uint64_t letters, apostrophes, hyphens, colons, dots;  // ASCII's. Colons include semicolons.
  uint64_t gaps;                                         // Spaces and line ends.
  uint64_t stops;                                        // Marks that always end a clause.
};

// The hot loops of one instruction set. All sets give the same bytes.
struct Loops {
  // out[kFoldGroup][width] = vectors[kFoldGroup][size] · taps, with taps stored in column blocks:
  // [width / kFilterBlock][size][kFilterBlock].
  void (*project)(const float* vectors, const float* taps, size_t size, size_t width, float* out);
  // Rounds `row` to gain * cells, and returns the smallest gain that serves, up to `most_gain`.
  int16_t (*quantise)(const float* row, size_t width, int most_gain, int8_t* cells);
  // v[t] is the weighted sum of the rectified filters on words[t .. t + height).
  void (*convolve)(const FoldedFilters& bank, const int32_t* words, size_t count, float* v);
  // The two weighted sums of the scoped filters on each of rows[0 .. count), in whole units. It
  // reads kScopeReach rows before and after those.
  void (*scope)(const int8_t* const* rows, size_t filters, size_t count, float* polarities,
                float* opinions);
  // scores[p] += the mean of v[p .. p + height).
  void (*add_window_means)(const float* v, size_t count, size_t height, float* scores);
  double (*sum)(const float* values, size_t count);
  // Rounds values * scale, as far as sixteen bits reach.
  void (*to_fixed)(const float* values, size_t count, float scale, int16_t* out);
  // For each channel of values[length][channels], the positions of its k largest values in order,
  // as positions[k][channels]. Ties go to the earlier. Needs (length + k + 1) * kMostLanes scratch.
  void (*k_max)(const float* values, size_t length, size_t channels, size_t k, int32_t* scratch,
                int32_t* positions);
  // sums += max(0, the sum of the rows); `active` records where that sum was positive.
  void (*add_rectified)(const float* const* rows, size_t count, size_t width, float* sums,
                        uint8_t* active);
  // sums += values * scale, where active.
  void (*add_where)(const float* values, float scale, const uint8_t* active, size_t width,
                    float* sums);
  // Output t is the filters on inputs [t, t + width). Reads kMostLanes past its arrays.
  void (*convolve_groups)(const GroupedFilters& filters, const float* input, size_t count,
                          float* output);
  // Replaces each value x by tanh(x), and writes tanh(x) / x. Touches kMostLanes past its arrays.
  void (*tanh_with_slopes)(float* values, size_t count, float* slopes);

  // For each of sixteen hash functions, its least value over the runs of three words.
  void (*least_triple_hashes)(const int32_t* ids, size_t count, const uint32_t* word_hashes,
                              uint32_t* least);
  void (*classify)(const char* text, ByteClasses* classes);
  bool (*is_utf8)(const uint8_t* bytes, size_t count);

  // out[r] = the layer on row r of the activations.
  void (*apply_dense)(const DenseLayer& layer, const uint8_t* activations, size_t count,
                      float* out);
  // states += the convolution on the activations of one passage.
  void (*add_convolution)(Convolution layer, const uint8_t* activations, size_t count,
                          float* states);
  // sum = one + other, for rows of kTaggerWidth.
  void (*add_states)(const float* one, const float* other, float* sum);
  // Rounds each value to a whole number from 0 to 127. They come in multiples of kMostLanes.
  void (*to_seven_bits)(const float* values, size_t count, uint8_t* out);
  // sums[i] += query · column i of keys[rank][stride]. This and the next touch kMostLanes past
  // their arrays.
  void (*add_products)(const float* query, size_t rank, const float* keys, size_t stride,
                       size_t count, float* sums);
  // Replaces each logit, none of which is above the peak, by exp(logit - peak).
  void (*to_odds)(float* logits, size_t count, float peak);

  // out[groups[r]][c] rises to the product of row r with column c, if that is greater. The columns
  // are [kDirectionSize / 4][kProductColumns][4].
  void (*keep_greatest_products)(const int8_t* rows, const int32_t* groups, size_t count,
                                 const int8_t* columns, int32_t* out);
  // The weighted sum of some rows of kDirectionSize. Without weights, each counts once.
  void (*sum_rows)(const int16_t* table, const int32_t* items, const uint8_t* weights, size_t count,
                   float* sum);
  // sum += the vector less the centre, brought to this length. False for a vector of zeros.
  bool (*add_centred)(const int8_t* vector, const int8_t* centre, float length, float* sum);
  // The vector with a length of 127, or zeros.
  void (*write_direction)(const float* vector, int8_t* out);
};

namespace portable {
extern const Loops kLoops;
}
namespace neon {
extern const Loops kLoops;
}
namespace avx2 {
extern const Loops kLoops;
}
namespace avx512 {
extern const Loops kLoops;
}
namespace vnni {
extern const Loops kLoops;
}

}  // namespace lexicon
