"""The report: what goes into it, within the size that can be mailed."""

import base64
import gzip
import json
from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest
from typing import Any

import numpy as np

from lexicon._corpus.documents import Documents
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.entry import Entry
from lexicon._dictionary.matching import TermIndex
from lexicon._engines.loaded import LoadedModel
from lexicon._progress import Progress
from lexicon._report.page import Contents, report_page
from lexicon._report.passages import Passage, Slot, sample_passages
from lexicon._running.runner import Threads

MOST_BYTES = 4_800_000
_TERMS_LISTED, _TERMS_WITH_PASSAGES = 120_000, 6000
_STRONGEST_SHADE = 9


def _by_interest(dictionary: Dictionary) -> list[Entry]:
    """The top of each list in turn, so that a cut anywhere leaves the terms that readers open."""
    size = len(dictionary)
    commonest = sorted(dictionary.values(), key=lambda entry: -(entry.documents or 0))
    lists = (
        dictionary.most_positive(size),
        dictionary.most_negative(size),
        dictionary.most_specific(size),
    )
    mixed = filter(None, chain.from_iterable(zip_longest(*lists, commonest)))
    return list({entry.term: entry for entry in mixed}.values())


def _packed(
    listed: Sequence[Entry],
    explained: int,
    passages: Mapping[Slot, list[Passage]],
    overrides: object,
) -> str:
    scores = np.concatenate(
        [[0], *(passage.scores for kept in passages.values() for passage in kept)]
    )
    full = float(np.quantile(np.abs(scores), 0.98)) or 1

    def shown(passage: Passage) -> list[Any]:
        shades = np.rint(np.clip(passage.scores / full, -1, 1) * _STRONGEST_SHADE).astype(int)
        return [
            passage.place,
            "\t".join(passage.pieces),
            shades.tolist(),
            passage.term.start,
            passage.term.stop,
        ]

    def row(e: Entry) -> list[Any]:
        numbers = (x and round(x, 2) for x in (e.score, e.ci_low, e.ci_high, e.specificity))
        return [e.term, e.polarity, e.documents, e.occurrences, *numbers]

    data = {
        "terms": list(map(row, sorted(listed, key=lambda entry: entry.rank))),
        "passages": [
            [
                entry.term,
                *(list(map(shown, passages.get((entry.term, side), []))) for side in (True, False)),
            ]
            for entry in listed[:explained]
        ],
        "overrides": overrides,
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(errors="replace"), 6, mtime=0)).decode()


def make_report(
    dictionary: Dictionary,
    documents: Documents,
    model: LoadedModel,
    threads: int | None,
    progress: Progress,
) -> tuple[str, dict[Slot, list[Passage]]]:
    """The page, and all the passages that were drawn for it."""
    entries = _by_interest(dictionary)[:_TERMS_LISTED]
    listed, explained = len(entries), min(len(entries), _TERMS_WITH_PASSAGES)
    index, wanted = (
        TermIndex(dictionary, model.tokenizer, progress),
        {e.term for e in entries[:explained]},
    )
    passages, survey = sample_passages(index, wanted, documents, model, Threads(threads), progress)
    built_with, used = dictionary.record.get("model", {}), [part.file for part in survey.models]
    if built_with.get("sha256", used[0].sha256) not in [file.sha256 for file in used]:
        progress.warn(
            f"the dictionary was built with {built_with.get('name')}, but {used[0].name} "
            "highlights the passages; pass the same `model` or `language`"
        )
    overrides = dictionary.record.get("settings", {}).get("overrides")
    while True:
        data = _packed(entries[:listed], explained, passages, overrides)
        names = [path.name for path in documents.paths] or [documents.name]
        content = report_page(Contents(dictionary, listed, explained, names, survey, data))
        if len(content.encode()) <= MOST_BYTES or not listed:
            return content, passages
        listed, explained = listed * 9 // 10 if explained < 3000 else listed, explained * 3 // 4
