from collections.abc import Iterable, Sequence
from dataclasses import replace

from lexicon._api.model import ModelLike
from lexicon._api.scoring import scorer_of
from lexicon._arguments import ArgumentError
from lexicon._choices import Device, EngineName
from lexicon._corpus.documents import CorpusLike, documents_of
from lexicon._corpus.labels import LabelOptions
from lexicon._dictionary.given import DictionaryLike, dictionary_of
from lexicon._evaluation.judging import on_documents, on_gold
from lexicon._evaluation.results import Evaluation
from lexicon._progress import current_progress
from lexicon._running.runner import Threads


def evaluate(
    corpus: CorpusLike | None = None,
    *,
    model: ModelLike = None,
    dictionary: DictionaryLike | None = None,
    gold: DictionaryLike | Sequence[DictionaryLike] = (),
    labels: Iterable[object] | None = None,
    positive: str | None = None,
    negative_max: float | None = None,
    positive_min: float | None = None,
    engine: EngineName = "auto",
    device: Device = "auto",
    threads: int | None = None,
    negate: bool | None = None,
    language: str | None = None,
) -> Evaluation:
    """Judge a model or a dictionary on labelled documents, on `gold` lists of terms, or on both.

    Texts need `labels`; a file's label column is found by its name.

    >>> lexicon.evaluate("examples/reviews.csv").accuracy > 0.8
    True
    """
    progress, options = current_progress(), LabelOptions(positive, negative_max, positive_min)
    lists = gold if isinstance(gold, list | tuple) else [gold]
    if corpus is None and not lists:
        raise ArgumentError("give labelled documents, or a list of terms with `gold`")
    scorer = scorer_of(model, dictionary, engine, device, threads, negate=negate, language=language)
    agreements = {}
    for number, each in enumerate(lists, 1):
        terms, path = dictionary_of("gold", each, progress)
        name = path or ("gold" if len(lists) == 1 else f"gold {number}")
        agreements[str(name)] = on_gold(scorer, terms)
    if corpus is None:
        return Evaluation(gold=agreements)
    documents = documents_of(corpus, progress, labels)
    figures = on_documents(scorer, documents, options, Threads(threads), progress)
    return replace(figures, gold=agreements)
