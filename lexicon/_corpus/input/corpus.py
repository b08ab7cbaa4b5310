from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import get_args

from lexicon._base.arguments import ArgumentError, check_choice, path_of
from lexicon._base.choices import Ask, EncodingErrors, Format, PathLike, Quoting
from lexicon._corpus.input.source import codec


@dataclass(frozen=True)
class Corpus:
    """Files, folders or globs of documents, and how to read them. "-" is standard input.

    Columns are found by their names and contents, and the format by the file's name, unless the
    keywords say otherwise. Several text columns, such as a title and a body, are joined. With
    `header=False` the columns are named "1", "2" and so on.

    `weight_column` holds a survey's weights. `speaker` says whose words count in a conversation, or
    "all". `question` maps a question to what it asks for: "likes", "dislikes", "wishes" or
    "anything".

    >>> corpus = lexicon.Corpus("examples/reviews.csv", label_column="stars")
    >>> lexicon.build(corpus)["leaks"].polarity
    'negative'
    """

    paths: PathLike | list[str] | list[Path] | tuple[PathLike, ...]
    _: KW_ONLY
    text_column: str | Sequence[str] | None = None
    id_column: str | None = None
    label_column: str | None = None
    format: Format | None = None
    encoding: str = "utf-8"
    encoding_errors: EncodingErrors = "strict"
    delimiter: str | None = None
    quoting: Quoting | None = None
    header: bool = True
    sheet: str | None = None
    skip_bad_rows: bool = False
    weight_column: str | None = None
    speaker: str | Sequence[str] | None = None
    question: Mapping[str, Ask] | None = None

    def __post_init__(self) -> None:
        check_choice("format", self.format, (None, *get_args(Format)))
        check_choice("quoting", self.quoting, (None, *get_args(Quoting)))
        check_choice("encoding_errors", self.encoding_errors, get_args(EncodingErrors))
        codec(self.encoding)
        if not isinstance(self.question, Mapping | None):
            raise ArgumentError("`question` must map questions to what they ask for")
        for ask in (self.question or {}).values():
            check_choice("question", ask, get_args(Ask))
        delimiter = self.delimiter
        if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
            raise ArgumentError(f"`delimiter` must be one character or 'tab', not {delimiter!r}")
        if not self._paths:
            raise ArgumentError("a corpus needs at least one path")

    @property
    def _text_columns(self) -> list[str]:
        names = self.text_column
        return [
            str(name)
            for name in (names if isinstance(names, list | tuple) else [names] * bool(names))
        ]

    @property
    def _speakers(self) -> list[str]:
        names = self.speaker
        return [*map(str, names if isinstance(names, list | tuple) else [names] * bool(names))]

    @property
    def _paths(self) -> list[Path]:
        paths = self.paths
        return [
            path_of("corpus", p) for p in (paths if isinstance(paths, list | tuple) else [paths])
        ]
