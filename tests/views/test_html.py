import lxml.html
from hypothesis import given, settings

from lexflow.views.html import page
from lexflow_models.sections.rules import sections_by_rules
from tests.models.sections.strategies import texts
from tests.models.sections.trees import CRIMINAL, answer_with_subheadings, judgment

LAW_URL = "https://wetten.overheid.nl/jci1.3:c:BWBR0001854&artikel=310"


def record(text, **fields):
    sections = sections_by_rules(text)
    return {
        "id": "ECLI:NL:RBXXX:2001:1",
        "corpus": "nl",
        "text": text,
        "sections": sections,
        **fields,
    }


def cited(text, words, url):
    start = text.index(words)
    return {
        "start": start,
        "end": start + len(words),
        "url": url,
        "label": "Sr 310",
        "applied": True,
    }


def tree(record):
    return lxml.html.fromstring(page(record))


def test_the_contents_lead_to_the_headings():
    text = CRIMINAL + "\n" + judgment("Overwegingen", "Feiten", "1. …")
    root = tree(record(text))
    entries = root.findall(".//nav//a")
    assert len(entries) == 13
    for entry in entries:
        target = root.get_element_by_id(entry.get("href")[1:])
        assert " ".join(target.text_content().split()).startswith(entry.text)


def test_a_text_without_line_breaks_is_shown_in_paragraphs():
    text = (
        "Overwegingen 1. Eiser heeft op 3 mei 2020 een uitkering aangevraagd. Verweerder heeft die "
        "aanvraag afgewezen. 2. Het beroep is ongegrond. Beslissing De rechtbank verklaart het "
        "beroep ongegrond. Deze uitspraak is gedaan door mr. A. Aap, rechter."
    )
    last = tree(record(text)).findall(".//main//p")[-1]
    assert last.text_content() == "Deze uitspraak is gedaan door mr. A. Aap, rechter."


def test_citations_are_linked_where_they_have_an_address():
    text = "Zie artikel\n310 Sr, artikel 1 van de Onbekende wet en ECLI:NL:HR:2001:1."
    laws = [cited(text, "artikel\n310 Sr", LAW_URL)] * 2 + [cited(text, "artikel 1", None)]
    cases = [cited(text, "ECLI:NL:HR:2001:1", "https://example.org/1")]
    root = tree(record(text, laws=laws, cases=cases, cited_by=["ECLI:NL:HR:2002:2", "own-7"]))
    assert [(a.text, a.get("href")) for a in root.findall(".//main//a")] == [
        ("artikel", LAW_URL),
        ("310 Sr", LAW_URL),
        ("ECLI:NL:HR:2001:1", "https://example.org/1"),
    ]
    assert [item.find("a") is not None for item in root.findall(".//footer//li")] == [True, False]


def test_everything_is_escaped():
    evil = '"><img src=x>'
    text = judgment("Bewijs", f"Oordeel {evil}", f"… {evil}")
    law = {**cited(text, "Bewijs", f"https://example.org/{evil}"), "label": evil}
    entity = {"text": evil, "start": 0, "end": 1}
    fields = dict.fromkeys(("id", "court", "date", "kind", "area", "instance", "summary"), evil)
    entities = {"case_number": entity, "judges": [entity], "clerk": entity}
    root = tree(
        record(text, **fields, url="javascript:x", laws=[law], cited_by=[evil], entities=entities)
    )
    assert not root.findall(".//img")
    assert all(a.get("href").startswith(("#", "https://")) for a in root.iter("a"))


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(texts.map(lambda text: "".join(c for c in text if c.isprintable() or c in "\r\n")))
def test_every_character_is_shown_once(text):
    shown = tree(record(text)).find(".//main").text_content()
    assert "".join(shown.split()) == "".join(text.split())


def test_in_a_browser(browser):
    tab = browser.new_page(viewport={"width": 375, "height": 500})
    requests = []
    tab.on("request", requests.append)
    tab.set_content(page(record(CRIMINAL + "\n" + "x" * 300)))
    tab.locator("nav").get_by_text("6 De beslissing").click()
    assert 0 <= tab.locator("h2", has_text="De beslissing").bounding_box()["y"] < 500
    assert tab.evaluate("document.documentElement.scrollWidth") <= 375
    assert not requests


def test_each_party_is_named_once_on_its_side_with_who_pays():
    sides = [("claimant", "A/S <Nord>"), ("defendant", "Syd ApS"), ("claimant", "A/S <Nord>")]
    parties = [{"side": side, "name": name} for side, name in sides]
    root = tree(record("Dom", parties=parties, payer="defendant"))
    assert [(name.text, name.getnext().text) for name in root.iter("dt")] == [
        ("Claimant", "A/S <Nord>"),
        ("Defendant", "Syd ApS"),
        ("The court said", "The defendant pays costs"),
    ]


def test_a_stored_tree_with_subheadings_shows_them_as_headings():
    text, sections = answer_with_subheadings()
    shown = lxml.html.fromstring(page({**record(text), "sections": sections}))
    headings = [" ".join(each.text_content().split()) for each in shown.find_class("heading")]
    assert headings == ["Overwegingen", "Feiten", "2. Slotsom"]
