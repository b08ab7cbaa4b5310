"""From a spool to its terms: count, estimate, describe."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from lexicon._base.arrays import Ids, Integers, Truths
from lexicon._base.build_settings import BuildSettings
from lexicon._base.errors import LexiconError
from lexicon._base.release import release
from lexicon._corpus.documents import Files, columns_read, has_labels, label_name
from lexicon._corpus.values.labels import LabelOptions
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.matching import TermIndex
from lexicon._dictionary.record import Negators
from lexicon._model.languages import ENGLISH
from lexicon._model.tokenizer import Batch
from lexicon._scoring.negators import negators_of
from lexicon._spool.sample import sample_of
from lexicon._spool.spool import Reading, Resources, Spool
from lexicon._terms import measuring, ranking
from lexicon._terms.counting.passes import Passes, term_list
from lexicon._terms.counting.recounting import unscored_uses, words_of_many_copies
from lexicon._terms.counting.terms import Phrases, Terms, with_pinned_words
from lexicon._terms.curation import Curation
from lexicon._terms.estimating.calibrating import calibrated, trust_in_model
from lexicon._terms.estimating.general import GeneralKnowledge
from lexicon._terms.estimating.joint import refitted
from lexicon._terms.families import term_families, word_families
from lexicon._terms.kinds import term_kinds
from lexicon._terms.measuring import Measured, Measuring
from lexicon._terms.shapes import Negating, phrase_edges
from lexicon._terms.spellings import misread_terms, shown_terms, usual_spellings
from lexicon._terms.word_facts import WordFacts

METHOD_VERSION = 3  # It rises when a stage's settings or rules change what a corpus gives.
_FILES_RECORDED = 100


class TooFewDocumentsError(LexiconError):
    pass


class Vocabulary(NamedTuple):
    """A corpus's terms, with all that is known of them but their themes."""

    terms: Terms
    facts: WordFacts
    described: ranking.Described
    documents: Integers  # That each one's score rests on.
    may_name: list[bool]  # Whether each word may stand in a theme's name.
    sample: Batch  # With the words' places as its ids, or -1.
    ranked: ranking.Ranked
    record: dict[str, Any]

    def dictionary(self, themes: Sequence[str | None] | None = None) -> Dictionary:
        """`themes` has the name of each term's."""
        return Dictionary(self.ranked.entries(themes), self.record)


