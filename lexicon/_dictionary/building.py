"""Building a dictionary: spool the corpus, count, estimate, rank."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from lexicon._corpus.documents import Documents, has_labels, label_name
from lexicon._corpus.labels import LabelOptions
from lexicon._dictionary.curation import Curation
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.measuring import Measuring
from lexicon._dictionary.ranking import ranked_entries
from lexicon._dictionary.settings import BuildSettings
from lexicon._errors import LexiconError
from lexicon._pipeline.counting import Counting
from lexicon._pipeline.runner import Runner
from lexicon._pipeline.scanner import Scanner
from lexicon._pipeline.spool import Spool, fill_spool
from lexicon._pipeline.workspace import Workspace
from lexicon._progress import Progress

DEFAULT_MEMORY = 1 << 29
_FILES_RECORDED = 100


@dataclass(frozen=True)
class Build:
    documents: Documents
    scanner: Scanner
    settings: BuildSettings
    curation: Curation
    labels: LabelOptions
    memory: int = DEFAULT_MEMORY

    def __post_init__(self) -> None:
        if not has_labels(self.documents) and self.labels != LabelOptions():
            raise LexiconError(
                "build reads labels only from a column that you name; add --label-column"
            )
        if has_labels(self.documents) and self.settings.method in ("cam", "top-k"):
            raise LexiconError(
                f"--method {self.settings.method} uses no labels; leave them out, or choose another"
            )

    @property
    def inputs(self) -> list[Path]:
        return [*self.documents.paths, self.scanner.path, *self.curation.paths]

    def run(self, runner: Runner, workspace: Workspace, progress: Progress) -> Dictionary:
        spool = fill_spool(self.documents, self.labels, self.scanner, runner, workspace, progress)
        counting = Counting(spool, self.scanner.model, runner, self.memory, progress)
        measuring = Measuring(counting, self.scanner, self.settings, runner.threads)
        if not measuring.words:
            raise LexiconError(
                f"no term stands in {self.settings.min_docs} of the {spool.survey.rows.read:,} "
                "documents; lower --min-docs, or give more (a text file holds one on each line)"
            )
        curation = self.curation.respelled(
            self.scanner.tokenizer, set(measuring.words).__contains__, progress
        )
        entries = ranked_entries(measuring.measure(curation.pins), curation, self.settings)
        dictionary = Dictionary(entries, self._record(spool, curation))
        dictionary._inputs = self.inputs
        return dictionary

    def _record(self, spool: Spool, curation: Curation) -> dict[str, Any]:
        model, survey, paths = self.scanner.model, spool.survey, self.documents.paths
        return {
            "model": {
                "name": self.scanner.path.name,
                "sha256": model.sha256,
                "engine": self.scanner.engine.description,
            },
            "tokenizer": asdict(model.card.tokenizer),
            "corpus": {
                "files": [path.name for path in paths[:_FILES_RECORDED]],
                "file_count": len(paths),
                "documents": survey.rows.read,
                "skipped_rows": survey.rows.skipped,
                "words": survey.words,
                "known_words": survey.known_words,
                "label_column": label_name(self.documents),
                "labels": spool.labels.report() if spool.labels else None,
            },
            "settings": asdict(self.settings)
            | {"stop_words": curation.stop_words, "overrides": curation.overrides},
        }
