"""A folder with which any service scores raw text: a graph, a tokenizer.json and a page."""

import json
import lzma
import random
from collections.abc import Iterator, Sequence
from importlib.metadata import distribution
from itertools import chain, islice
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from lexicon._base.errors import LexiconError, naming_file, needs_extra
from lexicon._base.progress import current_progress
from lexicon._corpus.documents import Documents
from lexicon._corpus.reading import read_chunks
from lexicon._dictionary.replacing import check_outputs
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.runtime import start_session
from lexicon._model.file import ModelFile
from lexicon._model.scoped import FIRST_WORD
from lexicon._native import WordTable
from lexicon._output.files import atomic_write, written_together
from lexicon.export._bare_graph import bare_graph
from lexicon.export._tokenizer_json import check_expressible, tokenizer_json

_PAGE = "README.md"
_TITLE = "# A lexicon model, for any service"
_DRAWN, _MOST_CHECKED, _MISSPELT = 2000, 20_000, 5000
_FORMS = ("{}",) * 30 + ("{},", "{}.", "{}!", "({})", "#{}", "@{}", "{} :)", "{} 2.50", "{}x")


def _slips(word: str) -> Iterator[str]:
    """A letter is left out, doubled, or swapped with the next."""
    for i in range(1, len(word)):
        start, letter, rest = word[:i], word[i], word[i + 1 :]
        yield from (start + rest, start + letter * 2 + rest, start + rest[:1] + letter + rest[1:])


def _more_words(model: ModelFile) -> list[str]:
    """Where we make an unknown word's vector from its letters, the likeliest get theirs now."""
    if not model.vectors.subwords:
        return []
    rare = lzma.decompress(Path(__file__).with_name("rare_words.xz").read_bytes()).decode().split()
    common = (w for w in model.card.vocabulary[:_MISSPELT] if w.isalpha() and len(w) > 4)
    return sorted({*rare, *chain.from_iterable(map(_slips, common))} - {*model.card.vocabulary})


def _drawn_texts(model: ModelFile) -> Iterator[str]:
    """From the model's own words, with some punctuation, tags and misspellings."""
    rng, words = random.Random(0), model.card.vocabulary[FIRST_WORD * model.is_scoped or 1 :]
    weights = np.cumsum(np.array(model.card.frequencies[-len(words) :]) + 0.01).tolist()
    for _ in range(_DRAWN):
        drawn = rng.choices(words, cum_weights=weights, k=rng.randint(4, 40))
        yield " ".join(rng.choice(_FORMS).format(word) for word in drawn).capitalize()


def loaded_tokenizer(described: str) -> Any:
    with needs_extra("bundle", "checking a bundle"):
        from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_str(described)
    # From version 1 only a compiled one encodes, and transformers still requires an earlier one.
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


def _agreement(model: ModelFile, graph: bytes, tokenizer: Any, texts: Sequence[str]) -> float:
    """On the label, of the texts that have words."""
    batch = model.card.tokenizer.encode(texts, model.vocabulary)
    ours, session = (
        LoadedModel(model, "native", "cpu").judge(batch).logits,
        start_session(graph, "the bundle", "cpu"),
    )
    same = []
    for row in np.flatnonzero(batch.lengths).tolist():
        ids = tokenizer.encode(texts[row]).ids
        inputs = {
            "ids": np.array([ids or [0]], np.int64),
            "lengths": np.array([len(ids)], np.int64),
        }
        negative, positive = session.run(["logits"], inputs)[0][0]
        same.append((positive > negative) == (ours[row] > 0))
    if not same:
        raise LexiconError("there are no words to check the bundle on; give other documents")
    return float(np.mean(same))


def _check_folder(folder: Path, names: Sequence[str], force: bool) -> None:
    page, taken = folder / _PAGE, [name for name in names if (folder / name).exists()]
    if (
        taken
        and not force
        and not (page.is_file() and page.read_bytes().startswith(_TITLE.encode()))
    ):
        raise LexiconError(
            f"{folder} has a {taken[0]} that is no bundle's; name another folder, or pass "
            "`force=True` to replace it"
        )


def write_bundle(model: ModelFile, folder: Path, checked: Documents | None, force: bool) -> float:
    check_expressible(model)
    more, subwords = _more_words(model), model.vectors.subwords
    described = json.dumps(tokenizer_json(model, more), ensure_ascii=False)
    graph = bare_graph(bytes(model.content), subwords.of(WordTable(more)) if subwords else None)
    tokenizer = loaded_tokenizer(described)
    progress, names = current_progress(), ["model.onnx", "tokenizer.json", _PAGE, "NOTICE"]
    _check_folder(folder, names, force)
    if checked:
        chunks = read_chunks(checked, [], progress)
        texts = [*islice(chain.from_iterable(chunk.texts for chunk in chunks), _MOST_CHECKED)]
    else:
        texts = [*_drawn_texts(model)]
    share = _agreement(model, graph, tokenizer, texts)
    agreement = f"{share:.1%} of {len(texts):,} " + (
        "documents" if checked else "texts drawn from the model's words"
    )
    template = Template(Path(__file__).with_name("bundle.md").read_text("utf-8"))
    page = template.substitute(title=_TITLE, agreement=agreement, sha256=model.sha256[:12])
    with naming_file("write", folder):
        folder.mkdir(parents=True, exist_ok=True)
    check_outputs(
        [folder / name for name in names],
        [*filter(None, [model.path]), *(checked.paths if checked else ())],
        force,
    )
    notice = distribution("lexicon-toolkit").read_text("licenses/NOTICE") or ""
    contents = graph, *(text.encode() for text in (described, page, notice))
    with written_together():
        for name, content in zip(names, contents, strict=True):
            with atomic_write(folder / name) as file:
                file.write(content)
    progress.note(f"Wrote {folder}; it gives lexicon's label on {agreement}.")
    return share
