"""From a corpus's vocabulary to its dictionary of categories."""

from lexicon._analysis.passages import Passages, sample_passages
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.entry import Entry
from lexicon._grouping.categories.coders import Fitted, Scheme
from lexicon._grouping.categories.results import CategoryDictionary, CategoryTerm
from lexicon._grouping.categories.terms import rankings
from lexicon._grouping.categories.theming import sample_of_spool
from lexicon._grouping.term_themes import TermThemes
from lexicon._spool.spool import Resources, Spool
from lexicon._terms.job import Vocabulary


def _example(term: str, passages: Passages) -> str:
    both = (passage for side in (True, False) for passage in passages.sampled.get((term, side), []))
    return next((passage.text for passage in sorted(both, key=lambda each: each.draw)), "")


def category_dictionary(
    vocabulary: Vocabulary, scheme: Scheme, fitted: Fitted, spool: Spool, resources: Resources
) -> CategoryDictionary:
    names, documents = vocabulary.ranked.names, vocabulary.described.documents
    ranked = rankings(vocabulary, scheme, fitted, sample_of_spool(spool))
    wanted = {term for ranking in ranked for term in names[ranking.terms]}
    # Only these are matched, and none as polar, so that every use of one may be its example.
    plain = Dictionary((Entry(1, term, 0, "neutral") for term in sorted(wanted)), vocabulary.record)
    passages = sample_passages(TermThemes.of(plain, spool, resources), wanted, spool, resources)
    for category, ranking in zip(scheme.frame.names, ranked, strict=True):
        if not len(ranking.terms):
            resources.progress.warn(f"no term of this corpus is near to {category!r}")
    return CategoryDictionary(
        CategoryTerm(
            category, names[term], score, int(documents[term]), _example(names[term], passages)
        )
        for category, (terms, scores) in zip(scheme.frame.names, ranked, strict=True)
        for term, score in zip(terms.tolist(), scores.tolist(), strict=True)
    )