@dataclass(frozen=True)
class Build:
    reading: Reading
    settings: BuildSettings
    curation: Curation

    def __post_init__(self) -> None:
        documents = self.reading.documents
        if not has_labels(documents) and self.reading.labels != LabelOptions():
            keyword = "label_column" if isinstance(documents, Files) else "labels"
            raise LexiconError(f"build reads only the labels that you point to; add `{keyword}`")
        if has_labels(documents) and self.settings.method in ("cam", "top-k"):
            raise LexiconError(
                f"`method={self.settings.method!r}` uses no labels; leave them out, or change it"
            )

    def run(self, spool: Spool, resources: Resources) -> Vocabulary:
        """The passes that count terms stand here, or in `_measured`, in order."""
        model, runner, _, memory, progress = resources
        settings, passes = self.settings, Passes(spool, model.file, runner, memory, progress)
        sample = sample_of(spool, model.file.vocabulary)
        trust = trust_in_model(sample)
        if trust < 1:
            progress.note(
                f"The labels are not plain praise and complaint: sentiment counts {trust:.0%}."
            )

        length_sums = passes.length_sums()
        common, word_sums = passes.word_sums(settings.min_docs)
        if not common:
            raise _too_few(spool, settings.min_docs)
        curation = self.curation.respelled(model.tokenizer, common, progress)
        surging = words_of_many_copies(spool, model.file.card.vocabulary, settings.min_docs)
        words = with_pinned_words(common, [*curation.pins, *surging])
        general = GeneralKnowledge(spool.survey.models[0], words, runner.threads)
        uses = np.pad(word_sums.occurrences, (0, len(words) - len(common)))
        sampled = sample.among(words, model.file.vocabulary)
        facts = WordFacts.of(general, uses, int(length_sums.occurrences.sum()), sampled)
        negators = negators_of(spool.survey.models, common, facts.have_substance())
        negating = _negating(words, negators)
        facts = facts._replace(
            is_function_word=facts.is_function_word | negating.before | negating.after
        )
        families = word_families(words, _language(spool, facts), facts, general.of_words)
        measurer = Measuring(settings, general, length_sums, word_sums, trust)

        phrases = Phrases.none(word_sums)
        if settings.phrase_words > 1 and settings.method != "top-k":
            edges = phrase_edges(facts, negating, general, sampled)[: len(common)]
            sketch = passes.phrase_sketch(common, settings.phrase_words, edges, settings.min_docs)
            candidates = passes.phrase_sums(sketch)
            phrases = measurer.informative_phrases(*candidates, facts, negating)
        terms = Terms.of(words, phrases.places, curation.pins)
        measured = self._measured(passes, measurer, terms, phrases, families, spool)

        bounded = ranking.Bounded.of(measured, terms, curation.pins, settings)
        alone, documents = measured.general_scores, measured.sums.documents
        is_fixed = _of_terms(phrases.is_fixed, terms)
        kinds = term_kinds(terms, facts, alone, bounded.scores, bounded.is_polar, is_fixed)
        families, removed = term_families(terms, families, documents), curation.removed(words)
        may_name = [word not in removed and len(word.encode()) > 1 for word in words]
        specificity = ranking.specificity(measured, bounded, terms, facts, kinds, trust)
        uses = unscored_uses(terms, spool, resources) + np.stack(
            [documents, measured.sums.occurrences]
        )
        described = ranking.Described(uses[0], uses[1], specificity, kinds, families)

        shown = {}
        if model.tokenizer.unified:
            usual = usual_spellings(spool, common, word_sums.occurrences.tolist())
            shown = shown_terms([*terms.names, *curation.overrides], usual)
        ranked = ranking.ranked(
            terms.names, measured, bounded, described, curation, settings, shown
        )
        record = self._record(spool, resources, curation, shown, trust)
        record["negators"] = negators
        if model.tokenizer.unified:
            record["words"] = misread_terms(terms.names, shown, model.tokenizer)
        index = TermIndex(Dictionary(ranked.entries(), record), None, None)
        reader = model if spool.survey.foreign else spool.survey.models[0]
        record["neutrality"] = asdict(calibrated(index, sample, reader, trust))
        return Vocabulary(terms, facts, described, documents, may_name, sampled, ranked, record)

    def _measured(
        self,
        passes: Passes,
        measurer: Measuring,
        terms: Terms,
        phrases: Phrases,
        families: Ids,
        spool: Spool,
    ) -> Measured:
        method = self.settings.method
        fits_labels = method == "combined" and spool.labels is not None
        listed = term_list(terms, measuring.is_matched(terms, phrases))
        term_sums, matches = passes.term_sums(listed, keep=fits_labels)
        top_counts = passes.top_word_counts(terms.words) if method == "top-k" else None
        measured = measurer.measured(terms, phrases, term_sums, families, top_counts)
        if fits_labels:
            scores = measured.estimate.score
            scores = refitted(scores, matches.moments(scores), matches.residuals)
            measured = replace(measured, estimate=measured.estimate._replace(score=scores))
        if method == "combined":
            measuring.settle_transparent(measured, terms, phrases)
        return measured

    def _record(
        self,
        spool: Spool,
        resources: Resources,
        curation: Curation,
        shown: dict[str, str],
        trust: float,
    ) -> dict[str, Any]:
        survey, documents = spool.survey, self.reading.documents
        models = [{"name": m.file.file_name, "sha256": m.file.sha256} for m in survey.models]
        overrides = {shown.get(term, term): score for term, score in curation.overrides.items()}
        return {
            "model": models[0]
            | {"engine": resources.model.engine.description, "others": models[1:]},
            "tokenizer": asdict(resources.model.tokenizer),
            "corpus": {
                "files": [path.name for path in documents.paths[:_FILES_RECORDED]],
                "file_count": len(documents.paths),
                "documents": survey.rows.read,
                "skipped_rows": survey.rows.skipped,
                "rows": spool.account()._asdict(),
                "words": survey.tokens,
                "known_words": survey.known_tokens,
                "label_column": label_name(documents),
                "labels": spool.labels.report() if spool.labels else None,
                "languages": survey.languages.shares,
                "text_columns": columns_read(documents, "text"),
                "sha256": spool.sha256,
                "set_aside": spool.set_aside,
                "sides": spool.labels.own_names if spool.labels else None,
                "trust_in_model": trust,
            },
            "settings": asdict(self.settings)
            | {"stop_words": curation.stop_words, "overrides": overrides}
            | {"overrides_file": self.curation.overrides_file}
            | {"keep_duplicates": self.reading.keep_duplicates},
            "release": release(),
            "method_version": METHOD_VERSION,
        }


def _too_few(spool: Spool, min_docs: int) -> LexiconError:
    cure = ", pass `keep_duplicates=True`" * bool(spool.set_aside)
    return TooFewDocumentsError(
        f"no term stands in {min_docs} of the {spool.survey.rows.read:,} documents; lower "
        f"`min_docs`{cure}, or give more (a text file holds one on each line)"
    )


def _language(spool: Spool, facts: WordFacts) -> str:
    return next(iter(spool.survey.languages.shares), ENGLISH if facts.is_english else "")


def _negating(words: list[str], negators: Negators) -> Negating:
    sides = (set(negators[side]) for side in Negating._fields)
    return Negating(*(np.fromiter(map(side.__contains__, words), bool) for side in sides))


def _of_terms(of_phrases: Truths, terms: Terms) -> Truths:
    before = len(terms.words)
    return np.pad(of_phrases, (before, len(terms.names) - before - len(of_phrases)))
