#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include "text/punctuation.h"

namespace lexicon {

// What a term does in a text, as bits.
enum Role : uint8_t {
  kNegatesNext = 1,
  kMayBeTurned = 2,
  kUncounted = 4,  // It is no entry of the dictionary, and is only matched for its role.
  kNegatesLast = 8,
  kNegates = kNegatesNext | kNegatesLast,
};

struct Match {
  int32_t term;
  size_t position, length;
  double score;
  int32_t negator = -1;  // The term that turned it.
};

// A negator turns the strongest term within three tokens on its side, in the same clause, and then
// has no score of its own. "Not rude" is less than "polite", so the turned score also shrinks.
inline void negate(std::span<Match> matches, const uint8_t* roles, const uint8_t* punctuation) {
  constexpr size_t kReach = 3;
  constexpr double kTurn = -0.7;
  for (size_t i = 0; i < matches.size(); ++i) {
    Match& negator = matches[i];
    if (!(roles[negator.term] & kNegates)) continue;
    Match* strongest = nullptr;
    // False where the negator reaches neither this match nor any beyond it.
    const auto consider = [&](Match& match, const Match& first, const Match& second) {
      const size_t gap = first.position + first.length;
      if (second.position >= gap + kReach || roles[match.term] & kNegates ||
          *std::max_element(punctuation + gap, punctuation + second.position + 1) >= kPause) {
        return false;
      }
      const bool is_stronger = !strongest || std::abs(match.score) > std::abs(strongest->score);
      if (roles[match.term] & kMayBeTurned && match.negator < 0 && is_stronger) strongest = &match;
      return true;
    };
    for (size_t j = i + 1; roles[negator.term] & kNegatesNext && j < matches.size(); ++j) {
      if (!consider(matches[j], negator, matches[j])) break;
    }
    for (size_t j = i; roles[negator.term] & kNegatesLast && j-- > 0;) {
      if (!consider(matches[j], matches[j], negator)) break;
    }
    if (!strongest) continue;
    strongest->score *= kTurn;
    strongest->negator = negator.term;
    negator.score = 0;
  }
}

}  // namespace lexicon
