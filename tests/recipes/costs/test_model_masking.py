import json
import lzma
from itertools import islice

import numpy as np
import pytest

from benchmarks.real_data import xml_judgments
from lexflow_models.costs.features import read
from lexflow_models.costs.formulas import verdicts
from lexflow_models.costs.masking import masked, tidied
from lexflow_models.costs.passages import cost_sentences
from lexflow_models.costs.rules import find_costs
from lexflow_models.costs.tokens import NAME, STOP, read_tokens
from lexflow_models.text.ngrams import ngrams_by_length

REASONS = "Het betoog faalt."


@pytest.mark.parametrize(
    "hidden",
    [
        "Omdat het beroep gegrond is, bepaalt de rechtbank dat hij het griffierecht betaalt.",
        "Toegekend wordt € 1.518,-.",
        "De burgemeester moet die betalen.",
        "De gemachtigde heeft twee proceshandelingen verricht.",
        "Eiser geldt als de in het ongelijk gestelde partij.",
        "De rechtbank veroordeelt hem in de kos¬ten.",
        "De rechtbank verklaart het beroep gegrond.",
    ],
)
def test_a_dutch_sentence_that_tells_goes_whole(hidden):
    assert masked(f"{REASONS} {hidden} {REASONS}", "nl").split() == 2 * REASONS.split()


@pytest.mark.parametrize(
    "hidden",
    [
        "Sagsøger skal betale 5.000 kr. i sagsom-\nkostninger til Region\nSyd.",
        "Beløbet dækker udgifter til advokat.",
        "Sagsøger er ikke momsregistreret.",
    ],
)
def test_a_danish_sentence_that_tells_goes_whole(hidden):
    kept = "Påstanden tages til følge."
    assert masked(f"{kept} {hidden} {kept}", "da").split() == 2 * kept.split()


def test_a_word_that_only_holds_a_stem_stays():
    text = "De inspecteur moet het Europese recht toepassen."
    assert masked(text, "nl") == text


@pytest.mark.parametrize(
    "closing",
    ["Deze uitspraak is gedaan door mr. A. Voorbeeld.", "w.g. Voorbeeld", "Rechtsmiddel\nGeen."],
)
def test_an_oral_judgment_keeps_the_reasons_that_follow_its_order(closing):
    text = (
        "Mondelinge uitspraak in de zaak van eiser.\nBeslissing\nDe rechtbank wijst het verzoek "
        f"af.\nOverwegingen\n{REASONS}\n{closing}"
    )
    kept = f"Mondelinge uitspraak in de zaak van eiser. Overwegingen {REASONS}"
    assert masked(text, "nl").split() == kept.split()


def test_a_verdict_just_before_the_order_goes_and_a_lower_courts_stays():
    verdict, order = "Thi bestemmes:\nTiltalte frifindes.\n", "Thi kendes for ret:\nDommen ændres."
    assert masked(f"Der er tvivl.\n{verdict}{order}", "da").strip() == "Der er tvivl."
    reasons = "Landsretten finder, at der er tvivl.\n" * 100
    assert masked(f"Byretten:\n{verdict}{reasons}{order}", "da").count("tvivl") == 100


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("nl", "7.2 Gelet op artikel 6:22 faalt het.", "Gelet op artikel 6 22 faalt het ."),
        ("nl", "Zitting heeft mr. A.B. van der Laar-Smit, rechter", "Zitting heeft mr @ rechter"),
        ("da", "dommerne Hans Opdigtet og Tiltalte", "dommerne @ og Tiltalte"),
        ("da", "Det er bevist.\nHans Opdigtet", "Det er bevist . @"),
        ("nl", "12 34", ""),
    ],
)
def test_names_and_numbers_are_no_tokens(language, text, expected):
    marks = {NAME: "@", STOP: "."}
    tokens = zip(*read_tokens(text, language), strict=True)
    assert " ".join(marks.get(key) or text[start:end] for key, start, end in tokens) == expected


def test_real_orders_on_costs_leave_no_trace(real_data):
    with lzma.open(real_data / "dk" / "rulings.jsonl.xz") as lines:
        rulings = [("da", tidied(json.loads(line)["text"], "da")) for line in lines]
    rulings += [("nl", judgment.text) for judgment in islice(xml_judgments("xml-2020.zip"), 120)]
    ruled = 0
    for language, text in rulings:
        reading, order = read(text, language), find_costs(text, language)
        assert cost_sentences(reading.text, language) == []
        if order["payer"]:
            ruled += 1
            other = read(text[: order["start"]] + text[order["end"] :], language)
            assert np.array_equal(other.tokens.keys, reading.tokens.keys)
            assert np.array_equal(other.facts, reading.facts)
    assert ruled > 100


def test_a_sentence_on_costs_can_take_its_paragraph_along():
    text = "Het betoog slaagt.\nHet beroep is gegrond. Verweerder draagt de proceskosten.\nSlot."
    assert "gegrond" in masked(text, "nl")
    assert masked(text, "nl", whole_paragraphs=True).split() == [
        "Het",
        "betoog",
        "slaagt.",
        "Slot.",
    ]


@pytest.mark.parametrize(
    ("language", "text", "last_first"),
    [
        ("nl", "Grief 1 slaagt. Grief 2 slaagt niet.", [-1, 1]),
        ("nl", "De boete kan niet worden toegewezen. De rente zal worden toegewezen.", [1, -1]),
        ("nl", "De grief treft geen doel.", [-1]),
        ("nl", "Ja", []),
        ("da", "Påstanden tages ikke til følge.", [-1]),
    ],
)
def test_a_negated_win_is_one_loss(language, text, last_first):
    ngrams = ngrams_by_length(read_tokens(text, language).keys)
    assert verdicts(ngrams, language)[0] == last_first
