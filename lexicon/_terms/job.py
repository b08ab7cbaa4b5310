"""From a spool to its terms: count, estimate, describe."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from lexicon._base.arrays import Ids, Integers, Numbers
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
from lexicon._terms.estimating.calibrating import calibrated, reads_sentiment, trust_in_model
from lexicon._terms.estimating.general import GeneralKnowledge
from lexicon._terms.estimating.joint import refitted
from lexicon._terms.families import term_families, word_families
from lexicon._terms.kinds import term_kinds
from lexicon._terms.measuring import Measured, Measuring
from lexicon._terms.opinions.excerpts import tagged_excerpts
from lexicon._terms.opinions.people import People
from lexicon._terms.opinions.senses import senses_of, tagging_needs
from lexicon._terms.opinions.stock import stock_opinions
from lexicon._terms.opinions.uses import Uses
from lexicon._terms.shapes import Negating, phrase_edges
from lexicon._terms.spellings import misread_terms, shown_terms, usual_spellings
from lexicon._terms.word_facts import WordFacts

METHOD_VERSION = 4  # It rises when a stage's settings or rules change what a corpus gives.
_FILES_RECORDED = 100


class TooFewDocumentsError(LexiconError):
    pass


class Vocabulary(NamedTuple):
    """A corpus's terms, with all that is known of them but their themes."""

    terms: Terms
    facts: WordFacts
    described: ranking.Described
    documents: Integers  # That each one's score rests on.
    target_shares: Numbers  # Of each one's uses.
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
        negators = negators_of(
            [general.model, *spool.survey.models[1:]], common, facts.have_substance()
        )
        negating = _negating(words, negators)
        facts = facts._replace(
            is_function_word=facts.is_function_word | negating.before | negating.after
        )
        language = _language(spool, facts)
        families = word_families(words, language, facts, general.of_words)
        measurer = Measuring(settings, general, length_sums, word_sums, trust)
        people = People.among(words, facts, language)
        is_sentiment = trust >= 0.5 and reads_sentiment(model, sample)
        has_senses = is_sentiment and settings.method == "combined"

        first = measurer.of_words(), general.of_words[: len(common)], word_sums.documents
        tagged = tagged_excerpts(common, tagging_needs(*first, facts), sampled, spool, resources)
        phrases, stock = Phrases.none(word_sums), []
        if settings.phrase_words > 1 and settings.method != "top-k":
            edges = phrase_edges(facts, negating, general, sampled)[: len(common)]
            sketch = passes.phrase_sketch(common, settings.phrase_words, edges, settings.min_docs)
            candidates, sums = passes.phrase_sums(sketch)
            # Or "she said" and "he said" could score differently.
            is_barred = np.append(people.is_other & has_senses, False)
            is_open = ~is_barred[candidates].any(axis=1)
            phrases = measurer.informative_phrases(
                candidates[is_open], sums[is_open], facts, negating
            )
            if has_senses:
                stock = stock_opinions(tagged, facts, negating, settings, general, is_barred)
        terms = Terms.of(words, phrases.places + stock, curation.pins)
        measured = self._measured(passes, measurer, terms, phrases, families, spool)

        used, documents = (
            Uses.of(terms, tagged, facts, general.of_words, negating),
            measured.sums.documents,
        )
        senses = senses_of(terms, used, measured, facts, people, spool.labels is not None)
        kinds = term_kinds(
            terms, facts, senses.is_opinion, senses.is_name, used.share(used.targets)
        )
        may_be_polar = is_scored = np.ones(len(kinds), bool)
        if has_senses:
            measured = replace(measured, estimate=senses.estimate)
            may_be_polar, is_scored = senses.says_so, ~senses.is_person
        bounded = ranking.Bounded.of(
            measured, terms, curation.pins, settings, may_be_polar, is_scored
        )
        families, removed = term_families(terms, families, documents), curation.removed(words)
        may_name = [word not in removed and len(word.encode()) > 1 for word in words]
        specificity = ranking.specificity(measured, bounded, terms, facts, kinds, trust)
        uses = unscored_uses(terms, spool, resources) + np.stack(
            [documents, measured.sums.occurrences]
        )
        described = ranking.Described(
            uses[0], uses[1], specificity, measurer.associations(measured.sums), kinds, families
        )

        shown = {}
        if model.tokenizer.unified:
            usual = usual_spellings(spool, common, word_sums.occurrences.tolist())
            shown = shown_terms([*terms.names, *curation.overrides], usual)
        ranked = ranking.ranked(
            terms.names, measured, bounded, described, curation, settings, shown
        )
        record = self._record(spool, resources, curation, shown, trust)
        record["negators"], record["corpus"]["is_sentiment"] = negators, is_sentiment
        if model.tokenizer.unified:
            record["words"] = misread_terms(terms.names, shown, model.tokenizer)
        index = TermIndex(Dictionary(ranked.entries(), record), None, None)
        reader = model if spool.survey.foreign else spool.survey.models[0]
        record["neutrality"] = asdict(calibrated(index, sample, reader, trust))
        aimed = used.share(used.targets)
        return Vocabulary(
            terms, facts, described, documents, aimed, may_name, sampled, ranked, record
        )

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
