from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from lexicon._arguments import optional_path, path_of
from lexicon._choices import Device, EngineName, PathLike
from lexicon._display.frames import frame_of_cells
from lexicon._engines.loaded import LoadedModel
from lexicon._model.file import ModelFile
from lexicon._output import atomic_write, check_output

if TYPE_CHECKING:
    from pandas import DataFrame


class Model:
    """A model, loaded once. Pass it as `model=` to any function, in place of a path.

    Without a path it is the default model. Threads may share one, and a pickle holds all of it.
    `engine` is "native" (C++) or "onnx"; "auto" takes CUDA if that starts, and else native.

    >>> model = lexicon.Model()
    >>> lexicon.score(["A sturdy pan"], model=model)[0].label
    'positive'
    """

    def __init__(
        self, path: PathLike | None = None, *, engine: EngineName = "auto", device: Device = "auto"
    ) -> None:
        self._loaded = LoadedModel(ModelFile.load(optional_path("model", path)), engine, device)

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

    def save(self, path: PathLike) -> None:
        """Write it as one ONNX file."""
        path = path_of("path", path)
        check_output(path, [])
        with atomic_write(path) as file:
            file.write(self._loaded.file.content)


ModelLike = Model | PathLike | None


def loaded(model: ModelLike, engine: EngineName = "auto", device: Device = "auto") -> LoadedModel:
    """For a `Model`, "auto" means the choice that it was made with."""
    if not isinstance(model, Model):
        return Model(model, engine=engine, device=device)._loaded
    own_engine, own_device = model._loaded.choice
    if engine in ("auto", own_engine) and device in ("auto", own_device):
        return model._loaded
    return LoadedModel(model._loaded.file, engine, device)
