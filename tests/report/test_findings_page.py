"""The report's findings, groups and periods in real browsers."""

import re
import shutil
from pathlib import Path

import pytest
from complaints import complaining
from pages import download, printed, serious_violations
from playwright.sync_api import expect
from scipy.stats import binomtest
from support import parse, rows, run, write, write_csv

from lexicon._base.percentages import percent

SHOPS = [
    f"The shop by the old harbour bridge, in the far north of the town, number {n}"
    for n in range(8)
]
DOCUMENTS = list(complaining(1207, lambda n, kind: 0.02 * (n % 12 + 1) if kind == "leak" else 0.1))
IS_WHOLE = """cells => cells.length > 0 && cells.every(cell =>
    cell.scrollWidth <= cell.clientWidth + 1 && cell.getBoundingClientRect().right <= innerWidth)"""
MONTHS = ["--by", "day", "--period", "month"]
THINGS = "jacket staff ceiling view visit monday worst rude tiny big large small lovely leaked"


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
    outputs = [
        "-o",
        folder / "f.csv",
        "--evidence",
        folder / "e.csv",
        "--report",
        folder / "f.html",
    ]
    run("findings", corpus, *flags, *outputs)
    themes = write(
        folder / "t.csv", "term,score,theme\n" + "".join(f"{t},0,{t}\n" for t in THINGS.split())
    )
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


@pytest.mark.parametrize("name", ["months.html", "f.html"])
def test_it_opens_on_the_findings_with_the_files_figures(page, open_page, name):
    page = open_page(name)
    expect(page.locator("h2").first).to_have_text("Complaints")
    expect(page.locator("main")).to_contain_text(re.compile(r"\(\d+%\) join no finding"))
    for row, item in zip(
        read("f.csv"), page.locator(".findings li").all_text_contents(), strict=True
    ):
        share, low, high = (percent(float(row[name])) for name in ("share", "ci_low", "ci_high"))
        assert item.startswith(row["finding"])
        assert f"{share} ({low[:-1]}–{high}) · {int(row['documents']):,}{row['example']}" in item
        assert ("rising" in item) == ("leak" in row["finding"] and name == "months.html")
        if "rude" in row["finding"]:
            assert f"costs {float(row['impact']):.2f} stars" in item


def test_every_count_leads_to_its_documents(page):
    rude = {row["id"] for row in read("e.csv") if "rude" in row["finding"]}
    open_finding(page, "rude")
    expect(page.locator("#passages")).to_contain_text(
        re.compile(f"random sample: 50 of the {len(rude)}.*--evidence")
    )
    assert len(ids_shown(page) & rude) == 50
    expect(page.locator("blockquote u").first).to_have_text("staff")
    expect(page.locator("blockquote mark").first).to_have_text(re.compile("rude|unfriendly"))
    page.keyboard.press("Escape")
    page.locator('circle[data-finding*="rude"][data-group="2024-03"]').click()
    assert set() < ids_shown(page) <= {key for key in rude if int(key[1:]) % 12 == 2}
    page.keyboard.press("Escape")
    page.locator('.themes .count[data-side="negative"]').first.click()
    assert len(ids_shown(page)) == 50


