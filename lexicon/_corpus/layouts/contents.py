"""What a table's columns hold, and so which of them is the text."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

from lexicon._base.errors import LexiconError
from lexicon._corpus.formats.table import Table, is_second_header
from lexicon._corpus.input.columns import Column, is_question, is_title, label_column, text_column
from lexicon._corpus.input.no_answer import is_no_answer
from lexicon._corpus.values.dates import readings_of
from lexicon._corpus.values.labels import is_label

# A number, a date, an id, an address, or JSON.
_CODE = re.compile(
    r"[\d\s.,:/%+\-−$€£#]+(?:[ap]m)?|[!-~]*[\d@_][!-~]*|https?:\S+|[\[{][\[{\"'\]}].*"
    r"|\w{3},? \w{3} \d\d? \d\d:.*|\d\d? \w+,? \d{4}[\d :,apm]*|\w+ \d\d?,? \d{4}[\d :,apm]*",
    re.DOTALL | re.IGNORECASE,
)
_MAY_BE_A_DATE = re.compile(r"(?=.*\d{4}).{,50}")
_NUMBER = re.compile(r"[+-]?\d[\d.,:/ -]*")
_YES_OR_NO = frozenset(
    [
        "yes",
        "no",
        "y",
        "n",
        "true",
        "false",
        "maybe",
        "ja",
        "nein",
        "oui",
        "non",
        "sí",
        "si",
        "sim",
        "não",
    ]
)
_MOSTLY, _FEWEST_TO_JUDGE = 0.8, 3
_IDENTIFYING_COLUMNS, _LONGEST_IDENTIFIER = 6, 200
_WORDS_OF_PROSE, _FAR_LONGER = 3, 4
_DISTINCT_IN_A_CATALOGUE, _DISTINCT_BESIDE_A_USUAL_NAME = 0.5, 0.2
_UNSPACED = re.compile("[\u0e00-\u109f\u3040-\u9fff]{2}")
_QUALTRICS_CODE, _OPEN_BOX = '{"ImportId":', "Open-Ended Response"
_BOX = re.compile(r"(?:Open-Ended )?Response|\w{0,8} ?#?\d\W?|")
_COMMENTS = Column("text", None, ["comments: comment: comments comment other other(pleasespecify)"])


class Content(NamedTuple):
    filled: int
    is_code: bool  # Numbers, ids, dates, or yes and no.
    words: float  # In a filled cell, on average.
    distinct: float  # The share of the filled cells.

    @classmethod
    def of(cls, cells: Sequence[str]) -> Self:
        filled = [cell[:300].strip() for cell in cells if not is_no_answer(cell)]
        codes = sum(bool(_CODE.fullmatch(c)) or c.lower() in _YES_OR_NO for c in filled)
        if codes < _MOSTLY * len(filled) and all(map(_MAY_BE_A_DATE.fullmatch, filled)):
            codes = sum(bool(readings_of(cell)) for cell in filled)
        words = sum(
            len(c.split()) + (0 if c.isascii() else len(_UNSPACED.findall(c))) for c in filled
        )
        count = max(len(filled), 1)
        return cls(len(filled), codes >= _MOSTLY * count, words / count, len(set(filled)) / count)

    @property
    def is_prose(self) -> bool:
        return self.words >= _WORDS_OF_PROSE and not self.is_code

    @property
    def is_varied_prose(self) -> bool:
        return self.is_prose and self.distinct > _DISTINCT_IN_A_CATALOGUE


class Head(NamedTuple):
    """The first rows of a table."""

    names: Sequence[str]
    rows: list[Sequence[str]]
    extra_headers: list[int]  # The lines of a survey tool's further header rows.
    headers: list[Sequence[str]]  # The names, and those rows.

    @classmethod
    def of(cls, table: Table) -> Self:
        records = [(line, cells) for line, cells in table.head() if not isinstance(cells, str)]
        rows = [cells for _, cells in records]
        extra = _extra_headers(table.names, rows) if table.header_line else 0
        return cls(
            table.names,
            rows[extra:],
            [line for line, _ in records[:extra]],
            [table.names, *rows[:extra]],
        )

    def labels(self) -> list[str]:
        """Each column's question, or else its name. Only the boxes of one question share one."""
        names, seconds = self.headers[0], self.headers[1] if len(self.headers) > 1 else None
        seconds = (
            None if seconds and any(c.startswith(_QUALTRICS_CODE) for c in seconds) else seconds
        )
        is_boxed = is_second_header(seconds or (), names) or any(
            second and not name for name, second in zip(names, seconds or (), strict=False)
        )
        found, last = list[str](), ""
        for i, name in enumerate(" ".join(name.split()) for name in names):
            second = " ".join(seconds[i].split()) if seconds else ""
            if is_boxed:
                label = (name or last) + f" - {second}" * (not _BOX.fullmatch(second))
            else:
                label = (
                    second
                    if len(second) > len(name) and (" " in second or not name.isalpha())
                    else name
                )
            if not is_boxed and label and sum(other == names[i] for other in names) > 1:
                label = (
                    f"{last} - {label}"
                    if is_question(last) and _COMMENTS.matches([label])
                    else label
                )
                label += f" (column {i + 1})" * (label in found or label == name)
            found.append(label)
            last = name or last
        return found

    def is_declared_open(self, column: int) -> bool | None:
        """What the survey's tool says of it, if anything."""
        for header in self.headers[1:]:
            if header[column].startswith(_QUALTRICS_CODE):
                is_text = re.search(r'"QID[^"]*(?:_TEXT"|_\d+")', header[column])
                return ("_TEXT" in is_text[0] or None) if is_text else False
            if is_second_header(header, self.names):
                is_option = {row[column] for row in self.rows} <= {"", header[column]}
                if header[column] == "Response" or not header[column] or is_option:
                    return False
                return header[column] == _OPEN_BOX or None
        return None

    def place(self, column: Column, file: str) -> int:
        """A column may also be named by its question."""
        found = (
            [] if column.matches(self.names) or not column.name else column.matches(self.labels())
        )
        return found[0] if len(found) == 1 else column.index(self.names, file)

    def places(self, name: str, file: str) -> list[int]:
        """Of the text column with this name or label. A question may have several boxes."""
        column, labels = text_column(name), self.labels()
        if len(named := column.matches(self.names)) == 1 and labels.count(labels[named[0]]) == 1:
            is_only_a_heading = self.is_declared_open(named[0]) is False and len(self.headers) == 2
            under = [
                i for i, label in enumerate(labels) if label.startswith(f"{labels[named[0]]} - ")
            ]
            return (under * is_only_a_heading) or named
        found = (
            [i for i, label in enumerate(labels) if label == labels[named[0]]]
            if len(named) == 1
            else column.matches(labels)
        )
        if (
            not found
            and len(
                several := named
                or [i for i, label in enumerate(labels) if label.endswith(f" - {name}")]
            )
            > 1
        ):
            raise asking_which(self, several, file)
        return found or several or [column.index(self.names, file)]

    def contents(self) -> list[Content]:
        return [Content.of([row[i] for row in self.rows]) for i in range(len(self.names))]

    def is_headed(self, text: int) -> bool:
        """Whether the names are names, and no first row of data."""
        columns = ([row[i] for row in self.rows] for i in range(len(self.names)))
        if any(_NUMBER.fullmatch(name) for name in self.names):
            return self.names == [str(i) for i in range(1, len(self.names) + 1)]
        if any(name and name in cells for name, cells in zip(self.names, columns, strict=True)):
            return False
        pairs = zip(self.names, self.contents(), strict=True)
        name = self.names[text].strip()
        return (
            any(content.is_code and name and not _CODE.fullmatch(name) for name, content in pairs)
            or name.endswith(("?", ":"))
            or (len(name.split()) == 1 and len(name) < 30 and not name.endswith((".", "!")))
        )


