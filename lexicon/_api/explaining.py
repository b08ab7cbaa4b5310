from lexicon._api.model import ModelLike, loaded
from lexicon._arguments import ArgumentError
from lexicon._choices import Device, EngineName
from lexicon._explaining.explanation import Explanation, explain_text
from lexicon._progress import current_progress


def explain(
    text: str, *, model: ModelLike = None, engine: EngineName = "auto", device: Device = "auto"
) -> Explanation:
    """Score one text, and each of its words.

    >>> [word.word for word in lexicon.explain("A sturdy pan").words]
    ['a', 'sturdy', 'pan']
    """
    if not isinstance(text, str):
        raise ArgumentError(f"`text` must be one string, not a {type(text).__name__}")
    return explain_text(text, loaded(model, engine, device), current_progress())
