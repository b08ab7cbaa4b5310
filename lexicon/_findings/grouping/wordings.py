"""From an opinion's words and its target's to what it says, and of what."""

import threading
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from lexicon._findings.grouping.paraphrases import (
    ABSENCE,
    VERDICT,
    Concept,
    Paraphrase,
    paraphrases,
)
from lexicon._findings.grouping.words import Role, Word, Words
from lexicon._model.tokenizer import PACKAGED

_HEAD_FIRST = {"ar", "ca", "es", "fa", "fr", "gl", "he", "id", "it", "ms", "pt", "ro", "th", "vi"}
_AFTER_THE_HEAD = {"of", "in", "on", "at", "for", "with", "to", "from"}
_MOST_KEPT = 150_000
_CONTENT, _IDLE, _DEGREE, _NEGATOR, _WHOLE, _PART = Role  # Looking members up is slow.


class Wording(NamedTuple):
    """As it was written, in lower case."""

    side: int
    opinion: str
    target: str


class Statement(NamedTuple):
    side: int
    concept: Concept
    subject: str  # The stem of what it is about. Blank for nothing, or for the whole.
    exact: tuple[str, ...]  # The stems of its own words, which tell paraphrases apart.
    head: Word | None  # The word that states it,
    noun: Word | None  # and the one that it is said of, even if that is the whole.
    core: tuple[int, int]  # The opinion's tokens that matter.
    is_negated: bool
    is_plainest: bool
    is_at_odds: bool  # As a complaint of "tasty" is. Its span lacks a word, or its side is wrong.

    @property
    def key(self) -> tuple[int, Concept, str]:
        return self.side, self.concept, self.subject


def _is_verdict(word: Word) -> bool:
    return any(
        each.concept is VERDICT and len(each.words) == 1 and not each.needs_negation
        for each in paraphrases().by_word.get(word.listed, ())
    )


def _paraphrase(
    side: int, is_negated: bool, said: Sequence[Word], about: Sequence[Word]
) -> tuple[Paraphrase, Word] | None:
    """The longest that fits, and the opinion's word in it. A verdict yields to anything else."""
    by_word, best, found = paraphrases().by_word, (False, 0.0, False, 0.0), None
    if by_word.keys().isdisjoint([word.listed for word in said]):
        return None
    present = {word.listed for word in (*said, *about)}
    is_bare = all(word.role != _CONTENT for word in said)
    follows_content = False
    for before, word, after in zip([None, *said], said, [*said[1:], None], strict=False):
        follows_content |= bool(before and before.role == _CONTENT and not before.is_adjective)
        if after and after.is_noun and not word.is_noun and _is_verdict(after):
            continue  # "A big disappointment" is not of size.
        for each in by_word.get(word.listed, ()):
            if each.side * side < 0 or each.needs_negation > is_negated:
                continue
            if (
                each.concept.kind == "scale"
                and is_negated
                and follows_content
                and len(each.words) == 1
            ):
                continue  # "Doesn't add light" is not of weight.
            size, is_weak = len(each.words), word.role in (_IDLE, _NEGATOR, _WHOLE)
            # "A little tight" is not little, and "looks cheap" is not of looks.
            if each.words <= present and (size + each.needs_negation > 1 or is_bare or not is_weak):
                is_concrete = each.concept is not VERDICT or each.needs_negation
                merit = is_concrete, size + 1.5 * each.needs_negation, not is_weak, word.salience
                if merit > best:
                    best, found = merit, (each, word)
    return found


