"""A dictionary of categories in other tools' formats, under the categories' own names."""

import json
import re
from io import BytesIO

from lexicon._base.arguments import ArgumentError
from lexicon._base.errors import LexiconError
from lexicon._dictionary.category_lists import CategoryList
from lexicon._exchange.conversion import Conversion
from lexicon._output.tables import writer_of


def _liwc(listed: CategoryList) -> str:
    """Its readers split a category's line at spaces."""
    names = (re.sub(r"\s+", "_", name) for name in listed)
    numbers: dict[str, str] = {}
    for number, terms in enumerate(listed.values(), 1):
        numbers |= {term: f"{numbers.get(term, '')}\t{number}" for term in terms}
    head = "".join(f"{number}\t{name}\n" for number, name in enumerate(names, 1))
    return f"%\n{head}%\n" + "".join(f"{term}{numbers[term]}\n" for term in sorted(numbers))


def _quanteda(listed: CategoryList) -> str:
    """All is quoted, or YAML would take "no" for a truth value."""
    return "".join(
        f"{json.dumps(name, ensure_ascii=False)}:\n"
        + "".join(f"  - {json.dumps(term, ensure_ascii=False)}\n" for term in terms)
        for name, terms in listed.items()
    )


def converted(given: CategoryList, to: str) -> Conversion:
    if to in ("vader", "afinn"):
        raise ArgumentError(f"`to={to!r}` holds no categories; choose liwc, quanteda or tidytext")
    has_phrases = to not in ("liwc", "tidytext")
    listed = {
        name: [*dict.fromkeys(term.lower() for term in terms if has_phrases or " " not in term)]
        for name, terms in given.items()
    }
    pairs = [(term, name) for name, terms in listed.items() for term in terms]
    if not pairs:
        raise LexiconError("this format holds no phrases, and there is nothing else; use quanteda")
    content = BytesIO()
    if to in ("liwc", "quanteda"):
        write_text = _liwc if to == "liwc" else _quanteda
        content.write(write_text({name: terms for name, terms in listed.items() if terms}).encode())
    else:
        with writer_of(to, content, ["word" if to == "tidytext" else "term", "category"]) as write:
            write([*zip(*pairs, strict=True)])
    phrases = sum(" " in term for terms in given.values() for term in terms) * (not has_phrases)
    losses = [f"{phrases:,} phrases"] * bool(phrases) + ["any scores, counts and examples"]
    return Conversion(content.getvalue(), {term: 1.0 for term, _ in pairs}, losses)
