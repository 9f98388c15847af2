"""Reload and Back, for a `window` that is Airflow's frame or the browser's own page."""

import re
import zipfile

from playwright.sync_api import expect


def check_search_history(page, window, airflow=None):
    """Starts on any of our pages. Some long judgments must have the word verdachte."""

    def expect_the_search():
        expect(window.get_by_role("searchbox")).to_have_value("verdachte")
        expect(hit).to_be_visible()

    def scrolled():
        return window.locator("html").evaluate("() => scrollY")

    hit, text = window.locator(".results h2 a").first, window.locator("article.text")
    window.get_by_role("link", name="Judgments", exact=True).click()
    expect(hit).to_be_visible()
    window.get_by_role("searchbox").fill("verdachte")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("q=verdachte"))
    window.get_by_text("Download this result").click()
    with page.expect_download() as download:
        window.get_by_role("link", name="CSV").first.click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert "lexflow-nl.csv.manifest.json" in archive.namelist()

    hit.click()
    page.wait_for_url(re.compile("judgment[?]id="))
    window.get_by_role("link", name="Go to what your search found").click()
    page.wait_for_url(re.compile("#hit-"))
    last = text.locator("p").last
    last.evaluate("p => new Promise(done => { onscroll = () => done(); p.scrollIntoView() })")
    place = scrolled()
    page.reload()
    expect(last).to_be_in_viewport()
    assert scrolled() == place > 0
    page.go_back()
    page.wait_for_url(re.compile("judgment[?]id=[^#]*$"))
    expect(window.get_by_role("heading", level=1)).to_be_in_viewport()
    page.go_back()
    expect_the_search()
    page.go_forward()
    expect(text).to_be_visible()
    if airflow:
        page.get_by_role("link", name="Dags").click()
        page.wait_for_url(re.compile(f"^{airflow}/dags"))
        page.go_back()
        expect(text).to_be_visible()
    page.go_back()
    expect_the_search()


def check_pasted_texts(page, window):
    """The answer may be that the model has no champion."""
    field, answer = window.locator("textarea"), window.locator(".answer, .problem")
    typed = "De verdachte heeft een <b>fiets</b> & een tas gestolen."
    window.get_by_role("link", name="Try a model").click()
    page.wait_for_url(re.compile("/try$"))
    field.fill(typed)
    window.get_by_role("button", name="Ask the champion").click()
    expect(answer).to_contain_text("nl-charges")
    window.get_by_role("link", name="nl-statutes").click()
    page.wait_for_url(re.compile("model=nl-statutes$"))
    expect(field).to_have_value(typed)
    for step in (page.go_back, page.reload):
        step()
        expect(answer).to_contain_text("nl-charges")
        expect(field).to_have_value(typed)
    page.go_back()
    expect(answer).to_have_count(0)
    expect(field).to_have_value(typed)

    for account in (typed, typed * 100):
        window.get_by_role("navigation", name="Lexflow").get_by_text("Similar cases").click()
        page.wait_for_url(re.compile("/similar$"))
        field.fill(account)
        window.get_by_role("button", name="Find similar cases").click()
        window.locator(".results h2 a").first.click()
        page.wait_for_url(re.compile("judgment[?]id="))
        page.reload()
        page.go_back()
        expect(window.locator(".results h2 a").first).to_be_visible()
        expect(field).to_have_value(account)


def overflowing(window):
    """The page, and the tabs, tables and charts that are wider than their place."""
    return window.locator("html, .tabs, .scrolls, :has(> .chart)").evaluate_all(
        "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.className || e.tagName)"
    )