def has_prose(table: Table) -> bool:
    return any(content.is_prose for content in Head.of(table).contents())


def _extra_headers(names: Sequence[str], rows: Sequence[Sequence[str]]) -> int:
    """Qualtrics and SurveyMonkey put each question, or its code, under the columns' names."""
    for count, row in enumerate(rows[:2], 1):
        if any(cell.startswith(_QUALTRICS_CODE) for cell in row) or is_second_header(row, names):
            return count
    if len(rows) <= _FEWEST_TO_JUDGE:
        return 0
    # Question codes above their wordings; or a question whose boxes, under blank names, are
    # numbered.
    codes = [
        cell for name, cell in zip(names, rows[0], strict=True) if re.fullmatch(r"Q\d\w*", name)
    ]
    boxes = [cell for name, cell in zip(names, rows[0], strict=True) if not name and cell]
    if (len(codes) > 1 and all(map(is_question, codes)) and any("?" in cell for cell in codes)) or (
        boxes and all(map(_BOX.fullmatch, rows[0])) and any(map(is_question, names))
    ):
        return 1
    above_numbers = [
        first
        for first, *rest in zip(*rows[:20], strict=True)
        if all(_NUMBER.fullmatch(cell) for cell in rest)
    ]
    are_words = (len(cell) > 4 and not _CODE.fullmatch(cell) for cell in above_numbers)
    return int(len(above_numbers) > 2 and all(are_words))


