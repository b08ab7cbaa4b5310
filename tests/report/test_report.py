"""The report in a real browser."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from support import EXAMPLE, rows, run, texts, write

from lexicon._corpus import chunk
from lexicon._report import report

MARKUP = "</script><img src=x onerror=alert(1)> \x1b[31m quaxle =) awful"


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def open_page(browser):
    context, faults = browser.new_context(offline=True), []

    def opened(name):
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", faults.append)
        page.on(
            "request",
            lambda request: (
                request.url.endswith(name)
                or request.url.startswith("blob:")
                or faults.append(request)
            ),
        )
        page.goto(Path(name).absolute().as_uri())
        expect(page.locator("#count")).to_contain_text(" of ")
        return page

    yield opened
    context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    lines = [
        *texts(300),
        *[f"{MARKUP}. Evilword"] * 6,
        "A wonderful perfect great pan if a bit flimsy and I love it",
    ]
    run(
        "build",
        write("a.txt", "\n".join(lines)),
        "-o",
        "d.csv",
        "--report",
        "r.html",
        "--overrides",
        write("old.csv", "monday,remove\n"),
    )
    return open_page("r.html")


def listed(page):
    return page.locator("tbody [data-term]").all_inner_texts()


def open_term(page, term):
    page.get_by_label("Search").fill(term)
    page.locator("tbody [data-term]").first.press("Enter")
    expect(page.locator("#term")).to_have_text(term)


def test_search_sort_and_filter(page):
    page.get_by_label("Search").fill("GOOD")
    assert {"good", "not good"} <= set(listed(page))
    assert all("good" in term for term in listed(page))
    page.get_by_label("Polarity").select_option("negative")
    assert listed(page) == ["not good"]
    page.get_by_label("Polarity").select_option("")
    page.get_by_label("Search").fill("")
    page.get_by_role("button", name="Documents").click()
    assert set(listed(page)[:3]) == {"the", "is", "it"}
    page.get_by_role("button", name="Documents").click()
    assert "the" not in listed(page)


def test_a_term_opens_passages_for_and_against_and_its_phrases(page):
    open_term(page, "flimsy")
    expect(page.locator("blockquote b").first).to_have_text("flimsy")
    expect(page.locator("h3:text('disagree') ~ blockquote")).to_contain_text("a.txt, line 307")
    page.keyboard.press("Escape")
    open_term(page, "good")
    page.locator("#related").get_by_role("button", name="not good").click()
    expect(page.locator("#term")).to_have_text("not good")


def test_markup_stays_text(page):
    open_term(page, "evilword")
    expect(page.locator("blockquote")).to_contain_text("\\x1b[31m quaxle =) awful")
    expect(page.locator("blockquote")).to_contain_text("</script><img src=x")
    assert page.locator("img").count() == 0


def test_build_obeys_the_downloaded_overrides(page):
    open_term(page, "sturdy")
    page.get_by_role("button", name="Reject term").click()
    page.keyboard.press("Escape")
    open_term(page, "=)")
    page.get_by_label("Your score").fill("2.5")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    download.value.save_as("overrides.csv")
    assert '"\'=)",2.5' in Path("overrides.csv").read_text("utf-8")
    scores = {
        row["term"]: row["score"] for row in rows("build", "a.txt", "--overrides", "overrides.csv")
    }
    assert scores["'=)"] == "2.5000"
    assert not {"sturdy", "monday"} & set(scores)


def test_it_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.locator("html").evaluate("root => root.scrollWidth") <= 360


def test_it_shrinks_to_its_budget_and_says_so(open_page, monkeypatch):
    run("build", EXAMPLE, "-o", "d.csv", "--report", "whole.html")
    budget = Path("whole.html").stat().st_size - 6000
    monkeypatch.setattr(report, "MOST_BYTES", budget)
    run("report", "d.csv", EXAMPLE, "-o", "r.html")
    assert Path("r.html").stat().st_size <= budget
    expect(open_page("r.html").locator("dl")).to_contain_text("weak terms are not listed")


def test_it_is_the_same_however_it_is_made(monkeypatch):
    run("build", EXAMPLE, "-o", "d.csv", "--report", "a.html")
    monkeypatch.setattr(chunk, "CHUNK_CHARACTERS", 500)
    run("report", "d.csv", EXAMPLE, "-o", "b.html", "--threads", 3)
    assert Path("a.html").read_bytes() == Path("b.html").read_bytes()


def test_standard_input_serves_both_the_build_and_the_report():
    run("build", "-", "--report", "r.html", stdin=EXAMPLE.read_bytes())
    assert "standard input: 120 documents" in Path("r.html").read_text("utf-8")
