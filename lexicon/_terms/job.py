"""From a spool to its terms: count, estimate, describe."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from lexicon._base.arrays import Ids
from lexicon._base.build_settings import BuildSettings
from lexicon._base.errors import LexiconError
from lexicon._corpus.documents import Files, has_labels
from lexicon._corpus.values.labels import LabelOptions
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.matching import TermIndex
from lexicon._running.runner import meanwhile
from lexicon._spool.sample import Sample, sample_of
from lexicon._spool.spool import Reading, Resources, Spool
from lexicon._terms import ranking
from lexicon._terms.corpus_words import CorpusWords
from lexicon._terms.counting.passes import Passes, term_list
from lexicon._terms.counting.recounting import unscored_uses, words_of_many_copies
from lexicon._terms.counting.terms import Phrases, Terms, with_pinned_words
from lexicon._terms.curation import Curation
from lexicon._terms.describing import measuring
from lexicon._terms.describing.measuring import Measured, Measuring
from lexicon._terms.describing.shapes import phrase_edges
from lexicon._terms.estimating.calibrating import calibrated, reads_sentiment, trust_in_model
from lexicon._terms.estimating.joint import refitted
from lexicon._terms.families import term_families
from lexicon._terms.kinds import term_kinds
from lexicon._terms.opinions.excerpts import TAGGED_WHOLE, TaggedExcerpts, tagged_excerpts
from lexicon._terms.opinions.senses import senses_of, tagging_needs
from lexicon._terms.opinions.stock import stock_opinions
from lexicon._terms.opinions.uses import Uses
from lexicon._terms.record import record_of
from lexicon._terms.spellings import misread_terms, shown_terms, usual_spellings

_FEWEST_OF_AN_OPINION = 2


class TooFewDocumentsError(LexiconError):
    pass


class Begun(NamedTuple):
    """A build whose words are counted, and whose excerpts are tagged."""

    passes: Passes
    sample: Sample
    curation: Curation
    known: CorpusWords
    measurer: Measuring
    tagged: TaggedExcerpts
    is_sentiment: bool
    keeps_rare: bool  # Opinion words below `min_docs`.


class Vocabulary(NamedTuple):
    """A corpus's terms, with all that is known of them but their themes."""

    terms: Terms
    described: ranking.Described
    may_name: list[bool]  # Whether each word may stand in a theme's name.
    tagged: TaggedExcerpts
    ranked: ranking.Ranked
    record: dict[str, Any]
    known: CorpusWords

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
        return self.finish(self.begin(spool, resources), spool, resources)

    def begin(self, spool: Spool, resources: Resources) -> Begun:
        """The passes that count terms stand here, and in the methods below, in order."""
        model, runner, _, memory, progress = resources
        settings, passes = self.settings, Passes(spool, model.file, runner, memory, progress)
        sample = sample_of(spool, model.file.vocabulary)
        if (trust := trust_in_model(sample)) < 1:
            progress.note(
                f"The labels are not plain praise and complaint: sentiment counts {trust:.0%}."
            )
        # Stars are praise and complaint, however badly the model predicts them.
        is_rated = bool(spool.labels and spool.labels.scale)
        is_sentiment = (trust >= 0.5 or is_rated) and reads_sentiment(model, sample)
        has_senses = is_sentiment and settings.method == "combined"

        length_sums = passes.length_sums()
        tokens = int(length_sums.occurrences.sum())
        keeps_rare = settings.keeps_rare_opinions and has_senses and tokens <= TAGGED_WHOLE
        common, word_sums = passes.word_sums(
            _FEWEST_OF_AN_OPINION if keeps_rare else settings.min_docs
        )
        if not common or word_sums.documents[0] < settings.min_docs:
            raise _too_few(spool, settings.min_docs)
        curation = self.curation.respelled(model.tokenizer, common, progress)
        surging = words_of_many_copies(spool, model.file.card.vocabulary, settings.min_docs)
        words = with_pinned_words(common, [*curation.pins, *surging])
        known = CorpusWords.of(words, word_sums.occurrences, tokens, sample, spool, resources)
        measurer = Measuring(settings, known.general, length_sums, word_sums, trust)

        alone = known.general.of_words[: len(common)]
        needs = tagging_needs(measurer.of_words(), alone, word_sums.documents, known.facts)
        tagged = tagged_excerpts(common, needs, known.sample, tokens, spool, resources)
        return Begun(passes, sample, curation, known, measurer, tagged, is_sentiment, keeps_rare)

    def finish(self, begun: Begun, spool: Spool, resources: Resources) -> Vocabulary:
        passes, sample, curation, known, measurer, tagged, is_sentiment, keeps_rare = begun
        model, settings, trust, words = resources.model, self.settings, measurer.trust, known.words
        facts, alone, word_sums = known.facts, known.general.of_words, measurer.word_sums
        has_senses = is_sentiment and settings.method == "combined"
        # What Python does alone goes on beside the passes, which leave it free.
        threads, common = resources.runner.threads, words[: len(word_sums)]
        joining = meanwhile(known.families, threads)
        phrases, stock = self._phrases(passes, measurer, known, tagged if has_senses else None)
        terms, families = Terms.of(words, phrases.places + stock, curation.pins), joining()

        def describe() -> tuple[Uses, dict[str, str], dict[str, Any]]:
            shown = {}
            if model.tokenizer.unified:
                usual = usual_spellings(spool, common, word_sums.occurrences.tolist())
                shown = shown_terms([*terms.names, *curation.overrides], usual)
            record = record_of(self.reading, settings, spool, resources, curation, shown, trust)
            record["negators"], record["corpus"]["is_sentiment"] = known.negators, is_sentiment
            if model.tokenizer.unified:
                record["words"] = misread_terms(terms.names, shown, model.tokenizer)
            return Uses.of(terms, tagged, facts, alone, known.negating), shown, record

        describing = meanwhile(describe, threads)
        measured = self._measured(passes, measurer, terms, phrases, families, spool)
        (used, shown, record), documents = describing(), measured.sums.documents
        senses = senses_of(terms, used, measured, facts, known.people, spool.labels is not None)
        aimed = used.share(used.targets)
        kinds = term_kinds(terms, facts, senses.is_opinion, senses.is_name, aimed)
        may_be_polar = is_scored = np.ones(len(kinds), bool)
        if has_senses:
            measured = replace(measured, estimate=senses.estimate)
            may_be_polar, is_scored = senses.says_so, ~senses.is_person
        bounded = ranking.Bounded.of(
            measured, terms, curation.pins, settings, may_be_polar, is_scored
        )
        uses = unscored_uses(terms, spool, resources) + np.stack(
            [documents, measured.sums.occurrences]
        )
        described = ranking.Described(
            documents=uses[0],
            occurrences=uses[1],
            specificity=ranking.specificity(measured, bounded, terms, facts, kinds, trust),
            association=measurer.associations(measured.sums),
            kinds=kinds,
            families=term_families(terms, families, documents),
        )

        is_left_out = keeps_rare & (uses[0] < settings.min_docs) & ~bounded.is_polar
        ranked = ranking.ranked(
            terms.names, measured, bounded, described, curation, settings, shown, is_left_out
        )
        # Only the terms of the sample's words can match it; the polar ones give the usual strength.
        is_sampled = np.bincount(known.sample.ids + 1, minlength=len(terms.words) + 1)[1:] > 0
        may_match = np.logical_and.reduceat(is_sampled[terms.places], terms.offsets[:-1])
        index = TermIndex(
            Dictionary(ranked.where(may_match | bounded.is_polar).entries(), record), None, None
        )
        reader = model if spool.survey.foreign else spool.survey.models[0]
        record["neutrality"] = asdict(calibrated(index, sample, reader, trust))
        removed = curation.removed(words)
        may_name = [word not in removed and len(word.encode()) > 1 for word in words]
        return Vocabulary(terms, described, may_name, tagged, ranked, record, known)

    def _phrases(
        self, passes: Passes, measurer: Measuring, known: CorpusWords, tagged: TaggedExcerpts | None
    ) -> tuple[Phrases, list[list[int]]]:
        """Those that counting finds; and, where opinions decide, those that the tagger does."""
        settings, common = self.settings, known.words[: len(measurer.word_sums)]
        if settings.phrase_words == 1 or settings.method == "top-k":
            return Phrases.none(measurer.word_sums), []
        facts, negating = known.facts, known.negating
        edges = phrase_edges(facts, negating, known.general, known.sample)[: len(common)]
        sketch = passes.phrase_sketch(common, settings.phrase_words, edges, settings.min_docs)
        candidates, sums = passes.phrase_sums(sketch)
        # Or "she said" and "he said" could score differently.
        is_barred = np.append(known.people.is_other & bool(tagged), False)
        is_open = ~is_barred[candidates].any(axis=1)
        phrases = measurer.informative_phrases(candidates[is_open], sums[is_open], facts, negating)
        if not tagged:
            return phrases, []
        return phrases, stock_opinions(tagged, facts, negating, settings, known.general, is_barred)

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


def _too_few(spool: Spool, min_docs: int) -> LexiconError:
    cure = ", pass `keep_duplicates=True`" * bool(spool.set_aside)
    return TooFewDocumentsError(
        f"no term stands in {min_docs} of the {spool.survey.rows.read:,} documents; lower "
        f"`min_docs`{cure}, or give more (a text file holds one on each line)"
    )
