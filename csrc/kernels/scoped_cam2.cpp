#include "kernels/scoped_cam2.h"

#include <algorithm>
#include <cmath>

#include "parallel.h"
#include "simd/isa.h"
#include "text/punctuation.h"

namespace lexicon {
namespace {

constexpr size_t kSide = kScopedWindow / 2;

UntouchedTable new_rows(size_t bytes) {
  return {static_cast<int8_t*>(allocate_table(bytes)), &free_table};
}

}  // namespace

size_t ScopedCam2::width() const { return kScopedProjections * filters_; }

ScopedCam2::ScopedCam2(Embedding embedding, const SubwordVectors* subwords, size_t filters,
                       const float* weights, const float* biases)
    : embedding_(embedding),
      subwords_(subwords),
      filters_((filters + kFilterBlock - 1) / kFilterBlock * kFilterBlock),
      weights_(width() * embedding.vector_size),
      biases_(width()),
      space_(width()),
      rows_(new_rows(embedding.words * width())),
      row_of_word_(embedding.words + 1) {
  row_of_word_.back() = rows_.get();
  const size_t size = embedding.vector_size;
  for (size_t projection = 0; projection < kScopedProjections; ++projection) {
    // A fade's square must be on the scale of the signal, which is 128 times its projection.
    const bool is_fade = projection == kOnwardFade || projection == kBackwardFade;
    const float scale = is_fade ? std::sqrt(128.0f * kProjectionScale) : kProjectionScale;
    if (is_fade) std::fill_n(&space_[projection * filters_], filters_, kProjectionScale);
    for (size_t f = 0; f < filters; ++f) {
      const size_t column = projection * filters_ + f, within = column % kFilterBlock;
      biases_[column] = *biases++ * scale;
      for (size_t i = 0; i < size; ++i) {
        weights_[(column - within) * size + i * kFilterBlock + within] = *weights++ * scale;
      }
    }
  }
  std::vector<Unfolded> first;
  for (int32_t id = 0; id < int32_t{kFirstWord}; ++id)
    first.push_back({id, {}, &rows_[folded_++ * width()]});
  fold(first);
  for (const Unfolded& word : first) {
    std::fill_n(word.row + kPolarity * filters_, 2 * filters_, 0);
    row_of_word_[word.id] = word.row;
  }
}

void ScopedCam2::fold(std::span<const Unfolded> words) const {
  const Loops& simd = loops();
  const size_t size = embedding_.vector_size;
  // Many vectors are made at once, as writing rows would push the subwords out of the cache.
  constexpr size_t kAtOnce = 512 * kFoldGroup;
  std::vector<float> made(std::min(kAtOnce, words.size() + kFoldGroup) * size),
      projections(kFoldGroup * width());
  for (size_t first = 0; first < words.size(); first += kFoldGroup) {
    const auto vectors = std::span(made).subspan(first % kAtOnce * size);
    for (size_t i = 0; first % kAtOnce == 0 && i < std::min(kAtOnce, words.size() - first); ++i) {
      const Unfolded& word = words[first + i];
      if (word.id >= 0) {
        embedding_.copy_vector(word.id, &made[i * size]);
      } else {
        subwords_->write_vector(word.word, &made[i * size]);
      }
    }
    const auto group = words.subspan(first, std::min(kFoldGroup, words.size() - first));
    simd.project(vectors.data(), weights_.data(), size, width(), projections.data());
    for (size_t i = 0; i < group.size(); ++i) {
      float* row = &projections[i * width()];
      std::transform(biases_.begin(), biases_.end(), row, row, std::plus());
      simd.quantise(row, width(), 1, group[i].row);
      // As for word 0: without a vector, a word has no score of its own.
      const auto vector = vectors.subspan(i * size, size);
      if (std::ranges::all_of(vector, [](float x) { return x == 0; })) {
        std::fill_n(group[i].row + kPolarity * filters_, 2 * filters_, 0);
      }
    }
  }
}

std::vector<const int8_t*> ScopedCam2::rows_of_new_words(const WordTable& words,
                                                         std::vector<Unfolded>& unfolded) {
  std::vector<const int8_t*> rows(words.size(), rows_.get());
  if (!subwords_ || words.size() == 0) return rows;
  constexpr size_t kGuestBytes = 64 << 20, kMostStrangers = 1 << 20;
  if (!guests_ || guests_->words.size() + words.size() > guests_->capacity ||
      guests_->words.bytes() > kGuestBytes || guests_->strangers > kMostStrangers) {
    const size_t capacity = std::max(kGuestBytes / width(), words.size());
    guests_.reset();
    guests_ = std::make_shared<Guests>(Guests{{}, capacity, new_rows(capacity * width())});
  }
  Guests& guests = *guests_;
  guests.words.look_up_each(words.words(), [&](size_t i, PaddedWord word, uint64_t hash) {
    const int32_t number = guests.words.find(word, hash);
    rows[i] = number < 0 ? nullptr : &guests.rows[number * width()];
  });
  for (size_t i = 0; i < words.size(); ++i) {
    if (rows[i]) continue;
    if (const uint64_t hash = WordTable::hash_of(words[i]); guests.met_before.may_hold(hash)) {
      unfolded.push_back({-1, words[i].view(), &guests.rows[guests.words.add(words[i]) * width()]});
      rows[i] = unfolded.back().row;
    } else {
      guests.met_before.add(hash), ++guests.strangers;
    }
  }
  return rows;
}

UntouchedTable ScopedCam2::fold_strangers(const WordTable& words,
                                          std::span<const int8_t*> rows) const {
  UntouchedTable table = new_rows(std::ranges::count(rows, nullptr) * width());
  std::vector<Unfolded> strangers;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (rows[i]) continue;
    strangers.push_back({-1, words[i].view(), &table[strangers.size() * width()]});
    rows[i] = strangers.back().row;
  }
  fold(strangers);
  return table;
}

