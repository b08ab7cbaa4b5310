"""Building a dictionary: spool the corpus, count, estimate, rank."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from lexicon._build.calibrating import calibrated, sample_of
from lexicon._build.curation import Curation
from lexicon._build.general import GeneralKnowledge
from lexicon._build.joint import refitted
from lexicon._build.measuring import Measuring
from lexicon._build.passes import Passes, term_list
from lexicon._build.ranking import ranked_entries
from lexicon._build.settings import BuildSettings
from lexicon._build.spellings import misread_terms, shown_terms, usual_spellings
from lexicon._build.spool import Spool, fill_spool
from lexicon._build.terms import Phrases, Terms, with_pinned_words
from lexicon._corpus.documents import Documents, Files, has_labels, label_name
from lexicon._corpus.labels import LabelOptions
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.matching import TermIndex
from lexicon._engines.loaded import LoadedModel
from lexicon._errors import LexiconError
from lexicon._progress import Progress
from lexicon._running.runner import Runner
from lexicon._running.workspace import Workspace
from lexicon._scoring.negators import negators_of

_FILES_RECORDED = 100


@dataclass(frozen=True)
class Build:
    documents: Documents
    model: LoadedModel
    settings: BuildSettings
    curation: Curation
    labels: LabelOptions
    memory: int

    def __post_init__(self) -> None:
        if not has_labels(self.documents) and self.labels != LabelOptions():
            keyword = "label_column" if isinstance(self.documents, Files) else "labels"
            raise LexiconError(f"build reads only the labels that you point to; add `{keyword}`")
        if has_labels(self.documents) and self.settings.method in ("cam", "top-k"):
            raise LexiconError(
                f"`method={self.settings.method!r}` uses no labels; leave them out, or change it"
            )

    @property
    def inputs(self) -> list[Path]:
        return [*self.documents.paths, *self.model.paths, *self.curation.paths]

    def run(self, runner: Runner, workspace: Workspace, progress: Progress) -> Dictionary:
        """Every reading of the corpus and of its spool stands here, in order."""
        model, settings, is_unified = self.model, self.settings, self.model.tokenizer.unified
        spool = fill_spool(self.documents, self.labels, model, runner, workspace, progress)
        passes = Passes(spool, model.file, runner, self.memory, progress)

        length_sums = passes.length_sums()
        common, word_sums = passes.word_sums(settings.min_docs)
        if not common:
            raise LexiconError(
                f"no term stands in {settings.min_docs} of the {spool.survey.rows.read:,} "
                "documents; lower `min_docs`, or give more (a text file holds one on each line)"
            )
        curation = self.curation.respelled(model.tokenizer, set(common).__contains__, progress)
        words = with_pinned_words(common, curation.pins)
        general = GeneralKnowledge(spool.survey.models[0], words, runner.threads)
        measuring = Measuring(settings, general, length_sums, word_sums)

        phrases = Phrases([], word_sums[:0], np.zeros(0, np.int32))
        if settings.phrase_words > 1 and settings.method != "top-k":
            sketch = passes.phrase_sketch(common, settings.phrase_words, settings.min_docs)
            phrases = measuring.telling_phrases(*passes.phrase_sums(sketch))
        terms = Terms.of(words, phrases.places, curation.pins)

        fits_labels = settings.method == "combined" and spool.labels is not None
        listed = term_list(words, terms.places, terms.offsets)
        term_sums, matches = passes.term_sums(listed, keep=fits_labels)
        top_counts = passes.top_word_counts(words) if settings.method == "top-k" else None
        measured = measuring.measured(terms, phrases, term_sums, top_counts)
        if fits_labels:
            scores = measured.estimate.score
            scores = refitted(scores, matches.moments(scores), matches.residuals)
            measured = replace(measured, estimate=measured.estimate._replace(score=scores))

        usual = usual_spellings(spool, common, word_sums.occurrences.tolist())
        shown = shown_terms([*terms.names, *curation.overrides], usual) if is_unified else {}
        entries = ranked_entries(measured, curation, settings, shown)
        dictionary = Dictionary(entries, self._record(spool, curation, shown))
        record = dictionary.record
        record["negators"] = negators_of(spool.survey.models, common)
        if is_unified:
            record["words"] = misread_terms(terms.names, shown, model.tokenizer)
        index = TermIndex(dictionary, None, None)
        reader = model if spool.survey.foreign else spool.survey.models[0]
        record["neutrality"] = asdict(calibrated(index, sample_of(spool, model), reader))
        dictionary._inputs = self.inputs
        return dictionary

    def _record(self, spool: Spool, curation: Curation, shown: dict[str, str]) -> dict[str, Any]:
        survey, paths = spool.survey, self.documents.paths
        models = [{"name": m.file.file_name, "sha256": m.file.sha256} for m in survey.models]
        overrides = {shown.get(term, term): score for term, score in curation.overrides.items()}
        return {
            "model": models[0] | {"engine": self.model.engine.description, "others": models[1:]},
            "tokenizer": asdict(self.model.tokenizer),
            "corpus": {
                "files": [path.name for path in paths[:_FILES_RECORDED]],
                "file_count": len(paths),
                "documents": survey.rows.read,
                "skipped_rows": survey.rows.skipped,
                "words": survey.tokens,
                "known_words": survey.known_tokens,
                "label_column": label_name(self.documents),
                "labels": spool.labels.report() if spool.labels else None,
                "languages": survey.languages.shares,
            },
            "settings": asdict(self.settings)
            | {"stop_words": curation.stop_words, "overrides": overrides},
        }
