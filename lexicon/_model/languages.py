"""The languages of the packaged models. It imports nothing heavy, so --help is quick."""

from lexicon._base.arguments import ArgumentError

ENGLISH = "en"
_NAMES = (
    "ar Arabic, bg Bulgarian, ca Catalan, cs Czech, da Danish, de German, el Greek, en English, "
    "es Spanish, et Estonian, fa Persian, fi Finnish, fr French, gl Galician, gu Gujarati, "
    "he Hebrew, hi Hindi, hr Croatian, hu Hungarian, hy Armenian, id Indonesian, it Italian, "
    "ja Japanese, ka Georgian, ko Korean, ku Kurdish, lt Lithuanian, lv Latvian, mk Macedonian, "
    "mn Mongolian, mr Marathi, ms Malay, my Burmese, nl Dutch, no Norwegian, pl Polish, "
    "pt Portuguese, ro Romanian, ru Russian, sk Slovak, sl Slovenian, sq Albanian, sr Serbian, "
    "sv Swedish, th Thai, tr Turkish, uk Ukrainian, ur Urdu, vi Vietnamese, zh Chinese"
)
LANGUAGES = {item[:2]: item[3:] for item in _NAMES.split(", ")}
# Other codes for the same language, or for one that is written nearly alike.
ALIASES = {
    "nb": "no",
    "nn": "no",
    "bs": "hr",
    "iw": "he",
    "yue": "zh",
    "wuu": "zh",
    "ary": "ar",
    "arz": "ar",
}


def language_code(given: object) -> str:
    """From "pt", "pt-BR" or "Portuguese"."""
    name = str(given).strip().lower().replace("_", "-").partition("-")[0]
    by_name = {full.lower(): code for code, full in LANGUAGES.items()}
    code = by_name.get(name) or ALIASES.get(name, name)
    if code not in LANGUAGES:
        raise ArgumentError(
            f"no packaged model reads `language={str(given)[:30]!r}`; give one of "
            f"{' '.join(LANGUAGES)}, or train a model"
        )
    return code
