"""Whether words that recur are a signature, a disclaimer or a survey's question, or else what
many people say in their own name."""

import re
from typing import NamedTuple

import numpy as np

from lexicon._base.arrays import Integers, Truths, offsets_of, places_in, rows_at
from lexicon._engines.loaded import LoadedModel
from lexicon._model.tokenizer import Batch, Punctuation
from lexicon._statements.tagging import foreign_documents, tag

_FORMULA = re.compile(
    r"\b(?:regards|sincerely|best wishes|cheers|^(?:many )?thanks?(?: you)?$|have an? \w+ (?:day|"
    r"week)|"
    r"thanks?(?: you)? for (?:choosing|contacting|shopping|flying|your (?:business|order|"
    r"feedback))|"
    r"sent from|sent with|get outlook|confidential|intended recipient|unsubscribe|rights reserved|"
    r"(?:this|the) (?:e ?mail|message|review) (?:and|is|was|may|has)|in exchange for|follow us|"
    r"please (?:rate|describe|tell us|explain|consider the environment)|"
    r"grüssen?|gesendet|cordialement|envoyé de|saludos|atentamente|enviado d|atenciosamente|"
    r"cordiali saluti|inviato da|vriendelijke groet|vänliga hälsningar|с уважением|отправлено)"
)
_WORDS_OF_A_DISCLAIMER = 25


class Formulas(NamedTuple):
    batch: Batch
    model: LoadedModel

    def __call__(self, starts: Integers, ends: Integers) -> Truths:
        """Of some stretches of the batch. All that a document says is its writer's own."""
        batch, lengths = self.batch, ends - starts
        rows, places = np.searchsorted(batch.offsets, starts, "right"), places_in(starts, lengths)
        is_first, is_last = starts == batch.offsets[rows - 1], ends >= batch.offsets[rows]
        alone = batch._replace(
            ids=batch.ids[places],
            punctuation=batch.punctuation[places],
            endings=np.zeros(len(starts), np.uint8),
            offsets=offsets_of(lengths),
        )
        words = np.array([*self.model.file.card.vocabulary, *batch.new_words.words()], object)
        spelled = (" ".join(words[ids]) for ids in np.split(alone.ids, alone.offsets[1:-1]))
        has_formula = np.array([bool(_FORMULA.search(text)) for text in spelled])
        is_question = ~is_last & (np.append(batch.punctuation, 0)[ends] == Punctuation.QUESTION)
        has_no_opinion = (self.model.judge(alone).sides == 0) & (is_first | is_last)
        if has_no_opinion.any():  # The model alone misses a plain fact, such as a long wait.
            tagged = tag(alone, self.model, foreign_documents(alone, self.model))[0].starts
            has_no_opinion[rows_at(alone.offsets, tagged)] = False
        is_long = lengths >= _WORDS_OF_A_DISCLAIMER
        return np.asarray(
            (has_formula | is_question | has_no_opinion | is_long) & ~(is_first & is_last)
        )
