from pathlib import Path

from lexicon._api.model import ModelLike, loaded
from lexicon._arguments import optional_path
from lexicon._choices import Device, EngineName, PathLike
from lexicon._corpus.documents import CorpusLike, Documents, documents_of
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.given import DictionaryLike, dictionary_of
from lexicon._engines.loaded import LoadedModel
from lexicon._output import check_outputs
from lexicon._progress import current_progress
from lexicon._report.report import make_report
from lexicon._report.result import Report


def report_of(
    dictionary: Dictionary,
    documents: Documents,
    model: LoadedModel,
    threads: int | None,
    inputs: list[Path],
    output: Path | None,
) -> Report:
    progress = current_progress()
    made = Report(*make_report(dictionary, documents, model, threads, progress), inputs)
    if output:
        made.save(output)
        progress.note(f"Wrote {output}")
    return made


def report(
    dictionary: DictionaryLike,
    corpus: CorpusLike,
    output: PathLike | None = None,
    *,
    model: ModelLike = None,
    engine: EngineName = "auto",
    device: Device = "auto",
    threads: int | None = None,
    language: str | None = None,
) -> Report:
    """Show a dictionary with passages of a corpus, as one HTML page that works offline.

    >>> dictionary = lexicon.build("examples/reviews.csv")
    >>> "leaks" in lexicon.report(dictionary, "examples/reviews.csv", "report.html").html
    True
    """
    progress, output = current_progress(), optional_path("output", output)
    documents, highlighter = documents_of(corpus, progress), loaded(model, engine, device, language)
    given = dictionary_of("dictionary", dictionary, progress)
    inputs = documents.paths + given.paths + highlighter.paths
    check_outputs([output], inputs)
    return report_of(given.dictionary, documents, highlighter, threads, inputs, output)