void ScopedCam2::score(const Tokens& tokens, int threads, Scores scores) {
  const Documents documents = tokens.documents;
  const size_t vocabulary = embedding_.words, row_size = width();
  std::vector<const int8_t*> of_new_words;
  std::shared_ptr<Guests> guests;  // Keeps those rows, though another thread may replace the table.
  {
    const std::lock_guard lock(folding_);
    std::vector<Unfolded> unfolded;
    const size_t folded_before = folded_;
    try {
      of_new_words = rows_of_new_words(tokens.new_words, unfolded);
      const int8_t** const row_of = row_of_word_.data();
      for (const int32_t id : std::span(tokens.ids, documents.tokens())) {
        if (row_of[std::min<size_t>(id, vocabulary)]) [[likely]]
          continue;
        unfolded.push_back({id, {}, &rows_[folded_++ * row_size]});
        row_of[id] = unfolded.back().row;
      }
      fold(unfolded);
    } catch (const std::bad_alloc&) {
      for (const Unfolded& word : unfolded) {
        if (word.id >= 0) row_of_word_[word.id] = nullptr;
      }
      folded_ = folded_before;
      guests_.reset();
      throw;
    }
    guests = guests_;
  }
  const UntouchedTable strangers = fold_strangers(tokens.new_words, of_new_words);

  // One stream of the words and the punctuation between them. A place is written even where no mark
  // stands, and then written over, because a branch there could not be predicted.
  const size_t most = 2 * documents.tokens() + (kSide + 1) * documents.size() + 2 * kScopeReach;
  const auto stream = std::make_unique_for_overwrite<const int8_t*[]>(most);
  const int8_t** next = std::fill_n(stream.get(), kScopeReach, space_.data());
  const int8_t* const rows = rows_.get();
  const int32_t* const ids = tokens.ids;
  const uint8_t* const punctuation = tokens.punctuation;
  const int8_t* const* const tables[] = {row_of_word_.data(), of_new_words.data()};
  const int8_t* of_marks[kQuestion + 1] = {};
  for (size_t mark = kPause; mark <= kQuestion; ++mark)
    of_marks[mark] = rows + (mark - kGap) * row_size;
  const auto add_punctuation = [&](size_t mark, size_t least) {
    *next = of_marks[mark];
    next += mark >= least;
  };
  for (size_t i = 0; i < documents.size(); ++i) {
    const size_t begin = documents.begin(i), end = documents.begin(i + 1);
    for (size_t p = begin, least = kQuestion + 1; p < end; ++p, least = kPause) {
      add_punctuation(punctuation[p], least);
      const size_t id = ids[p], is_new = id >= vocabulary;
      *next++ = tables[is_new][id - vocabulary * is_new];
    }
    if (end > begin) add_punctuation(tokens.endings[i], kExclamation);
    next = std::fill_n(next, kSide, space_.data());
  }
  const size_t size = next - stream.get() - kScopeReach;
  std::fill_n(next, kScopeReach, space_.data());

  const auto sums = std::make_unique_for_overwrite<float[]>(2 * size);
  float *polarities = sums.get(), *opinions = polarities + size;
  parallel_for(size, 4096, threads, [&](size_t first, size_t last) {
    loops().scope(&stream[kScopeReach + first], filters_, last - first, polarities + first,
                  opinions + first);
  });

  constexpr float kUnit = 1.0f / (kProjectionScale * kProjectionScale * kFeatureSteps);
  for (size_t i = 0, place = 0; i < documents.size(); ++i) {
    const size_t begin = documents.begin(i), end = documents.begin(i + 1);
    int64_t polarity = 0, opinion = 0;
    place -= end > begin && punctuation[begin] >= kPause;  // That mark is not in the stream.
    for (size_t p = begin; p < end; ++p, ++place) {
      place += punctuation[p] >= kPause;
      scores.of_tokens[p] = polarities[place] * kUnit;
      polarity += static_cast<int64_t>(polarities[place]);
      opinion += static_cast<int64_t>(opinions[place]);
    }
    place += kSide + (end > begin && tokens.endings[i] >= kExclamation);
    scores.polarity_sums[i] = static_cast<double>(polarity) * kUnit;
    scores.opinion_sums[i] = static_cast<double>(opinion) * kUnit;
  }
}

}  // namespace lexicon
