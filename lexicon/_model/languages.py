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
# Words such as "but", which start a clause though no comma stands before them.
_CONTRASTS = (
    "ar لكن ولكن, bg но обаче, ca però, cs ale však, da men, de aber jedoch allerdings sondern, "
    "el αλλά όμως, en but however although though whereas except, es pero aunque sino, "
    "et aga kuid, fa اما ولی, fi mutta, fr mais cependant, gl pero, gu પણ પરંતુ, he אבל אך, "
    "hi लेकिन मगर परंतु, "
    "hr ali, hu de viszont, hy բայց, id tapi tetapi namun, it ma però, ja しかし けど けれど, "
    "ka მაგრამ, ko 하지만 그러나 그런데, lt bet tačiau, lv bet, mk но, mr पण परंतु, ms tapi tetapi, "
    "nl maar, no men, pl ale jednak, pt mas porém, ro dar însă, ru но однако зато хотя, sk ale, "
    "sl ampak vendar, sq por, sr али ali, sv men, th แต่, tr ama fakat ancak, uk але проте, "
    "ur لیکن مگر, vi nhưng, zh 但 但是 不过 可是 不過"
)
CONTRASTS = {item[:2]: item[3:] for item in _CONTRASTS.split(", ")}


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
