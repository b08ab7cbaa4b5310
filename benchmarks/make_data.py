"""Make the data folder from its public sources.

Downloads stay in DATA/downloads. A file that is already there is used, so one that needs a
browser can be put there by hand.
"""

import argparse
import csv
import gzip
import io
import random
import re
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from urllib.request import urlretrieve

Row = tuple[str, str]  # A label and a text, or a term and a score.

_GITHUB = "https://raw.githubusercontent.com/"
_NLTK = _GITHUB + "nltk/nltk_data/gh-pages/packages/corpora/"
_HUB = "https://huggingface.co/datasets/"
_BY_STARS = {"1": "neg", "2": "neg", "4": "pos", "5": "pos"}
_SIDES = {"pos": "positive", "neg": "negative"}


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def fetch(self, url: str, name: str = "") -> Path:
        path = self.path / "downloads" / (name or url.rpartition("/")[2])
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            Path(urlretrieve(url, path.with_name("part"))[0]).rename(path)
        return path

    def lines(self, url: str, member: str, encoding: str = "latin-1") -> list[str]:
        with zipfile.ZipFile(self.fetch(url)) as archive:
            return archive.read(member).decode(encoding).rstrip("\n").split("\n")

    def table(self, url: str, label: str, text: str, sides: dict[str, str]) -> Iterator[Row]:
        content = self.fetch(url).read_bytes().decode("utf-8-sig")
        for row in csv.DictReader(io.StringIO(content, newline="")):
            if row[label] in sides:
                yield sides[row[label]], row[text]

    def write(self, name: str, rows: Iterable[Row]) -> None:
        is_gold = name.startswith("gold/")
        path = self.path / (name + (".tsv" if is_gold else ".tsv.gz"))
        path.parent.mkdir(parents=True, exist_ok=True)
        tidy = dict.fromkeys(tuple(" ".join(cell.split()) for cell in row) for row in rows)
        header = ("term", "score") if is_gold else ("label", "text")
        lines = ["\t".join(row) + "\n" for row in (header, *tidy) if all(row)]
        content = "".join(lines).encode()
        path.write_bytes(content if is_gold else gzip.compress(content, mtime=0))
        print(f"{name}: {len(lines) - 1:,} rows")

    def split(self, name: str, rows: Iterable[Row], most: int | None = None) -> None:
        distinct = sorted(set(rows))
        random.Random(0).shuffle(distinct)
        distinct = distinct[:most]
        self.write(f"{name}/train", distinct[: 2 * len(distinct) // 3])
        self.write(f"{name}/test", distinct[2 * len(distinct) // 3 :])


def imdb(folder: Folder) -> None:
    rows: dict[str, list[Row]] = {"train": [], "test": []}
    url = "https://ai.stanford.edu/~amaas/data/sentiment/aclImdb_v1.tar.gz"
    with tarfile.open(folder.fetch(url)) as archive:
        for member in archive:
            place = re.fullmatch(r"aclImdb/(train|test)/(pos|neg)/.+\.txt", member.name)
            if place and (file := archive.extractfile(member)):
                rows[place[1]].append((place[2], file.read().decode()))
    for split, found in rows.items():
        folder.write(f"imdb/{split}", found)


def mr(folder: Folder) -> None:
    url, name = _NLTK + "sentence_polarity.zip", "sentence_polarity/rt-polarity."
    found = {side: folder.lines(url, name + side, "utf-8") for side in _SIDES}
    folder.write("general/mr", ((side, line) for side in found for line in found[side]))


def pros_cons(folder: Folder) -> None:
    rows = (
        (side, re.sub(f"</?{tag}>", "", line))
        for side, tag in (("pos", "Pros"), ("neg", "Cons"))
        for line in folder.lines(_NLTK + "pros_cons.zip", f"pros_cons/Integrated{tag}.txt")
    )
    folder.write("general/pros_cons", rows)


def amazon(folder: Folder) -> None:
    def reviews(product: str) -> Iterator[Row]:
        for side, name in _SIDES.items():
            url = f"{_GITHUB}hsqmlzno1/HATN/master/raw_data/{product}/review_{name}"
            content = folder.fetch(url, f"{product}_{name}").read_text("utf-8")
            yield from ((side, line) for line in content.split("\n"))

    folder.split("domains/kitchen", reviews("kitchen"))
    for product in ("books", "dvd"):
        folder.write(f"general/{product}", reviews(product))


def airline(folder: Folder) -> None:
    url = _HUB + "osanseviero/twitter-airline-sentiment/resolve/main/Tweets.csv"
    sides = {name: side for side, name in _SIDES.items()}
    folder.split("domains/airline", folder.table(url, "airline_sentiment", "text", sides))


def finance(folder: Folder) -> None:
    start = _HUB + "zeroshot/twitter-financial-news-sentiment/resolve/main/sent_"
    parts = (
        folder.table(f"{start}{part}.csv", "label", "text", {"0": "neg", "1": "pos"})
        for part in ("train", "valid")
    )
    folder.split("domains/finance", (row for part in parts for row in part))


def hotel(folder: Folder) -> None:
    with zipfile.ZipFile(folder.fetch("https://myleott.com/op_spam_v1.4.zip")) as archive:
        pattern = re.compile(r"op_spam_v1\.4/(pos|neg)[a-z]+_polarity/.+\.txt")
        places = filter(None, map(pattern.fullmatch, archive.namelist()))
        folder.split("domains/hotel", ((p[1], archive.read(p[0]).decode()) for p in places))


def yelp(folder: Folder) -> None:
    url = _GITHUB + "justmarkham/DAT8/master/data/yelp.csv"
    folder.split("domains/yelp", folder.table(url, "stars", "text", _BY_STARS))


def portuguese(folder: Folder) -> None:
    url = _GITHUB + "americanas-tech/b2w-reviews01/main/B2W-Reviews01.csv"
    folder.split(
        "languages/pt", folder.table(url, "overall_rating", "review_text", _BY_STARS), 5000
    )


def huliu(folder: Folder) -> None:
    url = _NLTK + "opinion_lexicon.zip"
    good, bad = (
        {line.strip() for line in lines if line.strip() and not line.startswith(";")}
        for lines in (
            folder.lines(url, f"opinion_lexicon/{s}-words.txt", "utf-8") for s in _SIDES.values()
        )
    )
    folder.write(
        "gold/huliu", ((word, "1" if word in good else "-1") for word in sorted(good ^ bad))
    )


def sst(folder: Folder) -> None:
    def pairs(name: str) -> Iterator[list[str]]:
        url = "https://nlp.stanford.edu/~socherr/stanfordSentimentTreebank.zip"
        lines = folder.lines(url, f"stanfordSentimentTreebank/{name}.txt", "utf-8")
        return (line.rsplit("|", 1) for line in lines)

    ratings = dict(pairs("sentiment_labels"))
    classes = {
        phrase: sum(float(ratings[number]) > edge for edge in (0.2, 0.4, 0.6, 0.8)) - 2
        for phrase, number in pairs("dictionary")
    }
    for name, shape in (("words", "[a-z]+"), ("phrases", "[a-z']+( [a-z']+){1,2}")):
        rows = ((term, str(c)) for term, c in classes.items() if c and re.fullmatch(shape, term))
        folder.write(f"gold/sst_{name}", rows)


SOURCES: dict[str, Callable[[Folder], None]] = {
    source.__name__: source
    for source in (
        imdb,
        mr,
        pros_cons,
        amazon,
        airline,
        finance,
        hotel,
        yelp,
        portuguese,
        huliu,
        sst,
    )
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=SOURCES, default=list(SOURCES))
    arguments, failed = parser.parse_args(), []
    for source in arguments.only:
        try:
            SOURCES[source](Folder(arguments.data))
        except OSError as error:
            failed.append(f"{source}: {error}")
    sys.exit("\n".join(failed) or None)
