"""How a dictionary was made, as its record tells it."""

from dataclasses import asdict
from typing import Any

from lexicon._base.build_settings import BuildSettings
from lexicon._base.release import release
from lexicon._corpus.documents import columns_read, label_name
from lexicon._spool.spool import Reading, Resources, Spool
from lexicon._terms.curation import Curation

METHOD_VERSION = 5  # It rises when a stage's settings or rules change what a corpus gives.
_FILES_RECORDED = 100


def record_of(
    reading: Reading,
    settings: BuildSettings,
    spool: Spool,
    resources: Resources,
    curation: Curation,
    shown: dict[str, str],
    trust: float,
) -> dict[str, Any]:
    survey, documents = spool.survey, reading.documents
    models = [{"name": m.file.file_name, "sha256": m.file.sha256} for m in survey.models]
    overrides = {shown.get(term, term): score for term, score in curation.overrides.items()}
    return {
        "model": models[0] | {"engine": resources.model.engine.description, "others": models[1:]},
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
        "settings": asdict(settings)
        | {"stop_words": curation.stop_words, "overrides": overrides}
        | {"overrides_file": curation.overrides_file}
        | {"keep_duplicates": reading.keep_duplicates},
        "release": release(),
        "method_version": METHOD_VERSION,
    }
