"""Whether findings can be trusted: people's codes, chance and planted differences, copies, and
axes."""

import random
from collections import Counter
from pathlib import Path
from statistics import mean

from harness.codes import coded_texts, common_terms, f1, holders, largest, match, purity
from harness.common import WORK, print_table, read_rows, run_parts, splits, write_tsv
from harness.judging import judge, read_csv

import lexicon

_TRIES = 20
_PLANTED = ("The toilets stank.", "Sadly the toilets stank badly.", "Their toilets stank all day.")
_CLIMBING = "The ceiling leaked."
_SIGNATURE = "\nThanks so much and have a wonderful day! Best wishes, the Happy Home team"


def _texts(path: Path) -> list[str]:
    return [row["text"] for row in read_rows(path)]


def codes(data: Path) -> None:
    def row(path: Path) -> list[float]:
        texts, given = coded_texts(path)
        found = lexicon.findings(texts, evidence=WORK / "evidence.csv", force=True)
        said = (row for row in read_csv(WORK / "evidence.csv") if row["polarity"] == "negative")
        named = holders((row["finding"], int(row["id"])) for row in said)
        themes = holders(
            (f.theme or "", n) for f in found if f.polarity == "negative" for n in named[f.finding]
        )
        lists = map(largest, (named, common_terms(texts, 1), common_terms(texts, 2)))
        figures = (x for own in lists for x in (match(given, own, len(texts)), purity(given, own)))
        return [match(given, [*largest(named), *themes.values()], len(texts)), *figures]

    rows = {p.name.partition(".")[0]: row(p) for p in sorted(data.glob("codes/findings/*.gz"))}
    rows["mean"] = [*map(mean, zip(*rows.values(), strict=True))]
    header = [
        "",
        "themes",
        *(f"{of}{x}" for of in ("", "words' ", "bigrams' ") for x in ("match", "purity")),
    ]
    print_table("Against people's codes", header, ([name, *own] for name, own in rows.items()))


def requests(data: Path) -> None:
    def row(path: Path) -> list[object]:
        texts, given = coded_texts(path)
        lexicon.findings(texts, evidence=WORK / "evidence.csv", force=True)
        kinds = holders((row["kind"], int(row["id"])) for row in read_csv(WORK / "evidence.csv"))
        return [path.name.partition(".")[0], f1(given["request"], kinds["request"])]

    print_table(
        "Holds a request", ["", "F1"], map(row, sorted(data.glob("codes/requests/test/*.gz")))
    )


