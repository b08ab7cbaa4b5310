"""Make the README's picture from model-written reviews: python tools/make_picture.py CHROMIUM"""

import io
import random
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import lexicon

ROOT = Path(__file__).parents[1]
_REVIEWS, _RISING = 2400, "wifi"


def _reviews() -> tuple[list[str], list[int], list[str]]:
    """Each line of the file has a chance, what it adds to the stars, and its wordings."""
    lines = Path(__file__).with_name("picture.txt").read_text("utf-8").splitlines()[1:]
    rng, texts, stars, dates = random.Random(0), [], [], []
    for number in range(_REVIEWS):
        month, said, rating = number % 12 + 1, [], rng.gauss(3.9, 0.5)
        for chance, effect, *wordings in (line.split(" | ") for line in lines):
            if rng.random() < float(chance) * (month / 6 if _RISING in wordings[0] else 1):
                said.append(rng.choice(wordings))
                rating += float(effect)
        texts.append(" ".join(rng.sample(said, len(said))) or "One night on business.")
        stars.append(min(max(round(rating), 1), 5))
        dates.append(f"2025-{month:02}-{rng.randint(1, 28):02}")
    return texts, stars, dates


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        corpus, report = Path(folder, "hotel-reviews.tsv"), Path(folder, "report.html")
        rows = ("\t".join(map(str, row)) for row in zip(*_reviews(), strict=True))
        corpus.write_text("\n".join(["text\tstars\tdate", *rows]), "utf-8")
        reviews = lexicon.Corpus(corpus, label_column="stars")
        lexicon.build(reviews, by="date", period="month", report=report, keep_duplicates=True)
        browser = playwright.chromium.launch(executable_path=sys.argv[1])
        page = browser.new_page(viewport={"width": 1200, "height": 800})
        page.goto(report.as_uri())
        picture = Image.open(io.BytesIO(page.screenshot()))
        picture.quantize(128, dither=Image.Dither.NONE).save(
            ROOT / "docs/report.png", optimize=True
        )
