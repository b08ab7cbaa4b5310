"""A corpus's words, with what is known of them before any is scored."""

from typing import NamedTuple, Self

import numpy as np

from lexicon._base.arrays import Ids, Integers
from lexicon._model.languages import ENGLISH
from lexicon._model.tokenizer import Batch
from lexicon._scoring.negators import negators_of
from lexicon._spool.sample import Sample
from lexicon._spool.spool import Resources, Spool
from lexicon._terms.describing.shapes import Negating
from lexicon._terms.describing.word_facts import WordFacts
from lexicon._terms.estimating.general import GeneralKnowledge
from lexicon._terms.families import word_families
from lexicon._terms.opinions.people import People


class CorpusWords(NamedTuple):
    words: list[str]  # The common ones, and then any that must be counted however rare.
    general: GeneralKnowledge
    facts: WordFacts
    negators: dict[str, list[str]]
    negating: Negating
    language: str
    people: People
    sample: Batch  # With the words' places as its ids, or -1.

    @classmethod
    def of(
        cls,
        words: list[str],
        uses: Integers,
        tokens: int,
        sample: Sample,
        spool: Spool,
        resources: Resources,
    ) -> Self:
        """`uses` are those of the common ones."""
        general = GeneralKnowledge(spool.survey.models[0], words, resources.runner.threads)
        sampled = sample.among(words, resources.model.file.vocabulary)
        facts = WordFacts.of(general, np.pad(uses, (0, len(words) - len(uses))), tokens, sampled)
        models = [general.model, *spool.survey.models[1:]]
        negators = negators_of(models, words[: len(uses)], facts.have_substance())
        sides = (set(negators[side]) for side in Negating._fields)
        negating = Negating(*(np.fromiter(map(side.__contains__, words), bool) for side in sides))
        is_function_word = facts.is_function_word | negating.before | negating.after
        facts = facts._replace(is_function_word=is_function_word)
        language = next(iter(spool.survey.languages.shares), ENGLISH if facts.is_english else "")
        people = People.among(words, facts, language)
        return cls(words, general, facts, negators, negating, language, people, sampled)

    def families(self) -> Ids:
        return word_families(self.words, self.language, self.facts, self.general.of_words)
