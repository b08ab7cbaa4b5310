"""Terms as the corpus most often spells them: "groß", where the tokenizer reads "gross"."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from lexicon._model.segmenters import is_unspaced
from lexicon._model.tokenizer import Tokenizer
from lexicon._spool.spool import Spool


def usual_spellings(spool: Spool, words: Sequence[str], uses: Iterable[int]) -> dict[str, str]:
    """The commonest spelling of each word that is mostly not written in its unified form."""
    totals = {word.encode(): count for word, count in zip(words, uses, strict=True)}
    met: dict[bytes, Counter[bytes]] = defaultdict(Counter)
    for chunk in spool.chunks():
        lines = chunk.variant_lines.tobytes().split(b"\n")
        for line, count in zip(lines, chunk.variant_counts.tolist(), strict=False):
            word, _, written = line.partition(b"\t")
            if word in totals:
                met[word][written] += count
    usual = {}
    for word, counts in met.items():
        written = max(sorted(counts), key=counts.__getitem__)
        if counts[written] > totals[word] - counts.total():
            usual[word.decode()] = written.decode()
    return usual


def _written(term: str, usual: Mapping[str, str]) -> str:
    words = [usual.get(word, word) for word in term.split(" ")]
    spaced = (
        " " * (not first.endswith("'") and not is_unspaced(first[-1] + second[0])) + second
        for first, second in pairwise(words)
    )
    return words[0] + "".join(spaced)


def shown_terms(terms: Sequence[str], usual: Mapping[str, str]) -> dict[str, str]:
    """How terms are shown, for those that are not just their words with spaces between."""
    shown, taken = {}, set(terms)
    for term in terms:
        is_plain = term.isascii() and usual.keys().isdisjoint(term.split(" "))
        if not is_plain and (written := _written(term, usual)) not in taken:
            shown[term] = written
            taken.add(written)
    return shown


def misread_terms(
    terms: Iterable[str], shown: Mapping[str, str], tokenizer: Tokenizer
) -> dict[str, str]:
    """The words of the terms that are split otherwise when they stand alone."""
    written = ((shown.get(term, term), term) for term in terms if not term.isascii())
    return {text: term for text, term in written if " ".join(tokenizer.words(text)) != term}