def test_a_trend_is_told_and_its_chart_has_values_sizes_ticks_and_thin_periods(page):
    figure = page.locator(".charts figure").first
    expect(figure.locator("figcaption")).to_have_text(
        re.compile(
            r"Rising, from \d(\.\d)?% to [23]\d% along the fitted line \(2024-01 to 2024-12\)\."
        )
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
    assert sorted(tables.first.locator("tbody th").all_text_contents()) == sorted(THINGS.split())
    tables.first.locator("td .count[data-group]").first.click()
    assert len({int(key) % 8 for key in ids_shown(page)}) == 1
    page.keyboard.press("Escape")
    page.set_viewport_size({"width": 360, "height": 700})
    assert tables.first.locator("td").evaluate_all(IS_WHOLE)
    page.get_by_label("Order").last.select_option("specificity -1")
    expect(page.locator("#terms td.specificity").first).to_be_visible()
    assert page.locator("html").evaluate("root => root.scrollWidth") <= 360


def test_corrections_download_as_a_codebook(page):
    open_finding(page, "rude")
    page.get_by_label("Name", exact=True).fill("=Manners, mostly")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    open_finding(page, "leak")
    page.get_by_label("Join with").select_option(label="=Manners, mostly")
    page.keyboard.press("Escape")
    open_finding(page, "big")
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


def dear():
    return next(row["finding"] for row in read("f.csv") if "overpriced" in row["wordings"])


def downloaded(page):
    page.keyboard.press("Escape")
    found = rows("findings", "a.csv", "--codebook", download(page, "codebook.csv"))
    return {row["finding"]: row for row in found}


def test_a_later_edit_keeps_the_earlier_one(page):
    open_finding(page, "leak")
    page.get_by_label("Join with").select_option(label=dear())
    page.get_by_label("Name", exact=True).fill("Upkeep")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    open_finding(page, "rude")
    page.get_by_role("button", name="Reject finding").click()
    page.get_by_label("Name", exact=True).press("Enter")
    found = downloaded(page)
    assert int(found["Upkeep"]["documents"]) == sum(
        bool({"dear", "leak"} & {*k}) for _, k in DOCUMENTS
    )
    assert [row["status"] for name, row in found.items() if "rude" in name] == ["rejected"]


def test_a_name_in_use_says_that_it_joins(page):
    open_finding(page, "leak")
    page.get_by_label("Name", exact=True).fill(dear().upper().replace(" ", "  "))
    page.keyboard.press("Enter")
    expect(page.locator("#recoding")).to_contain_text(f"will be joined with {dear()}")


def test_a_rejected_finding_is_listed_after_a_rebuild_and_can_be_restored(page, open_page):
    open_finding(page, "leak")
    page.get_by_role("button", name="Reject finding").click()
    downloaded(page)
    run("findings", "a.csv", "--codebook", "codebook.csv", "--report", "next.html")
    page.evaluate("localStorage.clear()")
    page = open_page("next.html")
    assert not page.locator('.findings [data-finding*="leak"]').count()
    page.locator('[data-finding*="leak"]').first.click()
    page.get_by_role("button", name="Restore").click()
    (row,) = (row for name, row in downloaded(page).items() if "leak" in name)
    assert int(row["documents"]) == sum("leak" in kinds for _, kinds in DOCUMENTS)


def test_a_passage_moves_to_another_finding_with_its_like(page):
    open_finding(page, "rude")
    quote = page.locator(
        "#passages blockquote", has=page.locator("mark", has_text="unfriendly")
    ).first
    quote.get_by_text("Whole document").click()
    expect(quote.locator("details p")).to_contain_text(re.compile(r"^Visit v0x\d+\."))
    quote.get_by_role("button", name="Not this finding").click()
    quote.get_by_label("The finding that it belongs to").select_option(label=dear())
    found = downloaded(page)
    assert int(found[dear()]["documents"]) == sum(
        "dear" in kinds or "unfriendly" in text for text, kinds in DOCUMENTS
    )
    assert [int(row["documents"]) for name, row in found.items() if "rude" in name] == [
        sum("rude" in text for text, _ in DOCUMENTS)
    ]


def test_a_near_statement_is_added_with_one_key(open_page):
    write(
        "a.csv",
        "text\n"
        + "".join(f"Stay {n}. The ceiling leaked.\n" for n in range(9))
        + "The ceiling was stained.\n",
    )
    write("c.csv", "finding,polarity,wordings,excluded\nLeaks,negative,ceiling: leaked,\n")
    (before,) = rows("findings", "a.csv", "--codebook", "c.csv", "--report", "r.html")
    page = open_page("r.html")
    open_finding(page, "Leaks")
    expect(page.locator("#related blockquote").first).to_contain_text("stained")
    page.keyboard.press("a")
    assert (before["documents"], downloaded(page)["Leaks"]["documents"]) == ("9", "10")


def test_marked_passages_give_the_precision_with_wilsons_interval(page):
    open_finding(page, "rude")
    for key in "rrrrwrrrrw":
        page.keyboard.press(key)
    interval = binomtest(8, 10).proportion_ci(method="wilson")
    expect(page.locator("#precision")).to_contain_text(
        f"Precision 80% (95% interval: {interval.low:.0%} to {interval.high:.0%})"
    )
    assert serious_violations(page) == []


def test_findings_are_ordered_by_a_cost_of_one_sign_and_unit(page):
    page.locator("#finding-order").select_option("cost")
    first = page.locator(".findings li").first
    expect(first).to_contain_text(re.compile(r"rude.*costs 0\.\d\d stars"))
    first.locator(".count").click()
    cost = re.search(r"costs (0\.\d\d) stars", first.text_content())[1]
    expect(page.locator("#figures")).to_contain_text(
        re.compile(rf"{cost} stars.*0\.\d\d to 0\.\d\d")
    )
    assert not re.search(r"[−-]0\.00\b|\b1 findings", page.locator("body").text_content())


def test_a_panel_has_whole_figures_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    open_finding(page, "leak")
    page.locator("#figures summary").click()
    assert page.locator("#figures td").evaluate_all(IS_WHOLE)


def test_it_names_its_id_column_and_codebook_and_no_folder(page, open_page):
    codebook = Path("f.csv").absolute()
    run(
        "findings",
        Path("a.csv").absolute(),
        "--id-column",
        "key",
        "--codebook",
        codebook,
        "--report",
        "r.html",
    )
    text = open_page("r.html").locator("main").text_content()
    assert ("key" in text, "f.csv" in text, str(codebook.parent) in text) == (True, True, False)


def test_a_comparison_of_findings_says_what_changed(page, open_page):
    texts = (
        text
        for text, _ in complaining(
            1207, lambda _, kind: 0.3 if kind == "rude" else 0.1 * (kind != "leak")
        )
    )
    run("findings", write("b.txt", "\n".join(texts)), "--codebook", "f.csv", "-o", "g.csv")
    run("compare", "f.csv", "g.csv", "-o", "c.html")
    page = open_page("c.html")
    assert re.search("(?s)Rising.*rude.*Gone.*leak", page.locator("body").inner_text())
    assert not page.locator("tr", has_text=dear()).count()
    assert serious_violations(page) == []


@pytest.mark.slow
def test_a_panel_of_several_pages_prints_whole(page):
    open_finding(page, "rude")
    ids = ids_shown(page)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    text = printed(page)
    assert {*re.findall(r"id (k\d+)", text)} >= ids
    assert len(ids) >= 50
    assert re.match(r"\s*\S.*rude", text)
    assert re.search(r"stars.*0\.\d\d to 0\.\d\d", text, re.DOTALL)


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
