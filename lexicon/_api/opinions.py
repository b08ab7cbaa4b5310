from collections.abc import Generator

from lexicon._api.model import ModelLike, loaded
from lexicon._api.stages.reading import interpreted
from lexicon._base.choices import Device, EngineName
from lexicon._base.progress import current_progress
from lexicon._corpus.documents import CorpusLike, Documents
from lexicon._engines.loaded import LoadedModel
from lexicon._output.tables import Columns
from lexicon._running.cluster import open_runner
from lexicon._statements.listing import opinion_rows
from lexicon._statements.results import Opinions, opinions_of


def listed_opinions(
    documents: Documents,
    model: LoadedModel,
    scheduler: str | None,
    threads: int | None,
    show_personal_data: bool,
) -> Generator[Columns, None, None]:
    with open_runner(scheduler, threads, current_progress()) as runner:
        yield from opinion_rows(documents, model, runner, current_progress(), show_personal_data)


def opinions(
    corpus: CorpusLike,
    *,
    model: ModelLike = None,
    language: str | None = None,
    engine: EngineName = "auto",
    device: Device = "auto",
    threads: int | None = None,
    scheduler: str | None = None,
    show_personal_data: bool = False,
) -> Opinions:
    """Find each opinion of a corpus, with its polarity and its target.

    corpus: a path, a `Corpus`, or an iterable of texts. A lone string is a path.
    model: it has a say in each polarity. The packaged tagger finds the spans, whatever the model.
    show_personal_data: leave addresses, long numbers and links unmasked.

    >>> [(o.target, o.polarity) for o in lexicon.opinions(["Lovely room, but noisy neighbours."])]
    [('room', 'positive'), ('neighbours', 'negative')]
    """
    documents = interpreted(corpus)
    parts = listed_opinions(
        documents, loaded(model, engine, device, language), scheduler, threads, show_personal_data
    )
    return Opinions(opinion for columns in parts for opinion in opinions_of(columns))
