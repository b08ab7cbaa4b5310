"""Our tokenizer in Hugging Face's format: a chain of replacements, and then whole words.

The patterns keep to what both Oniguruma and JavaScript read.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from lexicon._base.errors import LexiconError
from lexicon._model.file import ModelFile
from lexicon._model.scoped import FIRST_WORD
from lexicon._model.segmenters import is_unspaced
from lexicon._model.tokenizer import Tokenizer

Rule = tuple[str, str]

_UNKNOWN, _PAUSE = "[UNK]", " , "
_LETTER, _ALNUM = r"\p{L}\p{M}", r"\p{L}\p{M}\p{Nd}"
_EMOJI = "\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_INVISIBLE = "[\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff\U0001f3fb-\U0001f3ff]"
# A face or a rating becomes one private character, which later rules then leave alone.
_FIRST_STAND_IN, _STAND_INS = 0xE000, "\ue000-\uf8ff"
_ENTITIES = {"amp": "&", "lt": "<", "gt": ">", "quot|#0?34": '"', "apos|#0?39": "'", "nbsp": " "}
_INLINE_TAGS = "a|b|code|em|font|i|s|small|span|strong|u"
_BLOCK_TAGS = (
    "blockquote|body|br|center|div|h[1-6r]|head|html|img|li|ol|p|pre|su[bp]|table|t[dhr]|ul"
)
_HOST = r"(?<![A-Za-z0-9])[A-Za-z0-9][A-Za-z0-9._+-]{0,63}"
_LINK = (
    rf"(?:(?:https?|ftp)://|www\.)[^\s<>\"]+|{_HOST}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
    rf"|{_HOST}\.(?:(?:com|org|net|gov|edu|co|ly)/[^\s<>\"]*|(?:com|org|net|gov|edu)(?![A-Za-z0-9]))"
).replace('\\"', '"')
_FACE = re.compile(r"[:;=][-']?[()\[\]DPO/\\|*]|</?3|-_-|\^[_.]?\^|>[_.]<|T_T|;_;|o_O|O_o|>:\(")
_RATINGS = (  # Out of five, and out of ten.
    (r"[01]", "[0-2]"),
    (r"2|1[.,]5", "[34]"),
    (r"3|2[.,]5", "[56]"),
    (r"4|3[.,]5", "[78]"),
    (r"5|4[.,]5", "9|1[0-2]"),
)
_LONGEST_TAG, _MOST_UNSPACED = 32, 0.02


def check_expressible(model: ModelFile) -> None:
    words, tokenizer = model.card.vocabulary, model.card.tokenizer
    reason = ""
    if model.vectors.splits_words:
        reason = "makes each word's vector from its subwords"
    elif tokenizer.segmenter == "kiwi":
        reason = "cuts Korean into morphemes with Kiwi"
    elif tokenizer.segmenter == "icu" and sum(map(is_unspaced, words)) > _MOST_UNSPACED * len(
        words
    ):
        reason = "cuts text into words with ICU's dictionaries"
    if reason:
        raise LexiconError(
            f"{model.name} {reason}, which a tokenizer.json cannot express; score with lexicon "
            "itself, or train a model with `variant='non-static'` and `tokenizer='words'`"
        )


def _literal(text: str) -> str:
    return re.sub(r"[.*^()\[\]|\\]", r"\\\g<0>", text)


def _face(face: str) -> str:
    """Its mouth may come again, and in either case."""
    eyes, mouth = _literal(face[:-1]), _literal(face[-1])
    if face[0] not in ":;=" or face == ";_;":
        return f"{eyes}{mouth}(?![{_ALNUM}])"
    mouth = f"[{mouth}{mouth.lower()}]" if mouth.isalpha() else mouth
    return f"(?<![{_ALNUM}])" * (face[-1] not in "()") + f"{eyes}{mouth}+(?![{_ALNUM}])"


def _stand_ins(model: ModelFile) -> Iterator[tuple[str, str, str]]:
    """A word of the vocabulary, its pattern, and what stands around it."""
    words, tokenizer = model.card.vocabulary, model.card.tokenizer
    for filled, (five, ten) in enumerate(_RATINGS if tokenizer.informal else (), 1):
        stars, unit, over = "★" * filled + "☆" * (5 - filled), "[ -]?[Ss]tars?", " ?(?:/|out of) ?"
        figures = f"(?:{five})(?:(?:{unit})?{over}5(?:{unit})?|{unit})|(?:{ten}){over}10(?:{unit})?"
        yield (
            stars,
            rf"(?<![{_ALNUM}])(?<!\d[/.,:-])(?:{figures})(?![{_ALNUM}]|[/.:-]\d)|{stars}",
            " ",
        )
    for face in sorted(filter(_FACE.fullmatch, words), key=len, reverse=True):
        yield face, _face(face), _PAUSE


def _markup(tokenizer: Tokenizer) -> Iterator[Rule]:
    yield from ((f"&(?:{name});", sign) for name, sign in _ENTITIES.items())
    yield _INVISIBLE, ""
    yield "[’‘ʼ`´]", "'"
    if tokenizer.informal:
        yield r"(?:<br ?/?>|\r?\n)(?= ?(?:[a-z0-9]|I[ ']))", " "
    yield f"</?(?:{_INLINE_TAGS})(?: [^<>=]*=[^<>]*)?>", " " if tokenizer.unified else _PAUSE
    yield f"</?(?:{_BLOCK_TAGS})(?: [^<>=]*=[^<>]*)? ?/?>", _PAUSE
    yield f"{_LINK}|(?<![{_ALNUM}])@[{_ALNUM}_][{_ALNUM}_']*", " "


def _words(tokenizer: Tokenizer) -> Iterator[Rule]:
    if tokenizer.informal:
        in_tag = "|".join(f"(?<=#[A-Za-z0-9]{{{n}}})" for n in range(2, _LONGEST_TAG))
        yield (
            f"(?:(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z][A-Za-z]))(?:{in_tag}|(?<=#[A-Z]))",
            " ",
        )
        yield rf"(?<![{_ALNUM}])#(?=\p{{L}})|(?<=[ \t-])-", _PAUSE
    yield f"(?=[{_EMOJI}])|(?<=[{_EMOJI}])", _PAUSE
    if not tokenizer.keep_symbols:
        yield f"[{_EMOJI}]", " "
    yield r"(?<=\d)[.,:;](?=\d)", " "
    yield rf"'(?!\p{{L}})|(?<![{_ALNUM}])'" if not tokenizer.split_apostrophes else "'", " "
    yield r"\p{Nd}" if tokenizer.split_digits else rf"(?<![{_ALNUM}])\p{{Nd}}+(?![{_ALNUM}'])", " "


def _punctuation(is_kept: bool) -> Iterator[Rule]:
    """Of a run, the strongest counts. At the end only "!" and "?" do."""
    if not is_kept:
        yield f"[^{_ALNUM}{_EMOJI}{_STAND_INS}']+", " "
        return
    yield "[;。]", "."
    yield r"[:()|–—\n\r]", ","
    yield f"[^{_ALNUM}{_EMOJI}{_STAND_INS}',.!?]+", " "
    for weaker, sign in ((" ,.!", "?"), (" ,.", "!"), (" ,", "."), (" ", ",")):
        yield f"(?<![{weaker}])[{weaker}]*[{sign}][{weaker}{sign}]*", f" {sign} "
    yield "^[ ,.!?]+| [,.] *$", ""


def tokenizer_json(model: ModelFile, more_words: list[str]) -> dict[str, Any]:
    words, tokenizer = model.card.vocabulary + more_words, model.card.tokenizer
    symbols = [*_stand_ins(model)] if tokenizer.keep_symbols else []
    stand_ins = {word: chr(_FIRST_STAND_IN + i) for i, (word, *_) in enumerate(symbols)}
    rules = [(f"[{_STAND_INS}]", " "), *_markup(tokenizer)]
    rules += ((pattern, f"{around}{stand_ins[word]}{around}") for word, pattern, around in symbols)
    rules += [*_words(tokenizer), *_punctuation(model.is_scoped)]
    steps: list[dict[str, Any]] = [{"type": "NFKC"}]
    steps += ({"type": "Replace", "pattern": {"Regex": a}, "content": b} for a, b in rules)
    steps += [{"type": "Lowercase"}] * tokenizer.fold_case
    ids = {_UNKNOWN: 0}
    for number, word in enumerate(words[1:], 1):
        plain = (
            word if word.isascii() else re.sub(_INVISIBLE, "", unicodedata.normalize("NFKC", word))
        )
        key = stand_ins.get(word, plain)
        # A word that no text can give still holds its number, as the ids must have no gap.
        is_free = key and key not in ids and (number < FIRST_WORD or word not in ",.!?")
        ids[key if is_free else f"[{number}]"] = number
    return {
        "version": "1.0",
        "truncation": None,
        "padding": None,
        "added_tokens": [],
        "normalizer": {"type": "Sequence", "normalizers": steps},
        "pre_tokenizer": {"type": "WhitespaceSplit"},
        "post_processor": None,
        "decoder": None,
        # With no continuing pieces this is a table of whole words, which more libraries read.
        "model": {
            "type": "WordPiece",
            "unk_token": _UNKNOWN,
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": ids,
        },
    }
