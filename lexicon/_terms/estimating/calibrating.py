"""What a sample tells of the model and the dictionary: how far to trust it, and what is neutral."""

import numpy as np

from lexicon._base.significance import auc
from lexicon._corpus.values.labels import LEFT_OUT, NEGATIVE, NEUTRAL, POSITIVE
from lexicon._dictionary.matching import TermIndex
from lexicon._engines.loaded import LoadedModel
from lexicon._model.neutrality import Neutrality
from lexicon._spool.sample import Sample
from lexicon._statements.tagging import as_packaged

_FEWEST_LABELS, _FEWEST_NEUTRAL_LABELS = 10, 30
_USELESS_AUC, _USEFUL_AUC = 0.6, 0.78
_SAME_AXIS, _FEWEST_TO_TELL = 0.65, 30


def trust_in_model(sample: Sample) -> float:
    """From 1, where the labels are praise and complaint, to 0, where they are something else."""
    used = (sample.classes == POSITIVE) | (sample.classes == NEGATIVE)
    found = auc(sample.logits[used], sample.classes[used] == POSITIVE)
    if found is None or used.sum() < _FEWEST_LABELS:
        return 1.0
    return round(min(max((found - _USELESS_AUC) / (_USEFUL_AUC - _USELESS_AUC), 0.0), 1.0), 2)


def reads_sentiment(model: LoadedModel, sample: Sample) -> bool:
    """A user's model may have learned another axis, on which the packaged one cannot follow it."""
    if model.is_packaged:
        return True
    batch, reader = as_packaged(sample.batch, model)
    found = auc(reader.judge(batch).logits, sample.logits > np.median(sample.logits))
    return found is None or len(sample.logits) < _FEWEST_TO_TELL or found > _SAME_AXIS


def calibrated(index: TermIndex, sample: Sample, model: LoadedModel, trust: float) -> Neutrality:
    """To the neutral labels; or else to the model's view of the sentences, as even a corpus of
    strong opinions has neutral ones."""
    batch, is_used, is_neutral = sample.batch, sample.classes != LEFT_OUT, sample.classes == NEUTRAL
    if is_neutral.sum() < _FEWEST_NEUTRAL_LABELS:
        if trust < 0.5:
            return index.neutrality
        batch = batch.as_sentences()
        is_neutral = model.judge(batch).sides == 0
        is_used = np.ones(len(is_neutral), bool)
    totals = index.totals(index.renumbered(batch, model.file.vocabulary))
    is_used &= totals.matches > 0
    logits, opinions = (signal[is_used] for signal in totals.signals(batch.lengths))
    return index.neutrality.fitted(logits, opinions, is_neutral[is_used])