def asking_which(head: Head, columns: Sequence[int], file: str) -> LexiconError:
    listed = ", ".join(map(repr, [*dict.fromkeys(head.labels()[i][:200] for i in columns)][:12]))
    return LexiconError(
        f"{file} has several columns that could be the text ({listed}); choose with `text_column`, "
        "or give it more than once to join them"
    )


def _by_content(head: Head, contents: list[Content], among: Sequence[int], file: str) -> int | None:
    prose = sorted(
        (i for i in among if contents[i].is_varied_prose), key=lambda i: -contents[i].words
    )
    if len(prose) > 1 and contents[prose[0]].words < _FAR_LONGER * contents[prose[1]].words:
        raise asking_which(head, sorted(prose), file)
    return prose[0] if prose else None


def choose_text(head: Head, file: str) -> int:
    """A usual name decides, unless the column's content speaks against it."""
    contents, usual = head.contents(), text_column(None)
    named, everywhere = usual.matches(head.names), range(len(head.names))
    is_sure = bool(Column("text", None, usual.usual_names[:1]).matches(head.names))
    others = [i for i in everywhere if i not in named and contents[i].is_varied_prose]
    fitting = [i for i in named if contents[i].filled and not contents[i].is_code]
    if len(fitting) > 1:
        if len(prose := [i for i in fitting if contents[i].is_prose]) != 1:
            raise asking_which(head, fitting, file)
        fitting = prose
    if fitting:
        content = contents[fitting[0]]
        if is_sure:
            is_doubtful = content.distinct <= _DISTINCT_BESIDE_A_USUAL_NAME
            if is_doubtful and others:
                raise asking_which(head, sorted(fitting + others), file)
            return fitting[0]
        if content.is_varied_prose:
            rivals = [i for i in others if not is_title(head.names[i])]
            return _by_content(head, contents, fitting + rivals, file) or 0
        if not others:
            if content.filled >= _FEWEST_TO_JUDGE and round(content.filled * content.distinct) == 1:
                raise _no_text(head, fitting[0], "one text again and again", file)
            return fitting[0]
    chosen = _by_content(head, contents, others, file)
    if chosen is not None and (named or head.is_headed(chosen)):
        return chosen
    if named and all(contents[i].is_code and contents[i].filled >= _FEWEST_TO_JUDGE for i in named):
        raise _no_text(head, named[0], "only numbers, codes, or yes and no", file)
    return usual.index(head.names, file)


def _no_text(head: Head, column: int, what: str, file: str) -> LexiconError:
    return LexiconError(
        f"{file} has {what} in {head.names[column]!r}, and no other column reads as text; name "
        "the column with `text_column`"
    )


def identifying_columns(head: Head, texts: Sequence[int]) -> list[int]:
    """Ids, dates, names and groups: what tells two people's rows apart where their texts agree."""
    contents = head.contents()
    fitting = (
        i
        for i in range(len(head.names))
        if i not in texts and all(len(row[i]) <= _LONGEST_IDENTIFIER for row in head.rows)
    )
    by_variety = sorted(fitting, key=lambda i: -contents[i].distinct * contents[i].filled)
    return sorted(by_variety[:_IDENTIFYING_COLUMNS])


def ratings_column(head: Head) -> str | None:
    for i in label_column(None).matches(head.names):
        cells = {row[i] for row in head.rows if not is_no_answer(row[i])}
        if len(cells) > 1 and sum(map(is_label, cells)) >= _MOSTLY * len(cells):
            return head.names[i]
    return None


def titles_left_out(head: Head, chosen: int) -> list[str]:
    """Columns that may hold the opinion, though another one was chosen."""
    titles = (i for i, name in enumerate(head.names) if i != chosen and is_title(name))
    contents = ((i, Content.of([row[i] for row in head.rows])) for i in titles)
    return [
        head.names[i]
        for i, content in contents
        if content.filled and not content.is_code and content.distinct > _DISTINCT_IN_A_CATALOGUE
    ]
