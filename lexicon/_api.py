from collections.abc import Iterator

from lexicon._corpus.chunks import CorpusLike
from lexicon._corpus.corpus import PathLike
from lexicon._dictionary.building import build_dictionary
from lexicon._dictionary.dictionary import Dictionary
from lexicon._engines.choice import Device, EngineName
from lexicon._progress import Progress
from lexicon._scan import Scanner
from lexicon._scoring import Score, score_documents


def build(
    corpus: CorpusLike,
    *,
    model: PathLike | None = None,
    min_docs: int = 5,
    engine: EngineName = "auto",
    device: Device = "auto",
    threads: int | None = None,
) -> Dictionary:
    """Build the polarity dictionary of a corpus: a path, a `Corpus`, or an iterable of texts."""
    return build_dictionary(corpus, Scanner(model, engine, device, threads), min_docs, Progress())


def score(
    corpus: CorpusLike,
    *,
    model: PathLike | None = None,
    engine: EngineName = "auto",
    device: Device = "auto",
    threads: int | None = None,
) -> Iterator[Score]:
    """Yield one `Score` for each document of a corpus, in order, as it is read."""
    return score_documents(corpus, Scanner(model, engine, device, threads), Progress())