class WordingReader:
    def __init__(self, language: str) -> None:
        self.language, self.words = language, Words(language)
        self._read: dict[Wording, Statement] = {}
        self._lock = threading.Lock()

    def _head_noun(self, words: Sequence[Word]) -> Word | None:
        """In "the quality of the food" it is "food", and in "the door of the room" "door"."""
        if len(words) < 2:
            return words[0] if words and words[0].role in (_CONTENT, _WHOLE, _PART) else None
        ends = [i for i, word in enumerate(words) if i and word.text in _AFTER_THE_HEAD]
        for role in (_CONTENT, _WHOLE, _PART):
            for start, end in pairwise([0, *ends, len(words)]):
                if found := [word for word in words[start:end] if word.role == role]:
                    nouns = [word for word in found if word.is_noun] or found
                    return nouns[0 if self.language in _HEAD_FIRST else -1]
        return None

    def _statement(self, side: int, said: Sequence[Word], about: Sequence[Word]) -> Statement:
        is_negated = any(word.role == _NEGATOR for word in said)
        content = [word for word in said if word.role in (_CONTENT, _PART)]
        listed = paraphrases().listed
        used, is_plainest, is_at_odds, head = frozenset[str](), False, False, None
        if found := _paraphrase(side, is_negated, said, about):
            each, head = found
            concept, used = each.negated if is_negated else each.concept, each.words
            is_at_odds = each.usual_side * side < 0 and not is_negated
            if is_negated and side < 0 and any(word.role == _DEGREE for word in said):
                concept, is_at_odds = VERDICT, True  # "Not too big" is no complaint of smallness.
            is_plainest = each.is_plainest and is_negated == each.needs_negation
        elif stating := [word for word in content if not word.is_noun]:
            head = max(stating, key=lambda word: word.salience)
            concept = Concept("not " * is_negated + head.stem, "unlisted")
        elif is_negated or not content:
            is_absent = any(word.gloss in listed["absent"] for word in said)
            concept = ABSENCE if is_negated and is_absent and side < 0 else VERDICT
            is_at_odds = concept is VERDICT and not content  # A bare "not" has lost its verb.
        else:
            head = max(content, key=lambda word: word.salience)
            concept = Concept(head.stem, "unlisted")
        if [word.text for word in said[-2:-1]] == ["to"] and head and head.text in listed["feat"]:
            deed, own = said[-1], (0, len(said))
            feat = Concept(f"to {deed.stem}", "event")
            return Statement(
                side, feat, "", (head.stem, deed.stem), head, None, own, is_negated, False, False
            )

        by_word = paraphrases().by_word
        inner = [w for w in said if w.is_noun and w is not head and w.listed not in by_word]
        subject = self._head_noun([w for w in about if w.listed not in used] if about else inner)
        noun = self._head_noun(about or [w for w in said if w.is_noun and w is not head])
        # "Great price" says what "cheap" does.
        named = _paraphrase(side, False, [subject], []) if concept is VERDICT and subject else None
        if named and named[0].side:
            concept, subject = named[0].concept, None
        if subject and (subject.role == _WHOLE or (subject.role == _PART and head)):
            subject = subject if concept is VERDICT and subject.role == _PART else None
        matter = [
            i
            for i, word in enumerate(said)
            if word.role not in (_IDLE, _WHOLE) or word.listed in used
        ] or [0, len(said) - 1]
        exact = ("not",) * is_negated + tuple(word.stem for word in content or said)
        about_stem = subject.stem if subject else ""
        core = matter[0], matter[-1] + 1
        return Statement(
            side,
            concept,
            about_stem,
            exact,
            head,
            subject or noun,
            core,
            is_negated,
            is_plainest,
            is_at_odds,
        )

    def read(self, wordings: Iterable[Wording]) -> list[Statement]:
        wordings = list(wordings)
        with self._lock:
            if len(self._read) > _MOST_KEPT:
                self._read.clear()
                self.words.clear()
            if new := [each for each in dict.fromkeys(wordings) if each not in self._read]:
                texts = [*dict.fromkeys(text for each in new for text in each[1:])]
                batch = PACKAGED.encode(texts)
                self.words.learn(distinct := batch.new_words.words())
                tokens = [*map([self.words[w] for w in distinct].__getitem__, batch.ids.tolist())]
                spans = pairwise(batch.offsets.tolist())
                words = {text: tokens[a:b] for text, (a, b) in zip(texts, spans, strict=True)}
                for each in new:
                    self._read[each] = self._statement(each.side, *map(words.__getitem__, each[1:]))
            return [*map(self._read.__getitem__, wordings)]

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return wording_reader, (self.language,)


@cache
def wording_reader(language: str) -> WordingReader:
    return WordingReader(language)
