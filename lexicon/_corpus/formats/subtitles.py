"""A WebVTT or SRT file, as a table of each cue's start, speaker and text."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from lexicon._corpus.formats.table import Table, table_of_rows
from lexicon._corpus.input.chunk import Record
from lexicon._corpus.input.source import Source

_TIMES = re.compile(r"\s*((?:\d+:)?\d\d?:\d\d?[.,]\d+)\s*-->")
_VOICE = re.compile(
    r"<v(?:\.[^\s>]*)? ([^>]+)>|^(?:- ?|>> ?)?\[?"
    r"([^\W\d][\w.'’()-]*(?: [A-ZÀ-Þ\d(][\w.'’()-]*){0,3})\]?[:：](?=\s|[^\x00-\x7f])",
    re.MULTILINE,
)
_STYLE = re.compile(r"</?(?:[ibuc]|font)\b[^<>\n]*>|\{\\[^}]*\}")
_MARKUP = re.compile(r"</?[a-zA-Z\d][^<>\n]*>|\[[^\]\n]{1,30}\]|^(?:- |>> )", re.MULTILINE)


def are_subtitles(source: Source) -> bool:
    firsts = [*islice(filter(str.strip, source.lines()), 2)]
    return bool(firsts) and (
        firsts[0].startswith("WEBVTT")
        or bool(firsts[0].strip() == "1" and _TIMES.match(firsts[-1]))
    )


def _cues(source: Source) -> Iterator[tuple[int, str, str]]:
    """A block without times is a header, a note or a style."""
    for _, block in groupby(enumerate(source.lines(), 1), lambda each: bool(each[1].strip())):
        lines = [*block]
        for place, (number, line) in enumerate(lines[:2]):
            if found := _TIMES.match(line):
                yield number, found[1], "\n".join(text.strip() for _, text in lines[place + 1 :])


def subtitle_table(source: Source) -> Table:
    def records(indices: Sequence[int]) -> Iterator[Record]:
        speaker = ""  # A cue that names none goes on with the last.
        for line, start, cue in _cues(source):
            first, *rest = _VOICE.split(_STYLE.sub("", cue))
            voices = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
            for name, said in [
                (speaker, first),
                *((tag or name, said) for tag, name, said in voices),
            ]:
                speaker = name.strip()
                if text := " ".join(html.unescape(_MARKUP.sub("", said)).split()):
                    yield line, [(start, speaker, text)[i] for i in indices]

    return table_of_rows(["start", "speaker", "text"], records)
