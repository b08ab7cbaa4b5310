"""Terms as people write them, in the tokenizer's words."""

import re
from collections.abc import Callable

from lexicon._model.tokenizer import Tokenizer

_PLAIN = re.compile(r"[a-z]+( [a-z]+)*")
_BETWEEN_WORDS = set(" \t\xa0-‐_'’")


def words_of(
    term: str, tokenizer: Tokenizer, is_word: Callable[[str], bool] | None = None
) -> list[str]:
    """None, if no text could match it: "a+" must not come to mean "a".

    A piece of a word may split differently when it stands alone, so `is_word` vouches for those.
    """
    if _PLAIN.fullmatch(term) or (is_word and all(map(is_word, term.split()))):
        return term.split()
    tokens = tokenizer.tokens(term)
    covered = {place for token in tokens for place in range(token.start, token.end)}
    dropped = {letter for place, letter in enumerate(term) if place not in covered}
    is_whole = dropped <= _BETWEEN_WORDS and not any(token.starts_clause for token in tokens[1:])
    return [token.word for token in tokens] if is_whole else []
