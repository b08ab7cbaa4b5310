"""Write csrc/unicode/unicode_tables.inc, the tokenizer's Unicode and HTML tables.

The result is kept in the repository, so that every build splits words alike. Stored models and
dictionaries were made with these tables: another version of Unicode would change their words.
"""

import html
import html.entities
import sys
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

UNICODE = "14.0.0"  # That of Python 3.11.
BLOCK = 128
HANGUL_SYLLABLES = range(0xAC00, 0xD7A4)

# Width and font variants spell the same word. The other compatibility mappings would glue "™" to
# its word and merge the Korean "ㅋ" and "ㅠ" into a syllable.
FOLDED_VARIANTS = ("<wide>", "<narrow>", "<font>", "<initial>", "<medial>", "<final>", "<isolated>")


def code_points(ranges: str) -> set[int]:
    bounds = ([int(bound, 16) for bound in item.split("-")] for item in ranges.split())
    return {code for bound in bounds for code in range(bound[0], bound[-1] + 1)}


# unicodedata has no emoji properties. These symbols show as emoji only before U+FE0F.
TEXT_STYLE_EMOJI = code_points("""
    203C 2049 2194-2199 21A9-21AA 2328 23CF 23ED-23EF 23F1-23F2 23F8-23FA 25B6 25C0 2600-2604 260E
    2611 2618 261D 2620 2622-2623 2626 262A 262E-262F 2638-263A 2640 2642 265F-2660 2663 2665-2666
    2668 267B 267E 2692 2694-2697 2699 269B-269C 26A0 26A7 26B0-26B1 26C8 26CF 26D1 26D3 26E9
    26F0-26F1 26F4 26F7-26F9 2702 2708-2709 270C-270D 270F 2712 2714 2716 271D 2721 2733-2734 2744
    2747 2763-2764 27A1 2934-2935 2B05-2B07 1F170-1F171 1F17E-1F17F 1F202 1F237 1F321 1F324-1F32C
    1F336 1F37D 1F396-1F397 1F399-1F39B 1F39E-1F39F 1F3CB-1F3CE 1F3D4-1F3DF 1F3F3 1F3F5 1F3F7 1F43F
    1F441 1F4FD 1F549-1F54A 1F56F-1F570 1F573-1F579 1F587 1F58A-1F58D 1F590 1F5A5 1F5A8 1F5B1-1F5B2
    1F5BC 1F5C2-1F5C4 1F5D1-1F5D3 1F5DC-1F5DE 1F5E1 1F5E3 1F5E8 1F5EF 1F5F3 1F5FA 1F6CB 1F6CD-1F6CF
    1F6E0-1F6E5 1F6E9 1F6F0 1F6F3""")
EMOJI = code_points("""
    231A-231B 23E9-23F3 2600-2767 2795-2797 27B0 27BF 2B1B-2B1C 2B50 2B55 1F004 1F0CF 1F18E
    1F191-1F19A 1F201-1F251 1F300-1F64F 1F680-1F6FF 1F7E0-1F7F0 1F90C-1F9FF 1FA70-1FAFF""")
# Soft hyphens, joiners, direction marks, variation selectors and skin tones change no meaning.
INVISIBLE = code_points("""
    AD 34F 61C 640 180B-180F 200C-200F 202A-202E 2060-2069 20E3 FE00-FE0F FEFF 1F3FB-1F3FF
    E0000-E01EF""")
KIND_OF_CODE = {
    **dict.fromkeys(EMOJI, "emoji"),
    **dict.fromkeys(TEXT_STYLE_EMOJI, "text_style_emoji"),
    **dict.fromkeys(code_points("1F1E6-1F1FF"), "flag_half"),
    **dict.fromkeys(INVISIBLE, "invisible"),
    **dict.fromkeys(map(ord, "'’‘ʼ`´＇"), "apostrophe"),
    **dict.fromkeys(map(ord, "-‐‑－"), "hyphen"),
    **dict.fromkeys(map(ord, "\t\u200b"), "space"),
}


def kind(code: int) -> str:
    category = unicodedata.category(chr(code))
    by_category = {"L": "letter", "M": "mark", "Nd": "digit", "Zs": "space"}
    return KIND_OF_CODE.get(code) or by_category.get(
        category, by_category.get(category[0], "other")
    )


def decomposed(character: str) -> str:
    is_variant = unicodedata.decomposition(character).startswith(FOLDED_VARIANTS)
    plain = unicodedata.normalize("NFKD" if is_variant else "NFD", character)
    if all(kind(ord(part)) in ("letter", "mark", "digit") for part in plain):
        return plain
    return unicodedata.normalize("NFD", character)


def folded(character: str) -> str:
    return unicodedata.normalize("NFD", character.casefold())


def array(declaration: str, items: Iterable[object]) -> str:
    words = " ".join(f"{item},".replace(" ", "") for item in items)
    lines = textwrap.fill(words, 100, break_long_words=False, break_on_hyphens=False)
    return f"constexpr {declaration}[] = {{\n{lines}\n}};\n"


def literal(text: str) -> str:
    return 'U"' + "".join(f"\\x{ord(character):x}" for character in text) + '"'


def character_tables() -> Iterator[str]:
    records: dict[str, int] = {}
    blocks: dict[tuple[int, ...], int] = {}
    block_of = []
    for first in range(0, sys.maxunicode + 1, BLOCK):
        block = []
        for code in range(first, first + BLOCK):
            character, its_kind = chr(code), kind(code)
            mappings = ["nullptr", "nullptr"]
            if its_kind in ("letter", "mark", "digit") and code not in HANGUL_SYLLABLES:
                mappings = [
                    "nullptr" if text == character else literal(text)
                    for text in (decomposed(character), folded(character))
                ]
            is_upper = "true" if character != character.lower() else "false"
            fields = ", ".join(
                [f"Kind::{its_kind}", str(unicodedata.combining(character)), is_upper, *mappings]
            )
            block.append(records.setdefault(f"{{{fields}}}", len(records)))
        block_of.append(blocks.setdefault(tuple(block), len(blocks)))
    yield f"constexpr char32_t kBlock = {BLOCK};\n"
    yield array("Record kRecords", records)
    yield array("uint16_t kBlockOf", block_of)
    yield array("uint16_t kRecordOf", (record for block in blocks for record in block))


def compositions() -> Iterator[tuple[int, int, int]]:
    for code in range(sys.maxunicode + 1):
        parts = unicodedata.decomposition(chr(code)).split()
        is_pair = len(parts) == 2 and not parts[0].startswith("<")
        if is_pair and unicodedata.is_normalized("NFC", chr(code)):
            yield int(parts[0], 16), int(parts[1], 16), code


def tables() -> Iterator[str]:
    yield f"// Generated by tools/make_unicode_tables.py from Unicode {UNICODE}.\n"
    yield from character_tables()
    yield array("Composition kCompositions", ("{%d, %d, %d}" % c for c in sorted(compositions())))  # noqa: UP031
    entities = {name.rstrip(";"): text for name, text in html.entities.html5.items()}
    yield array(
        "Entity kEntities", (f'{{"{name}", {ord(entities[name][0])}}}' for name in sorted(entities))
    )
    yield array(
        "char32_t kWindowsEntities", (ord(html.unescape(f"&#{n};")) for n in range(128, 160))
    )


if __name__ == "__main__":
    if unicodedata.unidata_version != UNICODE:
        sys.exit(f"This Python does not have Unicode {UNICODE}; run it with Python 3.11")
    Path(sys.argv[1]).write_text("".join(tables()), encoding="ascii")
