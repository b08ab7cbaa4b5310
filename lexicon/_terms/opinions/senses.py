"""What a term itself says, as against what it goes with. docs/method.md has the formulas."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexicon._base.arrays import Integers, Numbers, Truths
from lexicon._base.build_settings import MIN_DOCS
from lexicon._model.vectors import WordClass
from lexicon._terms.counting.terms import Terms
from lexicon._terms.describing.measuring import Measured
from lexicon._terms.describing.word_facts import WordFacts
from lexicon._terms.estimating.estimates import Estimate
from lexicon._terms.opinions.people import People
from lexicon._terms.opinions.uses import Uses


@dataclass(frozen=True)
class SenseSettings:
    kept: float = 0.95  # Of the estimate from the documents,
    of_uses: float = 0.9  # to which this much of the mean side of its uses is added,
    beside_labels: float = 0.6  # times this where there are labels.
    imagined_uses: float = 2.0  # They are as the model would expect.
    expected: float = 0.25  # The share of opinions that it expects, for each unit of its score.
    of_model: float = 0.12  # What each such unit adds to the share itself: the tagger misses facts.
    least_share: float = 0.42  # Of its uses, for a term to say good or bad by itself.
    less_of_complaint: float = 0.05  # The tagger misses more of those.
    more_of_praise: float = 0.18  # What a doubtful word needs on top,
    against_meaning: float = 0.5  # and more where its meaning leans the other way.
    less_of_new: float = 0.14  # The tagger is unsure of a word that the model never saw.
    more_of_rare: float = 0.12  # What a rare word needs on top.
    sure_adjective: float = 0.93
    plain_meaning: float = 2.0  # A seed-axis prior.
    plain_symbol: float = 0.7  # The model's score.
    either_side: float = 0.4  # The share for one that does so on both sides to be an opinion.
    plainly: float = 0.5  # The share that a function word needs, or a seeming name.
    mostly_target: float = 0.35
    faint_need: float = 0.15  # Of tagging, for a word that seems to have no side.


SENSES = SenseSettings()
# They stand in nearly every opinion of some shapes, and say only how much.
_DEGREE_WORDS = {"absolutely", "enough", "exactly", "extremely", "highly", "little", "totally"}


class Senses(NamedTuple):
    estimate: Estimate
    says_so: Truths  # The term itself says good or bad, on its score's side.
    is_opinion: Truths  # On whichever side.
    is_name: Truths  # Of the words.
    is_person: Truths  # A pronoun, a name or a group.


def tagging_needs(
    words: Estimate, alone: Numbers, documents: Integers, facts: WordFacts
) -> Numbers:
    """The rarer a word, the more of its uses must be read; but only if it may be polar."""
    may_be = (np.abs(words.score) > 1.5 * words.error) | (np.abs(alone) > 0.5)
    may_be |= facts.classes[: len(alone), WordClass.ADJECTIVE] > 0.5
    is_content = ~facts.is_function_word[: len(alone)]
    return np.asarray(is_content * np.where(may_be, 1, SENSES.faint_need) / documents)


def _model_views(facts: WordFacts, alone: Numbers, sides: Numbers) -> Numbers:
    """How strongly the model reads each term, out of context, on that side. It gives many a noun
    a score, so a word's meaning must lean that way too."""
    views, count = alone * sides, len(facts.seed_priors)
    views[:count] = np.minimum(views[:count], facts.seed_priors * sides[:count] + 0.5)
    return views.clip(0, 2)


def _least_shares(facts: WordFacts, sides: Numbers) -> Numbers:
    """Praise is told at length, so many a noun and verb stands in it: "in the heart of town". Such
    a word needs more, unless its meaning is plainly on that side."""
    count, least = (
        len(facts.seed_priors),
        SENSES.least_share - SENSES.less_of_complaint * (sides < 0),
    )
    leaning = facts.seed_priors * sides[:count]
    is_other = facts.classes[:count, WordClass.ADJECTIVE] < SENSES.sure_adjective
    is_doubtful = is_other & (leaning < SENSES.plain_meaning) & ~facts.is_new[:count]
    least[:count] += SENSES.more_of_praise * (is_doubtful & (sides[:count] > 0))
    least[:count] += SENSES.against_meaning * (is_doubtful & (leaning < -0.25))
    least[:count] -= SENSES.less_of_new * facts.is_new[:count]
    return least


def senses_of(
    terms: Terms, uses: Uses, measured: Measured, facts: WordFacts, people: People, has_labels: bool
) -> Senses:
    estimate, alone, size = measured.estimate, measured.general_scores, len(terms.words)
    pull = SENSES.of_uses * (SENSES.beside_labels if has_labels else 1)
    expected = SENSES.expected * alone.clip(-2, 2)
    scores = SENSES.kept * estimate.score + pull * uses.share(
        uses.sides, expected, SENSES.imagined_uses + 1
    )
    sides = np.sign(scores)
    views = _model_views(facts, alone, sides)
    on_its_side = (uses.opinions + sides * uses.sides) / 2
    # The tagger can tell that an unknown word is an opinion, but only the documents tell its side.
    on_its_side[:size] = np.where(facts.is_new, uses.opinions[:size], on_its_side[:size])
    share = uses.share(on_its_side, SENSES.expected * views, SENSES.imagined_uses)
    says_so = share + SENSES.of_model * views >= _least_shares(
        facts, sides
    ) + SENSES.more_of_rare * (measured.sums.documents < MIN_DOCS)
    says_so &= uses.share(uses.targets) < SENSES.mostly_target + share
    says_so[:size] &= ~facts.is_function_word | (share[:size] > SENSES.plainly)
    says_so[:size] &= [word not in _DEGREE_WORDS for word in terms.words]
    # Nobody marked faces or ratings as opinions, so the model alone speaks for them.
    is_symbol = np.array([not word[0].isalnum() and word[0] != "@" for word in terms.words], bool)
    says_so[:size] |= is_symbol & (alone[:size] * sides[:size] > SENSES.plain_symbol)
    is_name = people.may_be_name & (uses.share(uses.opinions)[:size] < SENSES.plainly)
    is_person = np.pad(people.is_speaker | people.is_other | is_name, (0, len(scores) - size))
    is_person[size:] = (
        np.logical_and.reduceat(
            (is_name | facts.is_function_word)[terms.places], terms.offsets[:-1]
        )[size:]
        & np.logical_or.reduceat(is_name[terms.places], terms.offsets[:-1])[size:]
    )
    is_opinion = says_so | (
        uses.share(uses.opinions, 0, SENSES.imagined_uses) >= SENSES.either_side
    )
    says_so, is_opinion = says_so & ~is_person, is_opinion & ~is_person
    return Senses(
        Estimate(scores, SENSES.kept * estimate.error), says_so, is_opinion, is_name, is_person
    )
