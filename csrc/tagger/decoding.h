#pragma once

#include <cstdint>
#include <vector>

#include "kernels/documents.h"

// From the tagger's heads to opinions and their targets.
namespace lexicon {

constexpr size_t kLinkReach = 16, kLinkRank = 16;

// Tags are outside, beginning and inside; sides are negative, neutral and positive.
enum Head : size_t {
  kOpinionTags = 0,
  kTargetTags = 3,
  kSides = 6,
  kNoTarget = 9,
  kQuery = 10,
  kKey = kQuery + kLinkRank,
  kKinds = kKey + kLinkRank,  // Of the statement, which decoding does not read.
  kHeads = kKinds + 4,
};

struct Thresholds {
  float opinion, target;  // The chance past which a word is inside one.
  float link;             // The chance past which an opinion has a target.
  float second_link;      // Of the likeliest target's chance, that another must have.
};

struct Opinion {
  int32_t start, end, target_start, target_end;  // In tokens. Without a target, both are -1.
  float certainty;                               // The mean chance of its words being inside.
  float side;                                    // The log-odds of positive against negative.
  float neutrality;                              // The chance of neither.
};

// One for each target of each opinion, in order. `heads` has `width` numbers for each token, and
// `distances` a bias for each place within reach. A token `starts_item` if it is a
// conjunction or follows a comma.
std::vector<Opinion> decode(Documents passages, const uint8_t* punctuation, const bool* starts_item,
                            const float* heads, size_t width, const float* distances,
                            Thresholds thresholds);

}  // namespace lexicon
