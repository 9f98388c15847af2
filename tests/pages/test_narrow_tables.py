from types import SimpleNamespace

from lexflow.enrichment.enricher import enrich
from lexflow.pages import words
from tests.support import frame
from tests.support.judgments import save
from tests.support.rulings import DRUGS, convicts, stored_as, trial

NEAR = ["kinderopvangtoeslag", "arbeidsongeschiktheidsuitkering", "telefoon", "bericht"]
CHANGED = {"word": "app", "change": 0.6, "changed_in": 2012, "uses": 1234}


def test_the_tables_fit_a_narrow_screen(store, pages, phone, monkeypatch):
    save(store, stored_as("RBAMS", trial(convicts("een gevangenisstraf van 1 jaar", DRUGS))))
    enrich(store)
    model = SimpleNamespace(periods=["2000-2009", "2010-2019"])
    monkeypatch.setattr(words.lookup, "champion_words", lambda corpus: model)
    monkeypatch.setattr(
        words, "_most_changed", lambda _: [CHANGED | {"before": NEAR, "after": NEAR}]
    )
    for path, cell in (("statistics?by=court&then=offence", "drugs"), ("words", "1,234")):
        phone.goto(f"{pages.url}/{path}")
        assert phone.get_by_role("cell", name=cell).first.is_visible()
        assert frame.overflowing(phone) == [], path
