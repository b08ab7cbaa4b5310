"""The polarity of each opinion word with each of its targets."""

from collections import Counter, defaultdict
from dataclasses import dataclass, fields

import numpy as np

from lexicon._base.choices import Polarity
from lexicon._base.significance import Z_95
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.entry import polarity_of
from lexicon._findings.evidence.said import Said, main_language
from lexicon._findings.grouping.wordings import WordingReader, wording_reader
from lexicon._findings.grouping.words import Role
from lexicon._spool.annotations import Annotations
from lexicon._spool.spool import Resources, Spool

_WORDS_READ = 10_000_000
_STRONGEST, _STEPS = 3.0, 256
_LEAST_DEVIATION = 2.0  # A few uses that happen to agree prove little.
_FEWEST_DOCUMENTS = 3
_OF_TARGETS = (Role.CONTENT, Role.WHOLE, Role.PART)

Key = tuple[str, str]  # A term, and its target's stem.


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


@dataclass(frozen=True)
class _Pairing:
    annotations: Annotations
    reader: WordingReader
    share: float

    def __call__(self, name: str) -> tuple[Counter[tuple[Key, int]], Counter[tuple[str, str]]]:
        """The documents that give each pair each score; and the uses of each stem's spellings."""
        said = Said(self.annotations, name)
        said.keep(said.draws < self.share)
        wordings, places = said.wordings()
        statements, scores, spellings = self.reader.read(wordings), {}, Counter[tuple[str, str]]()
        steps = np.rint(_STEPS * said.opinions.scores.clip(-_STRONGEST, _STRONGEST)).astype(int)
        for row, place, step in zip(
            said.rows.tolist(), places.tolist(), steps.tolist(), strict=True
        ):
            each = statements[place]
            head, noun = each.head, each.noun
            if not (head and noun) or each.is_negated or head.stem == noun.stem:
                continue
            if head.role == Role.CONTENT and noun.role in _OF_TARGETS:
                scores[row, (head.text, noun.stem)] = step
                spellings[noun.stem, noun.text] += 1
        return Counter((key, step) for (_, key), step in scores.items()), spellings


def pairs_of(dictionary: Dictionary, spool: Spool, resources: Resources) -> list[Pair]:
    """First those that disagree with their term, and then the commonest."""
    annotations, reader = (
        Annotations(spool.workspace, resources.model),
        wording_reader(main_language(spool)),
    )
    pairing = _Pairing(annotations, reader, _WORDS_READ / spool.survey.tokens)
    sums, spellings = defaultdict[Key, list[int]](lambda: [0, 0, 0]), Counter[tuple[str, str]]()
    with resources.progress.bar("Pairs", len(spool.names), "chunk") as advance:
        for counts, spelled in resources.runner.map(pairing, spool.counted_names):
            spellings.update(spelled)
            for (key, step), count in counts.items():
                sums[key] = [total + count * step**power for power, total in enumerate(sums[key])]
            advance(1)
    usual = {stem: text for _, (stem, text) in sorted((n, key) for key, n in spellings.items())}
    shown = {" ".join(resources.model.tokenizer.words(t)): t for t in dictionary if not t.isascii()}
    pairs = []
    for (word, stem), (count, total, squares) in sums.items():
        if count >= _FEWEST_DOCUMENTS and (term := shown.get(word, word)) in dictionary:
            mean = total / count / _STEPS
            variance = max(squares / count / _STEPS**2 - mean**2, _LEAST_DEVIATION**2)
            score, low, high = (
                round(mean + side * Z_95 * (variance / count) ** 0.5, 4) + 0.0
                for side in (0, -1, 1)
            )
            target = shown.get(usual[stem], usual[stem])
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
