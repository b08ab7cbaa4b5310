"""A group's name, and the wordings that define it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from lexicon._findings.grouping.codebook import NO_TARGET, Definition
from lexicon._findings.grouping.discovery import Group, Used
from lexicon._findings.grouping.paraphrases import VERDICT, paraphrases
from lexicon._findings.grouping.wordings import Statement, Wording, WordingReader
from lexicon._findings.grouping.words import Role
from lexicon._model.languages import ENGLISH
from lexicon._model.tokenizer import PACKAGED

WORDINGS_SHOWN = 6
_TRIED, _OF_THE_PLAINEST, _OF_EACH_WORD, _LONGEST = 80, 2.5, 0.75, 4
_PARTICIPLE = re.compile("(?:ed|ken|lost|torn|stuck)$")
_WITHOUT_SPACES = {"ja", "my", "th", "zh"}
_tokens = lru_cache(1 << 14)(PACKAGED.tokens)


def _trimmed(used: Used) -> Wording:
    """The opinion without its idle ends, and the target from the word before its head, if that is
    part of its name: "customer service"."""
    (side, opinion, target), said = used.wording, used.said
    if tokens := _tokens(opinion)[slice(*said.core)]:
        opinion = opinion[tokens[0].start : tokens[-1].end]
    return Wording(side, opinion, target)


def _noun(used: Used) -> str:
    """As it was written."""
    text = used.wording.target or used.wording.opinion
    noun = used.said.noun.text if used.said.noun else None
    return next((text[t.start : t.end] for t in _tokens(text) if t.word == noun), "")


def _shortest(used: Used, reader: WordingReader) -> Wording:
    """Of those that read the same."""
    trimmed = _trimmed(used)
    tried = [
        trimmed._replace(target=t) for t in (_noun(used) * bool(trimmed.target), trimmed.target)
    ]
    tried = [trimmed._replace(target="")] * (not used.said.subject) + tried
    same = (
        w for w, said in zip(tried, reader.read(tried), strict=True) if said.key == used.said.key
    )
    return next(same, used.wording)


def _wordings(group: Group, reader: WordingReader) -> tuple[Wording, ...]:
    """The commonest, and then one for each other concept and target that it is to take."""
    counts: Counter[Wording] = Counter()
    for used in group.uses[:_TRIED]:
        counts[_shortest(used, reader)] += used.documents
    found = [wording for wording, _ in counts.most_common(WORDINGS_SHOWN)]
    covered = {said.key for said in reader.read(found)}
    if group.takes_any_target:
        taken = {
            s.concept
            for w, s in zip(found, reader.read(found), strict=True)
            if not (w.target or s.subject)
        }
        for used in group.uses:
            bare = (
                _shortest(used, reader)._replace(target="")
                if used.said.concept not in taken
                else None
            )
            if bare and reader.read([bare])[0].key == (*used.said.key[:2], ""):
                found.append(bare)
                taken.add(used.said.concept)
        covered |= {used.said.key for used in group.uses if used.said.concept in taken}
    for used in group.uses:
        if used.said.key not in covered:
            found.append(_shortest(used, reader))
            covered.add(used.said.key)
    if not group.takes_any_target:
        found = [
            w if w.target or said.subject else w._replace(target=NO_TARGET)
            for w, said in zip(found, reader.read(found), strict=True)
        ]
    return (*dict.fromkeys(found),)


def _target(uses: Sequence[Used]) -> str:
    """The commonest noun, or a longer name for it that most of its uses have."""
    nouns, names = Counter[str](), Counter[tuple[str, str]]()
    for used in [each for each in uses if each.said.subject][: 4 * _TRIED]:
        nouns[noun := _noun(used)] += used.documents
        names[noun, used.wording.target] += used.documents
    for noun, count in nouns.most_common(1):
        longer = (n for (own, n), uses in names.items() if own == noun and 2 * uses > count)
        return next((name for name in longer if 0 < len(name.split()) <= 2), noun)
    return ""


def _is_stump(opinion: str, said: Statement) -> bool:
    """As "not fit" is, without its "does"."""
    is_whole = opinion.endswith("ing") or bool(said.head and said.head.is_adjective)
    return opinion.startswith("not ") and not is_whole


def _joined(opinion: str, said: Statement, target: str, language: str) -> str:
    words, is_english = opinion.split(), language == ENGLISH
    if is_english and _is_stump(opinion, said) and said.head and said.head.text == said.head.stem:
        opinion = f"does {opinion}"
    if not target or target in opinion:
        return opinion
    if is_english and said.concept is VERDICT and len(words) == 1 and opinion.endswith("ed"):
        return f"{opinion} with {target}"
    is_attribute = len(words) == 1 and bool(
        (said.head and said.head.is_adjective)
        or opinion in paraphrases().listed["attribute"]
        or _PARTICIPLE.search(opinion)
    )
    if is_english and (is_attribute or words in (["no"], ["lack", "of"])):
        return f"{opinion} {target}"
    return f"{target}{' ' * (language not in _WITHOUT_SPACES)}{opinion}"


def _fitness(used: Used, opinion: str, target: str) -> float:
    """How well its words would read as a name. Plain words count for more, so that a few documents
    seldom change one."""
    said, size = used.said, used.said.core[1] - used.said.core[0]
    fitness = _OF_EACH_WORD**size * (_OF_THE_PLAINEST if said.is_plainest else 1)
    gloss = said.head.gloss if said.head and not said.is_negated else ""
    if said.concept is VERDICT and gloss in paraphrases().listed["attribute"]:
        fitness *= 8
    if said.noun and said.noun.text in target:  # Its ending agrees with the target.
        fitness *= 2
    if said.concept.kind == "scale" and not target and opinion.startswith("too "):
        fitness *= 6
    fitness *= 0.3 if _is_stump(opinion, said) else 1
    return fitness * (0.1 if size > _LONGEST or said.is_at_odds else 1)


def _names(group: Group, language: str) -> Iterator[str]:
    """The best first."""
    merits, target = (
        defaultdict[str, float](float),
        _target(group.uses) if group.shows_target else "",
    )
    for used in group.uses[: 2 * _TRIED]:
        said, opinion = used.said, _trimmed(used).opinion
        is_inner = said.subject and not used.wording.target
        name = opinion if is_inner else _joined(opinion, said, target, language)
        if used.wording.target and said.noun and said.noun.role != Role.WHOLE and not said.subject:
            # The target is a part of the paraphrase, as in "the price is high".
            name = _joined(opinion, said, _noun(used), language)
        merits[name] += (
            used.documents
            * _fitness(used, opinion, target)
            * (0.1 if is_inner and target not in name else 1)
        )
    return iter(sorted(merits, key=merits.__getitem__, reverse=True))


def definitions_of(
    groups: Iterable[Group], reader: WordingReader, taken: Iterable[str]
) -> Iterator[Definition]:
    """No two have one name, and none has one that is `taken`."""
    used = {name.casefold() for name in taken}
    for group in sorted(groups, key=lambda group: group.uses[0].said.side):
        names = [*_names(group, reader.language)]
        praised = [f"{names[0]} (praise)"] * (group.uses[0].said.side > 0)
        numbered = chain(praised, (f"{names[0]} ({n})" for n in range(2, len(used) + 3)))
        name = next(n for part in (names[:3], numbered) for n in part if n.casefold() not in used)
        used.add(name.casefold())
        yield Definition(name, group.uses[0].said.side, _wordings(group, reader))
