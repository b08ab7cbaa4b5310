"""The report in real browsers."""

import re
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from pages import download, printed
from playwright.sync_api import expect
from stays import stays
from support import EXAMPLE, rows, run, write, write_csv

import lexicon
from lexicon._corpus.input import chunk
from lexicon._report import contents, report

MARKUP = "</script><img src=x onerror=alert(1)> \x1b[31m evilword =) awful"
MORE = [
    *[MARKUP, "Well-made", "The tap leaks", "A bad leak", "Groß and fine"] * 6,
    *["Incomprehensibilities and disappointments"] * 6,
    "A wonderful perfect great hotel if a bit filthy and I love it",
    "It was never filthy",
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder, texts = tmp_path_factory.mktemp("report"), stays(300) + MORE
    cells = (
        [f"2024-{i % 12 + 1:02}-01", ["North", "<b>South"][i % 2], t] for i, t in enumerate(texts)
    )
    corpus = write_csv(folder / "a.csv", ["date", "shop", "text"], cells)
    overrides = write(folder / "old.csv", "monday,remove\nwaiter,-2\n")
    flags = ["--keep-duplicates", "--overrides", overrides, "--themes", 3, "--by", "shop"]
    run("build", corpus, *flags, "-o", folder / "d.csv", "--report", folder / "r.html")
    by_month = ["--by", "date", "--period", "month"]
    run("report", folder / "d.csv", corpus, *by_month, "-o", folder / "months.html")
    return folder


@pytest.fixture
def page(open_page, built):
    shutil.copytree(built, ".", dirs_exist_ok=True)
    return open_page("r.html")


def listed(page):
    return page.locator("#terms [data-term]").all_inner_texts()


def open_term(page, term):
    page.get_by_label("Search").fill(term)
    page.locator("#terms [data-term]").first.press("Enter")
    expect(page.locator("#term")).to_have_text(term)


def set_score(page, term, typed):
    open_term(page, term)
    page.get_by_label("Your score").fill(typed)
    page.keyboard.press("Enter")
    verdict = page.locator("#verdict").inner_text()
    page.keyboard.press("Escape")
    page.wait_for_function("() => !location.hash")
    return verdict


def corrections(page):
    page.get_by_label("Search").fill("")
    page.get_by_label("Show").select_option("corrected")
    found = page.locator("#terms tbody th").all_inner_texts()
    page.get_by_label("Show").select_option("families")
    return sorted(found)


def test_it_leads_from_a_theme_to_its_terms_and_their_passages(page):
    expect(page.locator("#facts")).to_contain_text("text from 'text'; groups from 'shop'")
    theme = lexicon.Dictionary.load("d.csv")["pillows"].theme
    page.locator(f'.themes [data-theme="{theme}"]').first.click()
    page.locator("#related").get_by_role("button", name="pillows", exact=True).click()
    expect(page.locator("blockquote b").first).to_have_text(re.compile("pillows", re.IGNORECASE))
    page.keyboard.press("Escape")
    open_term(page, "leaks")
    expect(page.locator("h3:text('other forms') + ul")).to_contain_text("leak")
    expect(page.locator("#figures")).to_contain_text("The range that the true score lies in")


def test_search_sort_and_filter(page):
    for query, first in [("HELPFUL", "helpful"), ("well-made", "well made"), ("GROSS!", "groß")]:
        page.get_by_label("Search").fill(query)
        assert listed(page)[0] == first
    page.get_by_label("Search").fill("helpful")
    page.get_by_label("Polarity").select_option("negative")
    assert {term.split()[0] for term in listed(page)} == {"unhelpful"}
    page.get_by_label("Polarity").select_option("")
    page.get_by_label("Search").fill("")
    page.get_by_role("button", name="Documents").click()
    assert listed(page)[0] == "the"


def test_corrections_outlast_a_reload_and_add_up_over_rebuilds(page, open_page):
    assert set_score(page, "=)", "2.5") == "set by you to +2.50"
    page.reload()
    page.locator("#terms tbody tr").first.wait_for()
    expected = ["=) set by you to +2.50", "monday rejected by you", "waiter set by you to -2.00"]
    assert corrections(page) == expected
    run("build", "a.csv", "--keep-duplicates", "--overrides", download(page), "--report", "r.html")
    page = open_page("r.html")
    set_score(page, "rude", "remove")
    scores = {r["term"]: r["score"] for r in rows("build", "a.csv", "--overrides", download(page))}
    assert (scores["'=)"], scores["waiter"]) == ("2.5000", "-2.0000")
    assert not {"rude", "monday"} & set(scores)


def test_a_file_of_corrections_can_be_loaded(page):
    page.locator("#load").set_input_files(write("bad.csv", "stale,1\nrude,often\n").absolute())
    expect(page.locator("#loaded")).to_contain_text("line 2")
    page.locator("#load").set_input_files(
        write("a.tsv", "\ufeffterm;score\r\nstale;-1,5\r\n").absolute()
    )
    expect(page.locator("#loaded")).to_contain_text("Loaded 1")
    assert "stale set by you to -1.50" in corrections(page)


def test_built_corrections_have_no_interval_and_can_be_undone(page):
    for term in ("waiter", "monday"):
        open_term(page, term)
        expect(page.locator("#figures")).not_to_contain_text("Interval")
        page.get_by_role("button", name="Undo").click()
        page.keyboard.press("Escape")
    run("build", "a.csv", "--overrides", download(page).rename("overrides (1).csv"), "-o", "d.csv")
    assert lexicon.Dictionary.load("d.csv")["waiter"].score != -2


def test_a_dictionary_is_refused_as_corrections_and_a_load_can_be_undone(page):
    before = corrections(page)
    page.locator("#load").set_input_files("d.csv")
    expect(page.locator("#loaded")).to_contain_text("that is a dictionary")
    page.locator("#load").set_input_files(write("more.csv", "waiter,3\nbed,-1\n"))
    expect(page.locator("#loaded")).to_contain_text("Loaded 2")
    page.locator("#unload").click()
    assert corrections(page) == before


def test_a_score_is_read_as_it_was_meant_or_refused(page):
    verdicts = [set_score(page, "rude", typed) for typed in ("-1,5", "−2", "1,2,3", "")]
    assert verdicts[:2] == ["set by you to -1.50", "set by you to -2.00"]
    assert all(verdict.startswith("Type a number") for verdict in verdicts[2:])


def test_names_in_the_plot_open_their_terms_by_mouse_and_keyboard_at_any_zoom(page):
    names = page.locator("#plot-names button")
    names.first.wait_for()
    whole = names.all_inner_texts()
    for name in names.all()[:6]:
        name.click()
        expect(page.locator("#term")).to_have_text(name.inner_text())
        page.keyboard.press("Escape")
    page.locator("#plot").press("+")
    assert names.all_inner_texts() != whole
    page.get_by_role("button", name="Show all").click()
    page.locator("#plot").press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#term")).to_have_text(whole[0])


def test_only_uses_on_the_other_side_disagree(page):
    open_term(page, "filthy")
    against = page.locator("h3:text('disagree') ~ blockquote p")
    expect(against).to_have_text(["It was never filthy"])


def test_markup_stays_text(page):
    open_term(page, "evilword")
    expect(page.locator("blockquote")).to_contain_text("\\x1b[31m evilword =) awful")
    expect(page.locator("blockquote")).to_contain_text("</script><img src=x")
    assert page.locator("img").count() == 0


def test_a_term_has_a_link_and_prints_alone(page, open_page):
    open_term(page, "well made")
    linked = open_page("r.html", page.evaluate("location.hash"))
    expect(linked.locator("#term")).to_have_text("well made")
    text = printed(linked)
    assert text.count("Uses that agree") == text.count("Uses that disagree") == 1
    assert "What people" not in text


def test_it_fits_a_phone_with_whole_words(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.get_by_label("Search").fill("incompre")
    assert page.locator("html").evaluate("root => root.scrollWidth") <= 360
    word = page.locator("#terms bdi").first
    assert word.evaluate("node => [node.textContent, node.getClientRects().length]") == [
        "incomprehensibilities",
        1,
    ]


def test_it_shrinks_to_its_budget_and_says_what_is_left_out(open_page, monkeypatch):
    monkeypatch.setattr(contents, "_TERMS_WITH_PASSAGES", 4)
    run("build", EXAMPLE, "-o", "d.csv", "--report", "whole.html")
    page = open_page("whole.html", "#term=lid")
    expect(page.locator("#passages")).to_contain_text("left out, to keep the report small")
    monkeypatch.setattr(report, "MOST_BYTES", Path("whole.html").stat().st_size - 2500)
    run("report", "d.csv", EXAMPLE, "-o", "r.html")
    assert Path("r.html").stat().st_size <= report.MOST_BYTES
    expect(open_page("r.html").locator("#facts")).to_contain_text("weak terms are not listed")


def test_a_comparison_prints_every_row(open_page):
    lists = (write(f"d{s}.csv", "".join(f"word{i}x,{s}\n" for i in range(67))) for s in (1, -1))
    run("compare", *lists, "-o", "c.html")
    text = printed(open_page("c.html"))
    assert len(set(re.findall(r"word\d+x", text.partition("Change sign")[2]))) == 67


def test_an_explanation_gives_each_words_side_and_size_as_text(open_page):
    run("explain", "A great but flimsy pan", "--html", "e.html")
    sizes = open_page("e.html").locator("rt").all_inner_texts()
    assert (len(sizes), sizes[3][0]) == (5, "-")


def test_a_family_stands_by_its_commonest_form_that_fits(open_page):
    entries = [
        ("leak", 0.1, "neutral", 3),
        ("leaks", -1, "negative", 90),
        ("leaking", -3, "negative", 9),
    ]
    lines = "".join(
        f"{term},{score},{side},{count},leak,t\n" for term, score, side, count in entries
    )
    write("d.csv", f"term,score,polarity,documents,family,theme\n{lines}fine,1,positive,9,fine,t\n")
    run("report", "d.csv", EXAMPLE, "-o", "r.html")
    page = open_page("r.html")
    assert listed(page) == ["fine", "leaks"]
    set_score(page, "leaks", "remove")
    page.get_by_label("Search").fill("")
    assert "leaking" in listed(page)
    assert "leaks" not in page.locator("#plot-names button").all_inner_texts()
    page.get_by_label("Polarity").select_option("neutral")
    assert listed(page) == ["leak"]


def test_a_change_of_sign_moves_a_term_to_the_other_list(page, open_page):
    set_score(page, "filthy", "3")
    run("build", "a.csv", "--overrides", download(page), "-o", "d.csv", "--report", "next.html")
    page = open_page("next.html")
    page.get_by_label("Polarity").select_option("positive")
    assert "filthy" in listed(page)
    page.get_by_label("Polarity").select_option("negative")
    assert "filthy" not in listed(page)


def test_a_negated_word_that_keeps_its_side_does_not_disagree():
    texts = ["Don't waste your money", "I could not love these more", "No waste at all, I love it"]
    found = lexicon.report({"waste": -2, "love": 2}, texts).to_frame()
    against = found[(found["term"] == "waste") == (found["reads"] == "positive")]
    assert set(against["passage"]) <= {texts[2]} and len(found) >= 3


def test_the_later_correction_stands_in_both_reports_of_a_corpus(page, open_page):
    set_score(page, "rude", "-1")
    flags = ["--keep-duplicates", "--by", "shop", "--overrides", download(page)]
    run("build", "a.csv", *flags, "--report", "second.html")
    page.goto(Path("second.html").absolute().as_uri())
    set_score(page, "rude", "-3")
    assert '"rude",-3' in download(page).read_text("utf-8")
    # Firefox keeps a store for each file, so there the second report takes the first one's name.
    if page.context.browser.browser_type.name == "firefox":
        shutil.copy("r.html", "second.html")
        page.reload()
    else:
        page.goto(Path("r.html").absolute().as_uri())
    page.locator("#terms tbody tr").first.wait_for()
    assert '"rude",-3' in download(page).read_text("utf-8")


@pytest.mark.parametrize(
    "content", ["Leaks,-3,why\nWell-Made,2,\n", "note;Term;Score\nx;LEAKS;-3\n;well-made;2\n"]
)
def test_loaded_corrections_are_read_as_the_build_reads_them(page, content):
    page.locator("#load").set_input_files(write("own.csv", content).absolute())
    expect(page.locator("#loaded")).to_contain_text("Loaded 2")
    built = lexicon.build("a.csv", overrides="own.csv").record["settings"]["overrides"]
    assert {f"{t} set by you to {s:+.2f}" for t, s in built.items()} <= set(corrections(page))


def test_back_closes_a_panel_and_a_link_to_nothing_says_so(page, open_page):
    open_term(page, "rude")
    page.evaluate("history.back()")
    expect(page.locator("#evidence")).to_be_hidden()
    assert page.evaluate("location.href").endswith("r.html")
    expect(open_page("r.html", "#term=zorblat").locator("#figures")).to_contain_text("no such term")


def test_a_dictionary_from_another_corpus_is_named_apart():
    dictionary = lexicon.build(lexicon.Corpus(EXAMPLE, label_column="stars"))
    facts = lexicon.report(dictionary, write("stays.txt", "\n".join(stays(40))))._contents.facts
    assert "another corpus, reviews.csv, with its labels in 'stars'" in facts["Dictionary"]
    assert "stars" not in facts["Columns"] and "stays.txt" in facts["Corpus"]


def test_chinese_passages_are_marked_as_chinese(open_page):
    run(
        "build",
        write("a.txt", "\n".join(["房间很脏。", "服务很好。"] * 9)),
        "--keep-duplicates",
        "--report",
        "r.html",
    )
    page = open_page("r.html")
    page.locator(".findings .term").first.click()
    own = page.locator("q, blockquote p, .findings bdi, #terms bdi")
    assert set(own.evaluate_all("nodes => nodes.map((node) => node.lang)")) == {"zh"}


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.slow
def test_it_follows_the_colour_scheme_with_no_serious_violation(built, open_page, scheme):
    run("compare", built / "d.csv", write("g.csv", "rude,1\nstale,-1\n"), "-o", "c.html")
    for name, fragment in [
        ("r.html", ""),
        ("r.html", "#term=filthy"),
        ("months.html", "#finding=rude+staff"),
        ("months.html", ""),
        ("c.html", ""),
    ]:
        page = open_page(name if name == "c.html" else built / name, fragment, scheme)
        paper = page.locator("body").evaluate("body => getComputedStyle(body).backgroundColor")
        assert (paper == "rgb(255, 255, 255)") == (scheme == "light")
        found = Axe().run(page).response["violations"]
        assert [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ] == []


def test_it_is_the_same_however_it_is_made(monkeypatch):
    run("build", EXAMPLE, "-o", "d.csv", "--report", "a.html")
    monkeypatch.setattr(chunk, "CHUNK_CHARACTERS", 500)
    run("report", "d.csv", EXAMPLE, "-o", "b.html", "--threads", 3)
    assert Path("a.html").read_bytes() == Path("b.html").read_bytes()


def test_standard_input_serves_both_the_build_and_the_report():
    run("build", "-", "--report", "r.html", stdin=EXAMPLE.read_bytes())
    assert "Findings in standard input</h1>\n  <p>\n    120 documents" in Path("r.html").read_text(
        "utf-8"
    )
