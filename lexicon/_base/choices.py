"""The named options of the API and the commands. It imports nothing heavy, so --help is quick."""

import os
from typing import Literal

PathLike = str | os.PathLike[str]

Format = Literal[
    "text",
    "document",
    "csv",
    "tsv",
    "jsonl",
    "parquet",
    "xlsx",
    "json",
    "xls",
    "ods",
    "whatsapp",
    "vtt",
    "srt",
]
Quoting = Literal["csv", "none", "backslash"]
BestRating = Literal["highest", "lowest"]
EncodingErrors = Literal["strict", "replace"]
Segmenter = Literal["words", "kiwi", "icu"]
EngineName = Literal["auto", "native", "onnx"]
Device = Literal["auto", "cpu", "cuda"]
Architecture = Literal["cam2", "dcnn"]
Variant = Literal["rand", "static", "non-static", "2ch", "4ch"]
Precision = Literal["float32", "float16", "int8"]
Method = Literal["combined", "cam", "association", "top-k"]
Order = Literal["score", "specificity"]
Target = Literal["vader", "afinn", "liwc", "tidytext", "json", "parquet", "xlsx", "quanteda"]
Polarity = Literal["positive", "negative", "neutral"]
Period = Literal["day", "week", "month", "quarter", "year"]
Kind = Literal["opinion", "topic", "name", "other"]
Ask = Literal["likes", "dislikes", "wishes", "anything"]
