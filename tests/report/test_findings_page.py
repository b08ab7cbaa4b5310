"""The report's findings, groups and periods in real browsers."""

import re
import shutil
from pathlib import Path

import pytest
from complaints import complaining
from pages import download, printed
from playwright.sync_api import expect
from support import parse, rows, run, write, write_csv

from lexicon._base.percentages import percent

SHOPS = [
    f"The shop by the old harbour bridge, in the far north of the town, number {n}"
    for n in range(8)
]
DOCUMENTS = list(complaining(1207, lambda n, kind: 0.02 * (n % 12 + 1) if kind == "leak" else 0.1))
MONTHS = ["--by", "day", "--period", "month"]
THINGS = [
    "jacket",
    "staff",
    "ceiling",
    "view",
    "visit",
    "monday",
    "worst",
    "rude",
    "tiny",
    "big",
    "large",
    "small",
    "lovely",
    "leaked",
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder, flags = (
        tmp_path_factory.mktemp("findings"),
        ["--id-column", "key", "--label-column", "stars"],
    )
    cells = (
        [
            f"k{i}",
            f"2024-{i % 12 + 1:02}-03" if i < 1200 else "2025-01-09",
            SHOPS[i % 8],
            5 - 2 * ("rude" in kinds) - i % 2,
            text
            + " The battery life is long." * (i % 7 == 0)
            + " The wait was long." * (i % 9 == 0),
        ]
        for i, (text, kinds) in enumerate(DOCUMENTS)
    )
    corpus = write_csv(folder / "a.csv", ["key", "day", "shop", "stars", "text"], cells)
    run(
        "build", corpus, *flags, *MONTHS, "--report", folder / "months.html", "-o", folder / "d.csv"
    )
    run("findings", corpus, *flags, "-o", folder / "f.csv", "--evidence", folder / "e.csv")
    themes = write(folder / "t.csv", "term,score,theme\n" + "".join(f"{t},0,{t}\n" for t in THINGS))
    run("report", themes, corpus, "--by", "shop", "-o", folder / "shops.html")
    return folder


@pytest.fixture
def page(open_page, built):
    shutil.copytree(built, ".", dirs_exist_ok=True)
    return open_page("months.html")


def read(name):
    return parse(Path(name).read_text("utf-8"))


def ids_shown(page):
    return {text.split()[1] for text in page.locator("blockquote small").all_inner_texts()}


def open_finding(page, name):
    page.locator(f'.findings .count[data-finding*="{name}"]').first.click()


def test_it_opens_on_the_findings_with_the_files_figures(page):
    expect(page.locator("h2").first).to_have_text("What people complain of")
    for row, item in zip(
        read("f.csv"), page.locator(".findings li").all_text_contents(), strict=True
    ):
        share, low, high = (percent(float(row[name])) for name in ("share", "ci_low", "ci_high"))
        assert item.startswith(row["finding"])
        assert f"{share} ({low[:-1]}–{high}) · {int(row['documents']):,}{row['example']}" in item
        assert ("rising" in item) == ("leak" in row["finding"])
        if row["finding"] == "rude staff":
            assert f"costs {float(row['impact']):.2f} stars" in item


def test_every_count_leads_to_its_documents(page):
    rude = {row["id"] for row in read("e.csv") if row["finding"] == "rude staff"}
    open_finding(page, "rude staff")
    expect(page.locator("#passages")).to_contain_text(
        re.compile(f"random sample: 50 of the {len(rude)}.*--evidence")
    )
    assert len(ids_shown(page) & rude) == 50
    expect(page.locator("blockquote u").first).to_have_text("staff")
    expect(page.locator("blockquote mark").first).to_have_text(re.compile("rude|unfriendly"))
    page.keyboard.press("Escape")
    page.locator('circle[data-finding="rude staff"][data-group="2024-03"]').click()
    assert set() < ids_shown(page) <= {key for key in rude if int(key[1:]) % 12 == 2}
    page.keyboard.press("Escape")
    page.locator('.themes .count[data-side="negative"]').first.click()
    assert len(ids_shown(page)) == 50


def test_a_trend_is_told_and_its_chart_has_values_sizes_ticks_and_thin_periods(page):
    figure = page.locator(".charts figure").first
    expect(figure.locator("figcaption")).to_have_text(
        re.compile(r"Rising, from \d(\.\d)?% to [23]\d% \(2024-01 to 2024-12\)\.")
    )
    labels = figure.locator("svg text").all_text_contents()
    assert {"0%", "100", "7", "2024-01", "2025-01"} <= {*labels}
    assert sum(label.startswith("2024") for label in labels) > 2
    assert (
        figure.locator("circle.thin").count(),
        len(figure.locator("polyline").get_attribute("points").split()),
    ) == (1, 12)


def test_all_themes_and_groups_are_told_apart_also_on_a_phone(open_page, built):
    page = open_page(built / "shops.html")
    tables = page.get_by_role("group", name="Themes by group")
    assert sorted(tables.locator("thead bdi").all_text_contents()) == SHOPS
    assert sorted(tables.first.locator("tbody th").all_text_contents()) == sorted(THINGS)
    tables.first.locator("td .count[data-group]").first.click()
    assert len({int(key) % 8 for key in ids_shown(page)}) == 1
    page.keyboard.press("Escape")
    page.set_viewport_size({"width": 360, "height": 700})
    assert tables.first.evaluate("table => (table.scrollLeft = 200, table.scrollLeft)") > 50
    assert tables.first.locator("tbody th").first.bounding_box()["x"] >= 0
    page.get_by_label("Order").select_option("specificity -1")
    expect(page.locator("#terms td.specificity").first).to_be_visible()
    assert page.locator("html").evaluate("root => root.scrollWidth") <= 360


def test_corrections_download_as_a_codebook(page):
    open_finding(page, "rude staff")
    page.get_by_label("Name", exact=True).fill("=Manners, mostly")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    open_finding(page, "leak")
    page.get_by_label("Join with").select_option(label="=Manners, mostly")
    page.keyboard.press("Escape")
    open_finding(page, "small")
    page.get_by_role("button", name="Reject finding").click()
    page.reload()
    page.get_by_role("button", name="Close").click()
    found = rows("findings", "a.csv", "--codebook", download(page, "codebook.csv"))
    counts = {row["finding"]: (int(row["documents"]), row["status"]) for row in found}
    assert counts["'=Manners, mostly"] == (
        sum(bool({"rude", "leak"} & {*k}) for _, k in DOCUMENTS),
        "",
    )
    assert [each for each in counts.values() if each[1]] == [(0, "rejected")]


def test_a_term_shows_its_targets(page, open_page):
    rows = open_page("months.html", "#term=long").locator("#targets tbody tr")
    expect(rows.filter(has_text="wait")).to_contain_text("complaint")
    expect(rows.filter(has_text=re.compile("battery|life"))).to_contain_text("praise")


@pytest.mark.slow
def test_it_prints_in_dark_ink_with_whole_headers(open_page, built):
    page = open_page(built / "months.html", scheme="dark")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    ink = "canvas => getComputedStyle(canvas).getPropertyValue('--faint-ink').trim()"
    assert page.locator("canvas").evaluate(ink) == "#555"
    assert re.search(r"Term\s+Score\s+Interval\s+Polarity\s+Documents\s+Specificity", printed(page))
