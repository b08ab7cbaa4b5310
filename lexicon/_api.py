"""The public functions. docs/api.md describes them."""

from collections.abc import Iterable, Iterator

from lexicon._choices import Device, EngineName, Method, Order, PathLike
from lexicon._corpus.documents import CorpusLike, documents_of
from lexicon._corpus.labels import LabelOptions
from lexicon._dictionary.building import Build
from lexicon._dictionary.curation import Curation, Overrides, StopWords
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.settings import BuildSettings
from lexicon._explaining.explanation import Explanation, explain_text
from lexicon._pipeline.runner import Threads
from lexicon._pipeline.scanner import ModelChoice, Scanner
from lexicon._pipeline.workspace import open_workspace
from lexicon._progress import Progress
from lexicon._scoring.results import Score, Scores, scores_of
from lexicon._scoring.scorers import scorer_for
from lexicon._scoring.scoring import score_rows


def build(
    corpus: CorpusLike,
    *,
    model: PathLike | None = None,
    labels: Iterable[object] | None = None,
    positive: str | None = None,
    negative_max: float | None = None,
    positive_min: float | None = None,
    method: Method = "combined",
    min_docs: int = 5,
    phrase_words: int = 3,
    significance: float = 0.05,
    max_terms: int | None = None,
    sort: Order = "score",
    stop_words: StopWords | None = None,
    overrides: Overrides | None = None,
    engine: EngineName = "auto",
    device: Device = "auto",
    threads: int | None = None,
) -> Dictionary:
    """Build the polarity dictionary of a corpus: a path, a `Corpus`, or an iterable of texts."""
    progress, runner = Progress(), Threads(threads)
    job = Build(
        documents_of(corpus, progress, labels),
        Scanner(ModelChoice(model, engine, device), runner.threads),
        BuildSettings(method, min_docs, phrase_words, significance, max_terms, sort),
        Curation.read(stop_words, overrides),
        LabelOptions(positive, negative_max, positive_min),
    )
    with open_workspace(None) as workspace:
        return job.run(runner, workspace, progress)


def iter_scores(
    corpus: CorpusLike,
    *,
    model: PathLike | None = None,
    dictionary: Dictionary | PathLike | None = None,
    list_terms: bool = False,
    engine: EngineName = "auto",
    device: Device = "auto",
    threads: int | None = None,
) -> Iterator[Score]:
    """Like `score`, but it yields the scores as it reads, in constant memory."""
    progress, runner = Progress(), Threads(threads)
    scorer = scorer_for(
        ModelChoice(model, engine, device), dictionary, progress, runner.threads, list_terms
    )
    return scores_of(score_rows(documents_of(corpus, progress), scorer, [], runner, progress))


def score(
    corpus: CorpusLike,
    *,
    model: PathLike | None = None,
    dictionary: Dictionary | PathLike | None = None,
    list_terms: bool = False,
    engine: EngineName = "auto",
    device: Device = "auto",
    threads: int | None = None,
) -> Scores:
    """Score each document of a corpus with a model, or with a dictionary."""
    return Scores(
        iter_scores(
            corpus,
            model=model,
            dictionary=dictionary,
            list_terms=list_terms,
            engine=engine,
            device=device,
            threads=threads,
        )
    )


def explain(
    text: str,
    *,
    model: PathLike | None = None,
    engine: EngineName = "auto",
    device: Device = "auto",
) -> Explanation:
    """Score one text, and each of its words."""
    return explain_text(text, Scanner(ModelChoice(model, engine, device)), Progress())
