from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from lexicon._base.arguments import optional_path, path_of
from lexicon._base.choices import Device, EngineName, PathLike
from lexicon._dictionary.replacing import check_outputs
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.packaged import PackagedModels, packaged
from lexicon._model.file import ModelFile
from lexicon._output.files import atomic_write
from lexicon._output.frames import frame_of_cells

if TYPE_CHECKING:
    from pandas import DataFrame


class Model:
    """A model, loaded once. Pass it as `model=` to any function, in place of a path.

    Without a path it is the English model, which hands documents in other languages to the
    multilingual one; `language`, such as "de", settles that for all. Threads may share one, and a
    pickle holds all of it.
    `engine` is "native" (C++) or "onnx"; "auto" is native, but for a DCNN where CUDA works.

    >>> model = lexicon.Model()
    >>> lexicon.score(["A sturdy pan"], model=model)[0].label
    'positive'
    """

    def __init__(
        self,
        path: PathLike | None = None,
        *,
        engine: EngineName = "auto",
        device: Device = "auto",
        language: str | None = None,
    ) -> None:
        if file := optional_path("model", path):
            self._loaded = LoadedModel(ModelFile.load(file), engine, device)
        else:
            self._loaded = packaged(language, engine, device)

    @classmethod
    def _of(cls, file: ModelFile) -> Self:
        model = cls.__new__(cls)
        model._loaded = LoadedModel(file)
        return model

    def __repr__(self) -> str:
        file = self._loaded.file
        words = len(file.vocabulary) - 1
        return f"<Model {file.file_name}: {file.card.architecture}, {words:,} words>"

    def __deepcopy__(self, _: object) -> Self:
        """Nothing changes a model, and scikit-learn copies its parameters for every fit."""
        return self

    def info(self) -> dict[str, Any]:
        """Its architecture, size, tokenizer, calibration, and how it was trained."""
        with self._loaded.file.checking():
            return self._loaded.file.description()

    def to_frame(self) -> DataFrame:
        """A pandas frame of the words that it knows, with their uses in its training text."""
        card = self._loaded.file.card
        rows = zip(card.vocabulary[1:], card.frequencies[1:], strict=True)
        return frame_of_cells(rows, ("word", "occurrences"))

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write it as one ONNX file. `force` also replaces a table that somebody has edited."""
        path = path_of("path", path)
        check_outputs([path], [], force)
        with atomic_write(path) as file:
            file.write(self._loaded.file.content)


ModelLike = Model | PathLike | None


def loaded(
    model: ModelLike,
    engine: EngineName = "auto",
    device: Device = "auto",
    language: str | None = None,
) -> LoadedModel:
    """For a `Model`, "auto" means the choice that it was made with. A file wins over `language`."""
    if not isinstance(model, Model):
        return Model(model, engine=engine, device=device, language=language)._loaded
    own = model._loaded
    if isinstance(own, PackagedModels) and language is not None:
        return packaged(language, engine, device)
    if engine in ("auto", own.choice[0]) and device in ("auto", own.choice[1]):
        return own
    return type(own)(own.file, engine, device, own.language)