def wordings(data: Path) -> None:
    """Each complaint is added to 4% of the texts, in one of its wordings, and a decoy to 12%."""
    texts, table = _texts(data / "dated/lounges.tsv.gz"), []
    for path in sorted(data.parent.glob("inputs/*/planted.tsv")):
        rng, added, given = random.Random(0), [*texts], {}
        sentences = read_rows(path)
        for name in dict.fromkeys(row["finding"] for row in sentences):
            own = [row["text"] for row in sentences if row["finding"] == name]
            chosen = rng.sample(range(len(texts)), len(texts) * (4 if name else 12) // 100)
            for number in chosen:
                added[number] += f" {rng.choice(own)}"
            if name:
                given[name] = {number + 1 for number in chosen}
        lexicon.findings(added, evidence=WORK / "evidence.csv", force=True)
        said = (row for row in read_csv(WORK / "evidence.csv") if row["polarity"] == "negative")
        found = holders((row["finding"], int(row["id"])) for row in said).values()
        best = {name: max(f1(own, each) for each in found) for name, own in given.items()}
        table.append(
            [path.parent.name, mean(best.values()), min(best.values()), max(best.values())]
        )
    print_table("Complaints planted in several wordings", ["", "mean F1", "least", "most"], table)


def chance(data: Path) -> None:
    texts, model = _texts(data / "dated/lounges.tsv.gz"), lexicon.Model()
    dictionary, by_group, by_half = lexicon.build(texts), 0, 0
    for rng in map(random.Random, range(_TRIES)):
        groups = rng.choices("ABCDE", k=len(texts))
        found = lexicon.themes(texts, dictionary=dictionary, by=groups, model=model)
        by_group += bool(found.group_terms) or any(theme.differs for theme in found)
        drawn = rng.sample(texts, len(texts))
        one, other = (lexicon.build(drawn[first::2], model=model) for first in (0, 1))
        by_half += not lexicon.compare(one, other).to_frame().empty
    header = ["by a random column", "compare, random halves"]
    print_table(f"Of {_TRIES} tries, those that find a difference", header, [[by_group, by_half]])


def planted(data: Path) -> None:
    rows, rng = read_rows(data / "dated/lounges.tsv.gz"), random.Random(0)

    def row(column: str, values: tuple[str, ...]) -> list[object]:
        texts = [
            f"{row['text']} {rng.choice(_PLANTED)}"
            if row[column].startswith(values) and rng.random() < 0.3
            else row["text"]
            for row in rows
        ]
        by = [row[column] for row in rows]
        found = lexicon.themes(texts, by=by, period="quarter" if column == "date" else None)
        terms = [f"{t.term} ({t.group})" for t in found.group_terms if "stank" in t.term]
        return [values[0], sum(each.startswith(values) for each in by), ", ".join(terms)]

    third = sorted({r["group"] for r in rows}, key=[r["group"] for r in rows].count)[-3]
    table = [row("group", (third,)), row("date", ("2014-04", "2014-05", "2014-06"))]
    print_table("A complaint planted in 30%", ["in", "documents", "found"], table)


def trends(data: Path) -> None:
    texts, model = _texts(data / "dated/lounges.tsv.gz"), lexicon.Model()
    dictionary, counts = lexicon.build(texts), Counter[str]()

    sentences = [sentence + "." for text in texts for sentence in text.split(". ")]

    def moving(corpus: list[str], months: list[int]) -> set[str]:
        dates = [f"2024-{month + 1:02}-15" for month in months]
        found = lexicon.findings(
            corpus, by=dates, period="month", dictionary=dictionary, model=model
        )
        return {f"{each.finding} {each.trend}" for each in found if each.trend}

    for rng in map(random.Random, range(_TRIES)):
        months = rng.choices(range(12), k=len(texts))
        dated = [*zip(texts, months, strict=True)]
        counts["random dates"] += bool(moving(texts, months))
        growing = [" ".join(text.split()[: 10 + 5 * month]) for text, month in dated]
        counts["cut later and later"] += bool(moving(growing, months))
        joined = [" ".join(rng.choices(sentences, k=1 + month // 3)) for month in months]
        counts["more and more sentences"] += bool(moving(joined, months))
        climbing = [f"{t} {_CLIMBING}" if rng.random() < 0.01 * (m + 1) else t for t, m in dated]
        counts["planted, 1% to 12%"] += any(
            "leak" in f and "rising" in f for f in moving(climbing, months)
        )
    print_table(f"Of {_TRIES} tries, those that find a trend", [*counts], [[*counts.values()]])


def stability(data: Path) -> None:
    texts = _texts(data / "domains/kitchen/train.tsv.gz")
    first, kept = {each.finding for each in lexicon.findings(texts)[:10]}, []
    for rng in map(random.Random, range(5)):
        found = lexicon.findings(rng.sample(texts, len(texts) * 19 // 20))
        kept.append(len(first & {each.finding for each in found[:10]}))
    print_table("Kitchen, less 5%", ["of the first ten complaints, those that stay"], [[kept]])


def copies(data: Path) -> None:
    def changes(domain: str) -> list[str]:
        texts = _texts(data / f"domains/{domain}/train.tsv.gz")
        plain = lexicon.build(texts)
        signed = [text + _SIGNATURE * (number % 2) for number, text in enumerate(texts)]
        shares = []
        for corpus in (texts + texts[:1] * 500, texts * 5, signed):
            other = lexicon.build(corpus)
            terms = plain.keys() | other.keys()
            sides = [
                [d[t].polarity if t in d else "neutral" for d in (plain, other)] for t in terms
            ]
            shares.append(f"{sum(a != b for a, b in sides) / len(terms):.2%}")
        return [domain, *shares]

    header = ["", "one text 500 times", "all five times", "a signature on half"]
    print_table("Terms whose polarity changes", header, map(changes, ("kitchen", "airline")))


def axis(data: Path) -> None:
    def mixed(split: int) -> Path:
        rows = (
            row | {"label": label}
            for domain, label in (("hotel", "pos"), ("kitchen", "neg"))
            for row in read_rows(splits(data / "domains" / domain)[split])
        )
        return write_tsv(WORK / f"axis-{split}.tsv", rows)

    train, test, table = mixed(0), mixed(1), []
    corpus = lexicon.Corpus(train, quoting="none", label_column="label")
    for method in ("combined", "association"):
        found = lexicon.build(corpus, method=method, output=WORK / "judged.csv")
        auc = f"{judge(WORK / 'judged.csv', train, test, [])['doc_auc']:.4f}"
        table.append([method, auc, found["great"].score, found["awful"].score])
    print_table("Hotel (+) against kitchen (−)", ["", "doc AUC", "great", "awful"], table)


if __name__ == "__main__":
    run_parts(__doc__, codes, requests, wordings, chance, planted, trends, stability, copies, axis)
