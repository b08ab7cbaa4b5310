from collections.abc import Generator, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexicon._api.model import ModelLike, loaded
from lexicon._api.stages.categories import scheme_of
from lexicon._api.stages.reading import interpreted
from lexicon._base.arguments import ArgumentError, optional_path
from lexicon._base.choices import Device, EngineName, PathLike, Period
from lexicon._base.progress import Progress, current_progress
from lexicon._corpus.documents import CorpusLike, Documents
from lexicon._corpus.groups import grouping_of
from lexicon._corpus.input.columns import Column
from lexicon._dictionary.category_lists import CategoryIndex, category_list_of
from lexicon._dictionary.given import DictionaryLike, dictionary_of
from lexicon._dictionary.matching import TermIndex
from lexicon._dictionary.record import Negators
from lexicon._engines.choice import check_engine
from lexicon._grouping.categories.given import CodedLike, FrameLike
from lexicon._running.cluster import open_runner
from lexicon._running.runner import thread_count
from lexicon._scoring.negators import learned_negators, with_negators
from lexicon._scoring.results import Score, Scores, scores_of
from lexicon._scoring.scorers import DictionaryScorer, ModelScorer, Scorer
from lexicon._scoring.scoring import ScoredRows, score_rows
from lexicon._scoring.summary import Summary

if TYPE_CHECKING:
    from lexicon._grouping.categories.coders import Scheme
    from lexicon._grouping.categories.results import CodedDocuments


def category_coder(
    categories: FrameLike | None,
    coded: CodedLike | None,
    per_category: bool,
    sheet: Path | None,
    **how: Any,
) -> "Scheme | CategoryIndex | None":
    """None where documents are to be scored for polarity. `how` is as for `scorer_of`."""
    dictionary, negate, encoding = how["dictionary"], how["negate"], how["list_encoding"]
    if categories is not None and (dictionary is not None or negate is not None):
        raise ArgumentError("give either `categories`, or `dictionary` and its `negate`")
    if per_category and dictionary is None:
        raise ArgumentError("`per_category` goes with `dictionary`")
    found: Scheme | CategoryIndex | None = None
    if categories is not None or coded is not None:
        model = loaded(how["model"], how["engine"], how["device"], how["language"])
        found = scheme_of(categories, coded, model, encoding)
    elif listed := category_list_of(dictionary, per_category, encoding):
        words = [word for terms in listed[0].values() for term in terms for word in term.split()]
        negators = (
            learned_negators(loaded(how["model"], language=how["language"]), words)
            if negate
            else None
        )
        found = CategoryIndex.of(*listed, negators, current_progress())
    if found and how["list_terms"]:
        raise ArgumentError("`list_terms` goes with a dictionary of polarity")
    if sheet and not found:
        raise ArgumentError("on a `coding_sheet` people code by a frame; add `categories`")
    return found


def scorer_of(
    model: ModelLike,
    dictionary: DictionaryLike | None,
    engine: EngineName,
    device: Device,
    threads: int | None,
    list_terms: bool = False,
    negate: bool | None = None,
    language: str | None = None,
    list_encoding: str | None = None,
) -> Scorer:
    """Beside a dictionary, a model lends only its tokenizer, and negators on request."""
    threads, progress = thread_count(threads), current_progress()
    if dictionary is None:
        if list_terms:
            raise ArgumentError("only a dictionary has terms to list; add `dictionary`")
        if negate is not None:
            raise ArgumentError("a model always reads negation; `negate` goes with `dictionary`")
        return ModelScorer(loaded(model, engine, device, language), threads)
    check_engine(engine, device)
    if device == "cuda":
        raise ArgumentError("a dictionary scores on the CPU; leave out `device='cuda'`")
    given = dictionary_of("dictionary", dictionary, progress, list_encoding)
    given = given._replace(dictionary=with_negators(given.dictionary, language))
    lender = None if model is None else loaded(model)
    negators: Negators | None = {} if negate is False else None
    if negate and "negators" not in given.dictionary.record:
        words = [word for term in given.dictionary for word in term.split()]
        negators = learned_negators(lender or loaded(None, "native", language=language), words)
    index = TermIndex(given.dictionary, lender.tokenizer if lender else None, progress, negators)
    return DictionaryScorer(index, given.paths + (lender.paths if lender else []), list_terms)


