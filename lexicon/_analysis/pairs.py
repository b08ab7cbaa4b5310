"""The polarity of each opinion word with each of its targets."""

from collections import Counter, defaultdict
from dataclasses import dataclass, fields

import numpy as np

from lexicon._base.arrays import Ids, Integers, Numbers, offsets_of, places_in, rows_of
from lexicon._base.choices import Polarity
from lexicon._base.personal_data import masked
from lexicon._base.significance import Z_95
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.entry import polarity_of
from lexicon._grouping.said import Said, main_language
from lexicon._grouping.term_themes import TermThemes
from lexicon._spool.annotations import Annotations
from lexicon._spool.spool import Resources, Spool
from lexicon._statements.opinions import Kind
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


PAIR_COLUMNS = [field.name for field in fields(Pair)]


def _greatest(values: Numbers, starts: Ids, ends: Ids) -> Integers:
    """The place of the greatest value in each span."""
    places, offsets = places_in(starts, ends - starts), offsets_of(ends - starts)
    return places[np.lexsort([values[places], rows_of(offsets)])][offsets[1:] - 1]


@dataclass(frozen=True)
class _Pairing:
    annotations: Annotations
    terms: TermThemes
    saliences: Numbers  # Of each term: how likely it is to be the word that states an opinion.
    language: str
    share: float

    def __call__(self, name: str) -> tuple[Counter[tuple[Key, int]], Counter[tuple[str, str]]]:
        """The documents that give each pair each score; and the uses of each stem's spellings."""
        said = Said(self.annotations, name)
        is_used = (said.statements.target_starts >= 0) & (said.draws[said.rows] < self.share)
        own, rows, found = (
            said.statements.where(is_used),
            said.rows[is_used],
            self.terms.matches(said.chunk)[1],
        )
        of_tokens = np.full(len(said.chunk.ids), -1)
        of_tokens[found.positions] = found.terms
        heads = _greatest(
            np.append(self.saliences, 0)[of_tokens], own.opinion_starts, own.opinion_ends
        )
        weights = np.square(said.words.vectors, dtype=np.float64).sum(axis=1)[said.words.places]
        # An English name of a thing ends in its head, and others mostly start with it or an article.
        is_foreign = said.is_foreign[rows]
        nouns = np.where(
            is_foreign, _greatest(weights, own.target_starts, own.target_ends), own.target_ends - 1
        )
        negators = np.insert(said.words.among("negators").cumsum(), 0, 0)
        is_plain = negators[heads] == negators[np.maximum(own.opinion_starts - 1, own.starts)]
        is_plain &= (
            (np.append(self.saliences, 0)[of_tokens[heads]] > 0)
            & ~said.words.among("idle")[nouns]
            & (own.kinds != Kind.REQUEST)
        )
        (starts, ends), steps = said.offsets, np.rint(_STEPS * own.scores).astype(int)
        columns = rows, of_tokens[heads], starts[nouns], ends[nouns], steps
        used = [*zip(*(each[is_plain].tolist() for each in columns), strict=True)]
        written = [said.texts[row][a:b].lower() for row, _, a, b, _ in used]
        stems = stems_of(written, self.language)
        scores = {
            (row, (term, stem)): step
            for (row, term, *_, step), stem in zip(used, stems, strict=True)
            if masked(stem) == stem
        }
        return Counter((key, step) for (_, key), step in scores.items()), Counter(
            zip(stems, written, strict=True)
        )


def pairs_of(
    dictionary: Dictionary, terms: TermThemes, spool: Spool, resources: Resources
) -> list[Pair]:
    """First those that disagree with their term, and then the commonest."""
    entries, is_word = (
        [dictionary[term] for term in terms.index.terms],
        np.diff(terms.index.offsets)[: len(terms.index.terms)] == 1,
    )
    saliences = (
        np.array([(e.kind in ("opinion", None)) * (1 + abs(e.score)) for e in entries]) * is_word
    )
    annotations, share = (
        Annotations(spool.workspace, resources.model),
        _WORDS_READ / spool.survey.tokens,
    )
    pairing = _Pairing(annotations, terms, saliences, main_language(spool), share)
    sums, spellings = defaultdict[Key, list[int]](lambda: [0, 0, 0]), Counter[tuple[str, str]]()
    with resources.progress.bar("Pairs", len(spool.names), "chunk") as advance:
        for counts, spelled in resources.runner.map(pairing, spool.counted_names):
            spellings.update(spelled)
            for (key, step), count in counts.items():
                sums[key] = [total + count * step**power for power, total in enumerate(sums[key])]
            advance(1)
    usual = {stem: text for _, (stem, text) in sorted((n, key) for key, n in spellings.items())}
    pairs = []
    for (number, stem), (count, total, squares) in sums.items():
        if count >= _FEWEST_DOCUMENTS:
            mean = total / count / _STEPS
            variance = max(squares / count / _STEPS**2 - mean**2, _LEAST_DEVIATION**2)
            score, low, high = (
                round(mean + side * Z_95 * (variance / count) ** 0.5, 4) + 0.0
                for side in (0, -1, 1)
            )
            term, target = entries[number].term, usual[stem]
            pairs.append(Pair(term, target, score, polarity_of(low, high), low, high, count))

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
