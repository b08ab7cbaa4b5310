"""Make the two opinion taggers: python tools/make_tagger.py DATA_FOLDER CACHE_FOLDER

docs/model-card.md describes the data and the recipe. Make the packaged models first.
"""

import argparse
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import torch
from tagger import kinds, labelling
from tagger.channels import reordered
from tagger.graph import serialised, tensors_of
from tagger.lessons import Syllabus
from tagger.student import Plan, Student, trained
from tagger.supervision import passages
from tagger.teacher import ENCODER, Teacher, kept_teacher

from lexicon._model.file import DEFAULT_MODEL, MULTILINGUAL_MODEL, ModelFile
from lexicon._model.tagger import TaggerFile, Thresholds, own_rows, tagger_path
from lexicon._model.tokenizer import ids_of

# Chosen by benchmarks/opinions.py --only choosing, on texts that neither network has trained on.
THRESHOLDS = {
    DEFAULT_MODEL: Thresholds(opinion=0.2, target=0.3, link=0.38, second_link=0.8),
    MULTILINGUAL_MODEL: Thresholds(opinion=0.2, target=0.4, link=0.28, second_link=0.8),
}
# By `Style`. DMASTE's opinions are long and often have no target, and MEMD's are short.
STYLE_SHARES = {DEFAULT_MODEL: (0.6, 0.4, 0, 0), MULTILINGUAL_MODEL: (0.4, 0.3, 0.3, 0)}
PLANS = {
    DEFAULT_MODEL: Plan(epochs=20, dropout=0.12, adjective_texts=30_000),
    MULTILINGUAL_MODEL: Plan(epochs=14),
}
USUAL_TEXTS = {  # By which the channels are ordered.
    DEFAULT_MODEL: "reviews",
    MULTILINGUAL_MODEL: "opinions/train-targets/mabsa-phone-de",
}
FINISHING_EPOCHS, FINISHING_RATE = 4, 0.0015


def tagger_for(path: Path, teacher: Teacher, data: Path, cache: Path) -> bytes:
    model, plan = ModelFile.load(path), PLANS[path]
    syllabus = Syllabus(model, data, plan)
    for name in labelling.ENGLISH_SOURCES:
        syllabus.english += syllabus.of_teacher(teacher, cache, data, name)
    if path == MULTILINGUAL_MODEL:
        syllabus.learn_translations()
        french = [each for text in kinds.coded(data, "fr") for each in passages(text)]
        syllabus.foreign += syllabus.of_marks(2 * french)
        for name in labelling.FOREIGN_SOURCES:
            syllabus.foreign += syllabus.of_teacher(teacher, cache, data, name)
    torch.manual_seed(0)
    own = syllabus.own_words(plan.own_words)
    rows = own_rows(own, ids_of([*syllabus.numbers], model.vocabulary)[0])
    student = trained(Student(syllabus.features(), rows, plan), syllabus.epoch)
    student.plan = replace(plan, epochs=FINISHING_EPOCHS, learning_rate=FINISHING_RATE)
    student = trained(student, syllabus.finishing_epoch)
    tensors = {
        **tensors_of(student, STYLE_SHARES[path]),
        "constant.own_words": own.astype(np.int32),
    }
    card = {"model_sha256": model.sha256, "teacher": ENCODER, "recipe": asdict(plan)}
    dilations, thresholds = [*plan.dilations], THRESHOLDS[path]
    unordered = TaggerFile.parse(serialised(tensors, dilations, thresholds, **card), path.name)
    usual = [text.text for text in labelling.source(data, USUAL_TEXTS[path])[:1000]]
    return serialised(reordered(unordered, model, usual), dilations, thresholds, **card)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("cache", type=Path, help="a folder that keeps the teacher and its labels")
    given = parser.parse_args()
    given.cache.mkdir(parents=True, exist_ok=True)
    for model_path in PLANS:
        content = tagger_for(
            model_path, kept_teacher(given.data, given.cache), given.data, given.cache
        )
        tagger_path(model_path).write_bytes(content)
        print(f"Wrote {tagger_path(model_path)}")
