"""`score` and `evaluate` with categories."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexicon._base.arguments import check_count
from lexicon._base.progress import Progress, current_progress
from lexicon._corpus.documents import Documents
from lexicon._corpus.groups import Grouping
from lexicon._dictionary.category_lists import CategoryIndex
from lexicon._dictionary.replacing import check_outputs
from lexicon._evaluation.accuracy import accuracies, macro_f1
from lexicon._evaluation.results import Evaluation
from lexicon._grouping.categories.coded import coded_of
from lexicon._grouping.categories.coders import Scheme, sample_of_texts
from lexicon._grouping.categories.coding import CodedRows, Coding
from lexicon._grouping.categories.given import CodedLike
from lexicon._grouping.categories.results import CodedDocument, CodedDocuments
from lexicon._grouping.categories.sheet import Sheet
from lexicon._output.tables import format_of_output
from lexicon._running.cluster import open_runner
from lexicon._statements.clauses import Clauses

_TEXTS_AT_ONCE = 2000


@dataclass(frozen=True)
class SheetRequest:
    path: Path | None
    sample: int
    seed: int
    shows_personal_data: bool

    def coding(
        self,
        coder: Scheme | CategoryIndex,
        grouping: Grouping | None,
        documents: Documents,
        outputs: list[Path | None],
        force: bool,
        kept: Sequence[str] = (),
    ) -> Coding:
        """It first checks all outputs."""
        sheet = Sheet(check_count("sample", self.sample), check_count("seed", self.seed, 0))
        coding = Coding(coder, grouping, sheet, bool(self.path))
        check_outputs(
            [*outputs, self.path], documents.paths + coder.paths, force, [*coding.names, *kept]
        )
        for path in (*outputs, self.path):
            format_of_output(path)
        return coding

    def write(self, coding: Coding) -> None:
        if self.path:
            coding.sheet.write(self.path, self.shows_personal_data)


def coded_rows(
    coding: Coding,
    documents: Documents,
    kept: Sequence[str],
    scheduler: str | None,
    threads: int | None,
) -> Generator[CodedRows, None, None]:
    with open_runner(scheduler, threads, current_progress()) as runner:
        yield from coding.rows(documents, kept, runner, current_progress())


def coded_documents(coding: Coding, parts: Iterable[CodedRows]) -> CodedDocuments:
    found = CodedDocuments(
        CodedDocument(name, own, dict(zip(coding.names, values, strict=True)) if is_read else None)
        for rows in parts
        for name, own, values, is_read in zip(
            rows.ids, rows.categories, rows.values.tolist(), rows.is_read.tolist(), strict=True
        )
    )
    found.summary, found._names = coding.by_group, coding.names
    return found


def evaluation_of(scheme: Scheme, judged: CodedLike, encoding: str | None) -> Evaluation:
    """A text that the coder learned from is judged as it is when it is left out."""
    gold = coded_of(judged, scheme.frame, encoding)
    fitted = scheme.fitted(sample_of_texts([gold.texts]), Progress())
    parts = (gold.texts[i : i + _TEXTS_AT_ONCE] for i in range(0, len(gold.texts), _TEXTS_AT_ONCE))
    said = np.vstack([fitted.logits(Clauses.of(part, scheme.model)) >= 0 for part in parts])
    if scheme.coded and fitted.left_out is not None:
        learned = dict(zip(scheme.coded.texts, fitted.left_out, strict=True))
        said = np.array(
            [learned.get(text, own) for text, own in zip(gold.texts, said, strict=True)]
        )
        if count := sum(text in learned for text in gold.texts):
            current_progress().note(
                f"{count:,} texts are also in `coded`, and are cross-validated."
            )
    found = accuracies(scheme.frame.names, said, gold.codes)
    return Evaluation(documents=len(said), macro_f1=macro_f1(found), categories=found)
