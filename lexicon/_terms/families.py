"""Joining a word's inflections: "leak", "leaks" and "leaking"."""

from collections.abc import Sequence

import numpy as np

from lexicon._base.arrays import Ids, Integers, Numbers
from lexicon._model.vectors import WordClass
from lexicon._terms.counting.terms import Terms
from lexicon._terms.describing.word_facts import WordFacts

# A stemmer also joins "organ" and "organize", or "love" and "lovely"; their meanings part them.
_ALIKE, _OF_ONE_CLASS, _OF_ONE_SIDE = 0.45, 0.6, -0.5
_STEMMED = "ar ca cs da de el en es et fa fi fr hi hu hy id it lt nl no pl pt ro ru sr sv tr"


def stems_of(words: Sequence[str], language: str) -> Sequence[str]:
    import Stemmer

    if language not in _STEMMED.split():
        return words
    return list(Stemmer.Stemmer(language, 0).stemWords(words))


def word_families(words: Sequence[str], language: str, facts: WordFacts, alone: Numbers) -> Ids:
    """For each word, the commonest form of its family. The words come in that order."""
    heads: dict[str, list[int]] = {}
    families = np.arange(len(words), dtype=np.int32)
    adjective, meanings = facts.classes[:, WordClass.ADJECTIVE].tolist(), facts.meanings
    has_meaning, sides = np.asarray(meanings.any(axis=1)).tolist(), alone.tolist()

    def are_akin(head: int, word: int) -> bool:
        if word >= len(meanings) or not (has_meaning[head] and has_meaning[word]):
            return True
        return (
            abs(adjective[head] - adjective[word]) < _OF_ONE_CLASS
            and sides[head] * sides[word] > _OF_ONE_SIDE
            and float(meanings[head] @ meanings[word]) > _ALIKE
        )

    for word, (stem, is_function_word) in enumerate(
        zip(stems_of(words, language), facts.is_function_word.tolist(), strict=True)
    ):
        if not is_function_word:
            known = heads.setdefault(stem, [])
            for head in known:
                if are_akin(head, word):
                    families[word] = head
                    break
            else:
                known.append(word)
    return families


def term_families(terms: Terms, of_words: Ids, documents: Integers) -> Ids:
    """Phrases are akin where their words are."""
    first = len(terms.words)
    families = np.concatenate([of_words, np.arange(first, len(terms.names), dtype=np.int32)])
    words, offsets = of_words[terms.places].tolist(), terms.offsets.tolist()
    heads: dict[tuple[int, ...], int] = {}
    for term in (first + np.argsort(-documents[first:], kind="stable")).tolist():
        families[term] = heads.setdefault(tuple(words[offsets[term] : offsets[term + 1]]), term)
    return families
