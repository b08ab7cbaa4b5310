from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from lexicon._api.model import ModelLike, loaded
from lexicon._api.resources import open_resources
from lexicon._api.scoring import scorer_of
from lexicon._api.stages.categories import scheme_of
from lexicon._base.arguments import ArgumentError
from lexicon._base.build_settings import BuildSettings
from lexicon._base.choices import BestRating, Device, EngineName
from lexicon._base.progress import current_progress
from lexicon._corpus.documents import CorpusLike, documents_of
from lexicon._corpus.values.labels import LabelOptions
from lexicon._dictionary.given import DictionaryLike, dictionary_of
from lexicon._dictionary.layouts import side_named
from lexicon._evaluation.coders import coders_of
from lexicon._evaluation.judging import on_documents, on_gold
from lexicon._evaluation.results import Evaluation
from lexicon._evaluation.stability import stability_of
from lexicon._grouping.categories.given import CodedLike, FrameLike
from lexicon._running.runner import Threads
from lexicon._spool.cleaning import clean_spool, halves_of
from lexicon._spool.spool import Reading
from lexicon._terms.curation import Curation
from lexicon._terms.job import Build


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
    against: DictionaryLike | None = None,
    stability: bool = False,
    list_encoding: str | None = None,
    best_rating: BestRating | None = None,
    categories: FrameLike | None = None,
    coded: CodedLike | None = None,
) -> Evaluation:
    """Judge a model or a dictionary on labelled documents, on `gold` lists of terms, or on both.

    Texts need `labels`; a file's label column is found by its name.

    categories, coded: as for `score`. The corpus is then texts that people have coded, as `coded`
        is.
    against: another dictionary, for a paired test on the same documents.
    stability: build a dictionary from each half of the corpus, and tell how they agree. It takes
        the settings of `dictionary`, if there is one, and uses labels only where you point to them.

    >>> lexicon.evaluate("examples/reviews.csv").accuracy > 0.8
    True
    """
    progress, options = (
        current_progress(),
        LabelOptions(positive, negative_max, positive_min, best_rating),
    )
    if categories is not None or coded is not None:
        from lexicon._api.coding import evaluation_of

        scheme = scheme_of(
            categories, coded, loaded(model, engine, device, language), list_encoding
        )
        judged: Any = coded if corpus is None else corpus
        if (
            dictionary
            or gold
            or against
            or stability
            or labels is not None
            or not scheme
            or judged is None
        ):
            raise ArgumentError("`categories` are judged on coded texts alone; give just those")
        return evaluation_of(scheme, judged, list_encoding)
    lists: Sequence[Any] = gold if isinstance(gold, list | tuple) else [gold]
    sides = [side_named(Path(each).name) for each in lists if isinstance(each, str | Path)]
    if len(lists) == 2 and sorted(sides) == [-1, 1]:
        lists = [[str(each) for each in lists]]  # The two files of one list.
    if corpus is None and not lists:
        raise ArgumentError("give labelled documents, or a list of terms with `gold`")
    if corpus is None and (stability or against is not None):
        raise ArgumentError(
            f"`{'stability' if stability else 'against'}` needs documents; give some"
        )
    if stability and against is not None:
        raise ArgumentError("give either `stability` or `against`")
    scorer = scorer_of(
        model,
        dictionary,
        engine,
        device,
        threads,
        negate=negate,
        language=language,
        list_encoding=list_encoding,
    )
    agreements, golds = {}, []
    for number, each in enumerate(lists, 1):
        terms, path, _ = dictionary_of("gold", each, progress, list_encoding)
        name = path or ("gold" if len(lists) == 1 else f"gold {number}")
        agreements[str(name)] = on_gold(scorer, terms)
        golds.append(terms)
    of_lists = Evaluation(gold=agreements, coders=coders_of(golds, scorer))
    if corpus is None:
        return of_lists
    documents = documents_of(corpus, progress, labels)
    if stability:
        built = (
            {}
            if dictionary is None
            else dictionary_of("dictionary", dictionary, progress, list_encoding).dictionary.record
        )
        recorded = built.get("settings", {})
        settings = BuildSettings(
            **{k: v for k, v in recorded.items() if k in vars(BuildSettings())}
        )
        reading = Reading(documents, options, keep_duplicates=bool(recorded.get("keep_duplicates")))
        with open_resources(loaded(model, engine, device, language), threads) as resources:
            job, spool = Build(reading, settings, Curation([], {})), clean_spool(reading, resources)
            halves = (job.run(half, resources) for half in halves_of(spool, resources))
            found = stability_of([half.dictionary() for half in halves])
        return replace(of_lists, stability=found)
    rival = (
        None
        if against is None
        else scorer_of(
            None, against, "auto", "auto", threads, negate=negate, list_encoding=list_encoding
        )
    )
    figures = on_documents(scorer, documents, options, Threads(threads), progress, rival)
    return replace(figures, gold=agreements, coders=of_lists.coders)
