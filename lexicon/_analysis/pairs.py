"""The polarity of each opinion word with each of its targets."""

from collections import Counter, defaultdict
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np

from lexicon._analysis.evidence.picks import Pick
from lexicon._analysis.evidence.quoting import Quoter
from lexicon._base.arrays import (
    Ids,
    Integers,
    Numbers,
    Truths,
    offsets_of,
    places_in,
    rows_of,
    running_totals,
)
from lexicon._base.choices import Polarity
from lexicon._base.personal_data import masked
from lexicon._base.significance import Z_95
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.entry import polarity_of
from lexicon._grouping.said import Said, main_language
from lexicon._grouping.term_themes import TermThemes
from lexicon._spool.spool import Resources, Spool
from lexicon._statements.opinions import Kind
from lexicon._statements.table import Statements
from lexicon._terms.families import stems_of

_WORDS_READ = 10_000_000
_STEPS = 256
_LEAST_DEVIATION = 2.0  # A few uses that happen to agree prove little.
_FEWEST_DOCUMENTS = 3

Key = tuple[int, str]  # A term's number, and its target's stem.


@dataclass(frozen=True, slots=True)
class Pair:
    term: str
    target: str
    score: float
    polarity: Polarity
    ci_low: float
    ci_high: float
    documents: int
    example: str


PAIR_COLUMNS = [field.name for field in fields(Pair)]


def _greatest(values: Numbers, starts: Ids, ends: Ids) -> Integers:
    """The place of the greatest value in each span."""
    places, offsets = places_in(starts, ends - starts), offsets_of(ends - starts)
    return places[np.lexsort([values[places], rows_of(offsets)])][offsets[1:] - 1]


class _Use(NamedTuple):
    key: Key
    step: int  # Its score.
    written: str  # The target.
    pick: Pick


@dataclass(frozen=True)
class _Pairing:
    quoter: Quoter
    terms: TermThemes
    # Of each term: how likely it is to be the word that states an opinion, and whether it is a
    # topic.
    saliences: Numbers
    is_topic: Truths
    language: str
    share: float

    def _targets(
        self, said: Said, own: Statements, rows: Integers, heads: Integers, is_topic: Truths
    ) -> Integers:
        """Each opinion's noun, or -1. In "a long wait", the tagger may take the two for one
        opinion."""
        weights = np.square(said.words.vectors, dtype=np.float64).sum(axis=1)[said.words.places]
        has_target = own.target_starts >= 0
        spans = np.where(has_target, own[4:6], own[2:4])
        # An English name of a thing ends in its head, and others mostly start with it or an
        # article.
        nouns = np.where(said.is_foreign[rows], _greatest(weights, *spans), spans[1] - 1)
        follows = (heads + 1 < own.ends) & is_topic[(heads + 1) % len(is_topic)]
        is_apart = ~has_target | (own.target_starts != heads + 1)
        return np.where(
            follows & is_apart & (heads + 1 < own.opinion_ends + ~has_target),
            heads + 1,
            np.where(has_target, nouns, -1),
        )

    def __call__(self, number: int) -> list[_Use]:
        """A document has one use of a pair."""
        said = self.quoter.said(number)
        is_used = (said.statements.opinion_starts >= 0) & (said.draws[said.rows] < self.share)
        own, rows, found = (
            said.statements.where(is_used),
            said.rows[is_used],
            self.terms.matches(said.chunk)[0],
        )
        of_tokens = self.terms.index.single_words(found)
        # A word such as "long" states an opinion wherever it stands in one.
        saliences = np.append(self.saliences, 0)[of_tokens] + (of_tokens >= 0) * (
            said.words.poles[said.words.places] != 0
        )
        heads = _greatest(saliences, own.opinion_starts, own.opinion_ends)
        nouns = self._targets(said, own, rows, heads, np.append(self.is_topic, False)[of_tokens])
        negators = running_totals(said.words.among("negators"))
        is_plain = negators[heads] == negators[np.maximum(own.opinion_starts - 1, own.starts)]
        is_plain &= (
            (saliences[heads] > 0) & (nouns >= 0) & (nouns != heads) & (own.kinds != Kind.REQUEST)
        )
        is_plain &= ~said.words.among("idle")[nouns]
        columns = rows, of_tokens[heads], heads, nouns, np.rint(_STEPS * own.scores).astype(int)
        used, (starts, ends) = (
            [*zip(*(each[is_plain].tolist() for each in columns), strict=True)],
            said.offsets,
        )
        written = [
            said.texts[row][starts[noun] : ends[noun]].lower() for row, _, _, noun, _ in used
        ]
        uses = {
            (row, term, stem): _Use(
                (term, stem),
                step,
                text,
                Pick(
                    0, int(said.draws[row] * (1 << 40)), number, row, head, head + 1, noun, noun + 1
                ),
            )
            for (row, term, head, noun, step), text, stem in zip(
                used, written, stems_of(written, self.language), strict=True
            )
            if masked(stem) == stem
        }
        return [*uses.values()]


def pairs_of(
    dictionary: Dictionary, terms: TermThemes, spool: Spool, resources: Resources
) -> list[Pair]:
    """First those that disagree with their term, and then the commonest."""
    entries, quoter = [dictionary[term] for term in terms.index.terms], Quoter.of(spool, resources)
    saliences = np.array([(e.kind in ("opinion", None)) * (1 + abs(e.score)) for e in entries])
    is_topic, share = (
        np.array([e.kind == "topic" for e in entries], bool),
        _WORDS_READ / spool.survey.tokens,
    )
    pairing = _Pairing(quoter, terms, saliences, is_topic, main_language(spool), share)
    sums, spellings = defaultdict[Key, list[int]](lambda: [0, 0, 0]), Counter[tuple[str, str]]()
    picks: dict[tuple[Key, bool], Pick] = {}  # One of each side.
    with resources.progress.bar("Pairs", len(spool.names), "chunk") as advance:
        for uses in resources.runner.map(pairing, range(len(spool.names))):
            for key, step, written, pick in uses:
                spellings[key[1], written] += 1
                sums[key] = [total + step**power for power, total in enumerate(sums[key])]
                picks[key, step > 0] = min(picks.get((key, step > 0), pick), pick)
            advance(1)
    usual = {stem: text for _, (stem, text) in sorted((n, key) for key, n in spellings.items())}
    common, pairs = [(key, own) for key, own in sums.items() if own[0] >= _FEWEST_DOCUMENTS], []
    examples = quoter.quotations(
        picks[key, own[1] > 0]._replace(cell=i) for i, (key, own) in enumerate(common)
    )
    for i, ((number, stem), (count, total, squares)) in enumerate(common):
        mean = total / count / _STEPS
        variance = max(squares / count / _STEPS**2 - mean**2, _LEAST_DEVIATION**2)
        score, low, high = (
            round(mean + side * Z_95 * (variance / count) ** 0.5, 4) + 0.0 for side in (0, -1, 1)
        )
        named = entries[number].term, usual[stem]
        pairs.append(
            Pair(*named, score, polarity_of(low, high), low, high, count, examples[i][0].text)
        )

    def order(pair: Pair) -> tuple[int, int, str, str]:
        entry = dictionary[pair.term]
        is_opposite = pair.polarity != "neutral" and pair.score * entry.score < 0
        is_news = (
            pair.polarity != "neutral" and entry.polarity == "neutral" and entry.kind == "opinion"
        )
        return (
            -(is_opposite * (1 + (entry.polarity != "neutral")) + is_news),
            -pair.documents,
            pair.term,
            pair.target,
        )

    return sorted(pairs, key=order)
