from lexicon._api.model import ModelLike
from lexicon._api.scoring import scorer_of
from lexicon._base.arguments import ArgumentError
from lexicon._base.choices import Device, EngineName
from lexicon._base.progress import current_progress
from lexicon._dictionary.given import DictionaryLike
from lexicon._explaining.explanation import Explanation
from lexicon._explaining.words import explain_text


def explain(
    text: str,
    *,
    model: ModelLike = None,
    engine: EngineName = "auto",
    device: Device = "auto",
    dictionary: DictionaryLike | None = None,
    negate: bool | None = None,
    language: str | None = None,
    list_encoding: str | None = None,
) -> Explanation:
    """Score one text, and each of its words; or, with a `dictionary`, each of its matches.

    >>> [word.word for word in lexicon.explain("A sturdy pan").words]
    ['a', 'sturdy', 'pan']
    >>> lexicon.explain("Not rude", dictionary={"rude": -1}, negate=True).words[-1].word
    'not rude'
    """
    if not isinstance(text, str):
        raise ArgumentError(f"`text` must be one string, not a {type(text).__name__}")
    scorer = scorer_of(
        model,
        dictionary,
        engine,
        device,
        1,
        negate=negate,
        language=language,
        list_encoding=list_encoding,
    )
    return explain_text(text, scorer, current_progress())
