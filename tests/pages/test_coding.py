from dataclasses import replace
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from lexflow.coding import queue
from lexflow.enrichment.enricher import enrich
from lexflow.ingest.withdrawal import withdraw_by_hand
from lexflow.judgment import PlainJudgment
from lexflow.store import own_labels, reading
from tests.support.judgments import record, save
from tests.support.labels import label
from tests.support.pages import Visitor, alerts, texts
from tests.support.rulings import BURGLARY, convicts, stored_as, trial

TRIAL = stored_as("RBAMS", trial(convicts("een gevangenisstraf van zes maanden", BURGLARY)))


@pytest.fixture
def coder(store, pages):
    save(store, *(PlainJudgment(f"c{n}", f"Case {n} is won.") for n in range(30)), corpus="own")
    visitor = Visitor(pages.url, "coder-a")
    with visitor.session:
        yield visitor


def form_of(page, action):
    return next(form for form in page.forms if form.action.endswith("/" + action))


def start(coder, kind="yes_no"):
    form = next(form for form in coder.get("labels").forms if "kind" in form.fields)
    return coder.send(form, corpus="own", name="Won?", kind=kind)


def coded(store):
    with store.reading() as connection:
        return own_labels.coded(connection, own_labels.require(connection, "own", "won"))


def test_only_an_editor_writes_and_only_from_our_own_page(store, pages, coder):
    review = start(coder)
    correction = form_of(coder.get("judgment", id="c1"), "correct")
    other = Visitor(pages.url, "coder-b")
    for form, change in ((form_of(review, "review"), "value"), (correction, "field-court")):
        edit = {change: "yes"}
        assert "may edit" in alerts(pages.send(form, 403, **edit))
        assert "not from your own page" in alerts(other.send(form, 403, **edit))
        coder.send(form, 403, token="", **edit)
        for headers in ({"Origin": "http://127.0.0.1:1"}, {"Sec-Fetch-Site": "same-site"}):
            assert "another site" in alerts(coder.send(form, 400, headers, **edit))
    assert coded(store) == [] and record(store, "c1")["corrections"] == {}
    assert not pages.get("judgment", id="c1").forms and not pages.get("labels").forms
    pages.get("review", 403, corpus="own", label="won")


def test_a_form_changes_only_what_was_edited(store, coder, tmp_path):
    save(store, TRIAL)
    enrich(store, "nl")
    form = form_of(coder.get("judgment", id=TRIAL.id), "correct")
    label(store, tmp_path, "id,area", f"{TRIAL.id},civil")
    edits = {"field-prison_days": "90", "field-instance": "", "field-laws_applied": "Sr 310"}
    assert "date" in alerts(coder.send(form, 400, **edits, **{"field-date": "soon"}))
    page = coder.send(form, **edits)
    assert "3 months" in texts(page, "//section[@class='card said']")[0]
    assert {n: c["value"] for n, c in record(store, TRIAL.id)["corrections"].items()} == {
        "area": "civil",
        "instance": None,
        "prison_days": 90,
        "laws_applied": ["Sr 310"],
    }

    save(store, replace(TRIAL, text=TRIAL.text + " Hersteld."))
    assert "text has just changed" in alerts(coder.send(form, 400, **edits))
    assert "The text has changed since: 1" in texts(coder.get("labels"), "//summary")
    page = coder.send(form_of(coder.get("judgment", id=TRIAL.id), "correct"))
    assert len(texts(page, "//*[@class='flag']")) == 3


def test_the_queue_mixes_random_chosen_and_second_opinions(store, coder, tmp_path, monkeypatch):
    def last_first(store, label, skip, count):
        pks = sorted(set(reading.select_pks(store, "own")) - skip, reverse=True)
        return [SimpleNamespace(pk=pk, probabilities={"yes": 0.6}, passages=[(0, 4)]) for pk in pks]

    monkeypatch.setattr(queue, "_suggestions", last_first)
    label(store, tmp_path, "id,won", *(f"c{n},yes" for n in range(10)), corpus="own", by="coder-b")
    own = own_labels.OwnLabel("own", "won", "yes_no")
    offers = queue.Queue(store)
    offers.rank(own)
    offered = [offers.next_for(own, "coder-a") for _ in range(10)]
    assert [offer.drawn[0] for offer in offered] == list("rcccrcccrg")
    assert offers.next_for(own, "coder-b").pk not in {offer.pk for offer in offered}

    page, reasons = coder.get("review", corpus="own", label="won"), []
    while page.xpath("//article"):
        reasons += texts(page, "//*[@id='why']")
        # A guess would sway the labels that the model is scored on.
        assert bool(page.xpath("//mark | //*[@class='guess']")) == reasons[-1].startswith("Chosen")
        page = coder.send(form_of(page, "review"), value="yes")
    assert len(reasons) == 30 and len(set(reasons)) == 3
    assert "coder-a and coder-b agree on 10 of 10." in texts(page, "//p")


def test_a_judgment_withdrawn_meanwhile_takes_no_label(store, coder):
    form = form_of(start(coder), "review")
    withdraw_by_hand(store, [form.fields["id"]])
    assert "withdrawn" in alerts(coder.send(form, 400, value="yes"))
    assert coded(store) == []


def test_in_a_browser(store, coder, browser, tmp_path):
    label(store, tmp_path, "id,topics", "c1,<b>rent</b>;noise", corpus="own")
    page, errors = browser.new_page(), []
    page.set_default_timeout(60_000)
    page.on("console", lambda line: errors.append(line.text))
    page.context.add_cookies([{"name": "_token", "value": "coder-a", "url": coder.url}])

    def press(*keys):
        with page.expect_navigation():
            for key in keys:
                page.keyboard.press(key)
        return page.locator("input[name=id]").first.input_value()

    page.goto(f"{coder.url}/labels")
    page.get_by_label("Name").fill("won")
    page.get_by_label("Corpus").select_option("own")
    page.get_by_label("Name").focus()
    first = press("Enter")
    second = press("y")
    press("n")
    assert {one.id: one.values for one in coded(store)} == {first: ["yes"], second: ["no"]}
    assert (press("u"), press("u")) == (second, first)
    assert press("s") != first and coded(store) == []

    page.goto(f"{coder.url}/labels")
    page.get_by_label("own-topics").get_by_label("Your initials").fill("B")
    id = press("Enter")
    press("1", "Enter")
    assert record(store, id)["own_labels"] == {"topics": ["<b>rent</b>"]}
    expect(page.get_by_role("status")).to_contain_text("1 by coder-a/B")
    page.set_viewport_size({"width": 375, "height": 600})
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    page.goto(f"{coder.url}/judgment?id=c1")
    page.get_by_text("Correct a field").click()
    page.get_by_label("Area").select_option("civil")
    page.get_by_role("button", name="Save the corrections").click()
    expect(page.get_by_text("Corrected by coder-a")).to_be_visible()
    assert record(store, "c1")["area"] == "civil"
    page.get_by_role("button", name="Undo the correction of area").click()
    expect(page.get_by_text("Corrected by")).to_have_count(0)
    assert record(store, "c1")["area"] is None and errors == []