def scored_rows(
    documents: Documents,
    scorer: Scorer,
    kept: Sequence[str],
    scheduler: str | None,
    threads: int | None,
    progress: Progress,
    summary: Summary | None = None,
) -> Generator[ScoredRows, None, None]:
    with open_runner(scheduler, threads, progress) as runner:
        carried = [Column("keep", name) for name in kept]
        yield from score_rows(documents, scorer, carried, runner, progress, summary)


def iter_scores(
    corpus: CorpusLike,
    *,
    model: ModelLike = None,
    dictionary: DictionaryLike | None = None,
    list_terms: bool = False,
    engine: EngineName = "auto",
    device: Device = "auto",
    threads: int | None = None,
    scheduler: str | None = None,
    negate: bool | None = None,
    language: str | None = None,
    list_encoding: str | None = None,
) -> Iterator[Score]:
    """Like `score`, but it yields the scores as it reads, in constant memory.

    >>> next(lexicon.iter_scores("examples/reviews.csv")).id
    '1'
    """
    progress = current_progress()
    documents = interpreted(corpus, keeps_rows=True)
    scorer = scorer_of(
        model, dictionary, engine, device, threads, list_terms, negate, language, list_encoding
    )
    return scores_of(scored_rows(documents, scorer, [], scheduler, threads, progress))


def score(
    corpus: CorpusLike,
    *,
    model: ModelLike = None,
    dictionary: DictionaryLike | None = None,
    list_terms: bool = False,
    engine: EngineName = "auto",
    device: Device = "auto",
    threads: int | None = None,
    scheduler: str | None = None,
    negate: bool | None = None,
    language: str | None = None,
    list_encoding: str | None = None,
    by: Iterable[object] | None = None,
    period: Period | None = None,
    day_first: bool | None = None,
    categories: FrameLike | None = None,
    coded: CodedLike | None = None,
    per_category: bool = False,
    coding_sheet: PathLike | None = None,
    sample: int = 200,
    seed: int = 0,
    show_personal_data: bool = False,
    force: bool = False,
    weights: Iterable[object] | None = None,
) -> Any:
    """Score each document of a corpus with a model or a dictionary, or code it into categories.

    The result is `Scores`, or with categories `CodedDocuments`.

    corpus: a path, a `Corpus`, or an iterable of texts. A lone string is a path.
    dictionary: a `Dictionary`, a path, or scores by term. `list_terms` also gives its matches.
    negate: whether "not" turns the next term. By default, if the dictionary records negators.
    language: a code such as "de", for all documents. By default each is read in its own.
    list_encoding: that of a word list which is not UTF-8.
    by, period, day_first, weights: as for `themes`. The result's `summary` has each group's mean
        score.
    categories: "emotions", or a frame: a path, a list of names, or a description or a list of
        examples for each name.
    coded: texts that people have coded by that frame: a path, a `Corpus`, or the names for each
        text.
    per_category: count each category of a dictionary that could also be read as polarity.
    coding_sheet: also write a random `sample` of the documents, for people to code. Filled in, it
        is `coded`, and corrects the shares in `summary`. `show_personal_data` and `force` are for
        it.

    >>> [score.label for score in lexicon.score(["A sturdy pan", "An awful lid"])]
    ['positive', 'negative']
    """
    progress, grouping = current_progress(), grouping_of(by, period, day_first)
    documents, sheet = (
        interpreted(corpus, None, by, weights, True),
        optional_path("coding_sheet", coding_sheet),
    )
    how: dict[str, Any] = {
        "model": model,
        "dictionary": dictionary,
        "engine": engine,
        "device": device,
        "threads": threads,
        "list_terms": list_terms,
        "negate": negate,
        "language": language,
        "list_encoding": list_encoding,
    }
    scores: Scores | CodedDocuments
    if coder := category_coder(categories, coded, per_category, sheet, **how):
        from lexicon._api.coding import SheetRequest, coded_documents, coded_rows

        request = SheetRequest(sheet, sample, seed, show_personal_data)
        coding = request.coding(coder, grouping, documents, [], force)
        scores = coded_documents(coding, coded_rows(coding, documents, [], scheduler, threads))
        request.write(coding)
    else:
        summary = Summary(grouping) if grouping else None
        rows = scored_rows(documents, scorer_of(**how), [], scheduler, threads, progress, summary)
        scores = Scores(scores_of(rows))
        if summary:
            scores.summary = summary.rows(progress)
    if hasattr(corpus, "iloc"):
        scores._index = getattr(corpus, "index", None)
    return scores
