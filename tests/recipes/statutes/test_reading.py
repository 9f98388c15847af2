"""Labels, masking, and finding the charge."""

import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexflow.recipes.charges.invented import invented_accounts
from lexflow.recipes.charges.narratives import narratives
from lexflow.recipes.statutes.listed import offence_labels
from lexflow_models.statutes.charge import Outline, text_of
from lexflow_models.statutes.concepts import concepts_in
from lexflow_models.statutes.fields import read_charge
from lexflow_models.statutes.masking import mask, with_commas
from lexflow_models.statutes.offences import (
    OFFENCES,
    PENALTY_CLAUSES,
    describe,
    is_offence,
    merged,
)
from lexflow_models.statutes.remembered import remembered
from lexflow_models.text.words import keys_of
from tests.recipes.statutes.documents import charge, text


@pytest.mark.parametrize(
    ("label", "counts", "as_merged"),
    [
        ("Sr 310", True, "Sr 310"),
        ("Sr 420bis.1", True, "Sr 420"),
        ("Sr 138ab", True, "Sr 138"),
        ("Opiumwet 10", True, None),
        ("WVW 6", True, None),
        ("Sr 57", False, None),
        ("Sr 1:123", False, None),
        ("Opiumwet 13", False, None),
        ("WVW 179", False, None),
        ("Sv 359", False, None),
    ],
)
def test_only_offences_are_labels(label, counts, as_merged):
    assert (is_offence(label), merged(label)) == (counts, as_merged)


@pytest.mark.parametrize(
    "others", ["de hiervoor genoemde artikelen", "de reeds aangehaalde artikelen"]
)
def test_a_list_that_refers_back_is_partial_and_gives_no_labels(others):
    whole = text(["Sr 310"])
    assert offence_labels(whole) == ["Sr 310"]
    assert offence_labels(whole.replace("berust op", f"berust op {others} en op")) == []


def test_descriptions():
    assert describe("Sr 311")["base"] == "Sr 310"
    assert describe("Opiumwet 10")["url"].endswith("BWBR0001941&artikel=10")
    assert describe("Sr 379")["description"] == "Artikel 379 van het Wetboek van Strafrecht"


def test_invented_accounts_have_described_labels():
    labels = {label for account in invented_accounts() for label in account.label}
    assert len(labels) > 80 and labels <= OFFENCES.keys() - PENALTY_CLAUSES


@pytest.mark.parametrize(
    ("given_text", "left"),
    [
        ("zie artikel 420bis van de wet", "zie artikel van de wet"),
        ("zie artikel 420 quater en 285 b Sr", "zie artikel en sr"),
        ("art. 138 ab of art.10a", "art of art"),
        ("artikel tien van de Opiumwet, tien gram", "artikel van de opiumwet tien gram"),
        ("aldus mr. J.P. van der Berg-de Wit namens hem", "aldus namens hem"),
        ("door mrs. A. Bos en Özdemir, rechters", "door rechters"),
        ("is gewezen door A. Bos en C. Smit,\nrechters, en de griffier, op", "is op"),
    ],
)
def test_numbers_and_judges_are_masked(given_text, left):
    assert " ".join(mask(given_text).spellings) == left


def test_the_applied_list_is_masked():
    assert not {"berust", "strafrecht"} & set(mask(text(["Sr 310"])).spellings)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.text("ab, ", max_size=30))
def test_offsets_return_to_the_text_with_commas(original):
    masked, as_given = mask(original), with_commas(original)
    for span in zip(masked.words.starts.tolist(), masked.words.ends.tolist(), strict=True):
        word = original[slice(*as_given(span))]
        assert word.replace(",", "") == masked.text[slice(*span)] and word == word.strip(",")


def wordings(judgment):
    return [text_of(judgment, lines) for lines in Outline(judgment).charges()]


def test_the_charge_is_its_section_alone():
    expected = f"Aan de verdachte is ten laste gelegd dat:\n{charge('Sr 300', 'Sr 310')}"
    assert wordings(text(["Sr 310"], charged=["Sr 300", "Sr 310"])) == [expected]


def test_the_charge_ends_where_the_court_speaks_without_a_heading():
    judgment = text(["Sr 310"]).replace("2 Bewijs", "De rechtbank acht dit bewezen.")
    assert wordings(judgment)[0].endswith(charge("Sr 310"))


def test_an_annex_gives_the_full_charge_before_the_summary():
    summary = "De verdenking komt er kort gezegd op neer dat de verdachte een fiets heeft gestolen."
    judgment = text(["Sr 310"]).replace(charge("Sr 310"), summary)
    judgment += f"Bijlage I: de tenlastelegging\n{charge('Sr 310')}\n"
    judgment += (
        "Bijlage II: de bewijsmiddelen\nIk zag hem omstreeks acht uur, althans dat denk ik.\n"
    )
    full, short = wordings(judgment)
    assert full == charge("Sr 310") and short.endswith(summary)


def test_a_charge_with_a_line_like_a_heading_is_no_judgment():
    counts = f"1 Inleiding\n{charge('Sr 300')}\n2 Beoordeling\n{charge('Sr 310')}\n"
    assert not Outline(counts).has_findings
    assert Outline(counts + "De rechtbank acht dit bewezen.").has_findings


def test_a_mere_pointer_is_no_charge():
    pointer = "De tekst van de tenlastelegging is als bijlage aan dit vonnis gehecht."
    assert wordings(text(["Sr 310"]).replace(charge("Sr 310"), pointer)) == []


def test_narratives_are_the_statement_and_the_summing_up():
    told = "heeft zich schuldig gemaakt aan het stelen van een fiets."
    statement, summing_up = narratives(text(["Sr 310"], remark=f"De verdachte {told}"))
    assert statement == "Ik zag dat mijn fiets gestolen was."
    assert summing_up.startswith(told) and "310" not in summing_up


@pytest.mark.parametrize(
    ("words", "is_wrongdoing"),
    [
        ("gejat", True),
        ("fietsendiefstallen", True),
        ("in de fik", True),
        ("Cocaïnehandel", True),
        ("hierover", False),
        ("belanghebbende", False),
        ("liquiditeit", False),
        ("als volgt", False),
        ("verzetschrift", False),
    ],
)
def test_concepts_see_through_compounds_but_not_into_innocent_words(words, is_wrongdoing):
    assert (keys_of("wrongdoing")[0] in concepts_in(mask(words)).keys) == is_wrongdoing


def test_a_text_is_worked_out_once_and_not_kept():
    class Text(str):
        pass

    lengths = []
    find = remembered(lambda given: lengths.append(len(given)) or given.upper())
    first = Text("diefstal")
    reference = weakref.ref(first)
    assert [find(first), find("heling"), find("diefstal")] == ["DIEFSTAL", "HELING", "DIEFSTAL"]
    del first
    assert lengths == [8, 6] and reference() is None


@pytest.mark.parametrize("next_count", ["\n2.\n", "\nFeit 2: ", " Primair "])
def test_an_alternative_charge_ends_at_the_next_count(next_count):
    masked = mask(f"diefstal subsidiair heling{next_count}moord\n3. doodslag primair mishandeling")
    places = read_charge(masked).terms["alternative"].places
    assert {masked.spellings[at] for at in places} == {"subsidiair", "heling"}


def test_a_charge_is_masked_as_in_its_judgment():
    judgment = "zie de zaak 285\nb Sr door mr. Bos gestolen\nDe rechtbank"
    span = judgment.index("b Sr"), judgment.index("\nDe")
    assert mask(judgment, only=[span]).spellings == ["sr", "door", "gestolen"]
