import gzip
import io
import json
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from lexflow.enrichment.prediction import read_texts
from lexflow.errors import LexflowError
from lexflow.exports.files import write
from lexflow.exports.judgments import judgments_table
from lexflow.formats.column_names import Columns
from lexflow.formats.files import FileWalker
from lexflow.ingest.importing import import_paths
from lexflow.ingest.tally import Tally
from lexflow.search.filters import Filters
from tests.support.files import csv_file, parquet, pdf, workbook, zipped
from tests.support.judgments import dump, ecli, stored, xml

seeded = settings(derandomize=True, max_examples=25, deadline=None, database=None)


def json_lines(rows):
    records = (dict(zip(rows[0], row, strict=True)) for row in rows[1:])
    return "".join(json.dumps(record, default=str) + "\n" for record in records).encode()


WRITERS = {
    "a.jsonl": json_lines,
    "a.csv": csv_file,
    "a.tsv": lambda rows: csv_file(rows, delimiter="\t"),
    "a.xlsx": workbook,
    "a.parquet": parquet,
    "a.parquet.gz": lambda rows: gzip.compress(parquet(rows)),
    "a.zip": lambda rows: zipped({"in/a.xlsx": workbook(rows)}),
}
TABLES = ["a.csv", "a.xlsx", "a.parquet"]


@pytest.fixture
def take(store, tmp_path):
    def run(name, content, corpus="mine", **options):
        (tmp_path / name).write_bytes(WRITERS[name](content) if type(content) is list else content)
        tally = import_paths(store, corpus, [tmp_path / name], **options)
        return tally, {id: item.judgment for id, item in stored(store, corpus).items()}

    return run


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_judgments_and_changes_nothing_twice(store, take, name):
    text = ' Één "regel";\n\nen\tnog één, _x000D_ 😀'
    rows = [
        ["case_id", "Ret", "Faggruppe", "Instans", "Dato", "text", "text_anonymized", "Note"],
        [12.0, "Højesteret", "Straffesag", "2. instans", date(2020, 2, 1), "Jens", text, 1],
        [13.0, None, None, None, None, "Jens", "Kort", 2],
    ]
    tally, found = take(name, rows)
    assert (tally, list(found)) == (Tally(listed=2, stored=2), ["12", "13"])
    first, second = found.values()
    assert (first.text, first.court, first.date) == (text, "Højesteret", "2020-02-01")
    assert first.metadata == {"case_id": "12", "subjects": ["Straffesag"], "instance": "2. instans"}
    assert (second.court, second.date, second.metadata["subjects"]) == (None, None, [])
    before = dump(store)
    assert take(name, rows)[0] == Tally(listed=2, unchanged=2)
    assert dump(store) == before


def test_a_rows_number_is_not_taken_from_a_different_text(take, caplog):
    first, other = (" ".join(f"{word}{n}" for n in range(200)) for word in ("een", "ander"))
    corrected = first.replace("een70", "[naam]")
    take("a.csv", [["id", "text"], [1, first]])
    tally, found = take("a.tsv", [["id", "text"], [1, other], [2, other]])
    assert (tally.failed, tally.stored, found["1"].text) == (1, 1, first)
    assert "--replace" in caplog.text
    assert take("a.tsv", [["id", "text"], [1, corrected]])[1]["1"].text == corrected
    assert take("a.tsv", [["id", "text"], [1, other]], replaces=True)[1]["1"].text == other


def test_a_bulk_copys_empty_row_is_a_ruling_without_text(take):
    tally, _ = take("a.parquet", [["case_id", "text_anonymized"], [1, "Dom"], [2, ""]], "dk")
    assert tally == Tally(listed=2, stored=1, without_text=1)


def test_a_danish_summary_does_not_take_its_rulings_place(take):
    rows = [["id", "Dokumenttype", "text"], [1, "Domsresumé", "Udfaldet"], [1, "Dom", "Dommen"]]
    tally, found = take("a.csv", rows, "dk")
    assert (tally, found["1"].text) == (Tally(listed=2, stored=1, without_text=1), "Dommen")


def test_denmarks_code_is_not_taken_for_its_language(take):
    with pytest.raises(LexflowError, match="--language da"):
        take("a.csv", [["id", "text"], [1, "Dom"]], language="dk")


def test_dutch_names_and_words_are_understood(take):
    rows = [
        ["id", "ECLI", "Datum uitspraak", "Rechtsgebied", "Aanleg", "Soort", "Tekst", "Uitspraak"],
        [1, ecli(1), "3 mrt. 2024", "Civiel\xa0recht", "Hoger beroep", "Conclusie", "x", "gegrond"],
    ]
    found = take("a.csv", rows, "nl")[1][ecli(1)]
    assert (found.text, found.date, found.inferred) == ("x", "2024-03-03", [])
    assert (found.area, found.instance, found.kind) == ("civil", "appeal", "advisory_opinion")


def test_another_countrys_record_keeps_its_id_beside_its_ecli(take):
    found = take("a.jsonl", [["id", "ecli", "text"], ["DK-1", "ECLI:DK:HJR:2021:1", "x"]])[1]
    assert found["DK-1"].metadata["ecli"] == "ECLI:DK:HJR:2021:1"


@pytest.mark.parametrize("name", ["a.jsonl", *TABLES])
def test_other_columns_are_asked_for_and_can_be_named(take, caplog, name):
    rows = [["Nr", "Del", "Afskrift"], ["7", "a", "Først"], ["7", "b", "Sidst"]]
    tally, found = take(name, rows)
    assert (tally.is_clean, found, "--column" in caplog.text) == (False, {}, True)
    tally, found = take(name, rows, columns=["id=nr", "Text=Afskrift"])
    assert (tally.failed, found["7"].text, "to keep both" in caplog.text) == (1, "Først", True)
    found = take(name, rows, columns=["id=nr", "id=Del", "text=Afskrift"])[1]
    assert (found["7/a"].text, found["7/b"].text) == ("Først", "Sidst")


def test_a_table_without_ids_gets_lasting_ones_on_request(take, caplog):
    assert take("a.csv", [["tekst"], ["a"], ["b"]])[0] == Tally(listed=1, failed=1)
    assert "--ids-from-text" in caplog.text
    assert take("a.csv", [["tekst"], ["a"], ["b"]], ids_from_text=True)[0].stored == 2
    assert take("a.xlsx", [["tekst"], ["b"], ["a"]], ids_from_text=True)[0].unchanged == 2


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        *((name, [["id", "Body", "Tekst"], [1, "a", "b"]], "`Tekst` or `Body`") for name in TABLES),
        *(
            (name, [["id", "Dom", "Afskrift"], [1, "frifundet", "a" * 300]], "`Dom` or `Afskrift`")
            for name in ("a.jsonl", *TABLES)
        ),
        ("a.csv", [["id", "text", "Text"], [1, "a", "b"]], "`text` appears twice"),
        ("a.csv", [["id", "text"], ["1,23457E+11", "a"]], "rounded as a number"),
        ("a.parquet", [["id", "text"], [2.0**60, "a"]], "rounded as a number"),
        ("a.csv", [["id", "text"], ["NA", "a"]], "no `id`"),
        ("a.csv", b"", "is empty"),
        ("a.csv", [["id", "Hele " * 30 + "zaak"], [1, "a"]], f"`{'Hele ' * 30}zaak`"),
        ("a.xlsx", [["id", "text"], [1, "#REF!"]], "spreadsheet error #REF!"),
        ("a.xlsx", [["id", "text"], [1, "a" * 32_767]], "row 2: the text was cut"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0", "password"),
        ("a.xls", b"", "save it as .xlsx"),
        ("a.xlsx", b"id,text", "not what its name says"),
        ("a.parquet", b"id,text", "not what its name says"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_table_is_named_and_nothing_guessed(take, caplog, name, content, cause):
    assert take(name, content) == (Tally(listed=1, failed=1), {})
    assert cause in caplog.text


def test_a_named_column_that_is_absent_is_not_replaced_by_a_usual_one(take, caplog):
    assert take("a.csv", [["id", "text"], [1, "a"]], columns=["text=Anonym"])[1] == {}
    assert "no column `Anonym` among `id`, `text`" in caplog.text
    with pytest.raises(LexflowError, match="The fields are text, id"):
        take("a.csv", b"", columns=["Anonym=text"])


@pytest.mark.parametrize("options", [{}, {"date_1904": True}, {"constant_memory": True}])
def test_every_visible_sheet_with_a_header_is_read(take, options):
    book = workbook(
        [["About this file"]],
        [["Rulings"], [], [None, "ID", "Date", "Text"], [None, 1, datetime(2020, 2, 1, 9), "a"]],
        [["text", "id", "date"], ["b", 2, 1999], [], ["text", "id", "date"], ["c", 3]],
        [["id", "text"], [4, "with names"]],
        hidden=[3],
        **options,
    )
    tally, found = take("a.xlsx", book)
    assert tally.is_clean
    dates = {id: judgment.date for id, judgment in found.items()}
    assert dates == {"1": "2020-02-01", "2": "1999", "3": None}


def test_stray_cells_error_cells_and_the_epoch_of_1904(take, caplog):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"date_1904": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row("B3", ["id", "text", "date"])
        sheet.write_row("B4", [1, "a", 2020], None)
        sheet.write("D4", 2020, book.add_format({"num_format": "dd-mm-yyyy"}))
        sheet.write_row("B7", [2, "b"])
        sheet.write_formula("D7", "=1+B3", None, "#VALUE!")
        sheet.write("XFD4", "stray")
        sheet.write("AZ1048576", "stray")
    tally, found = take("a.xlsx", buffer.getvalue())
    assert (tally, found["1"].date) == (Tally(listed=3, stored=1, failed=2), "2020")
    assert "row 7: `date` holds the spreadsheet error #VALUE!" in caplog.text
    assert "row 1048576: the record has no" in caplog.text


@pytest.mark.parametrize("name", ["a.jsonl", *TABLES])
def test_an_ignored_column_is_named_once(take, caplog, name):
    caplog.set_level("INFO", "lexflow")
    take(
        name, [["id", "Is eviction", "text", "court"], [1, "yes", "a", "HR"], [2, "no", "b", "HR"]]
    )
    (message,) = (message for message in caplog.messages if "Ignored" in message)
    assert "columns: `Is eviction`. `lexflow label` takes" in message


def test_an_exports_annotations_are_not_listed_as_ignored(store, take, caplog, tmp_path):
    caplog.set_level("INFO", "lexflow")
    take("a.csv", [["id", "text"], [1, "a"]])
    write(judgments_table(store, Filters("mine")), tmp_path / "whole.jsonl")
    exported = json.loads((tmp_path / "whole.jsonl").read_bytes())
    take("b.jsonl", json.dumps(exported | {"Is eviction": "yes"}).encode())
    assert "annotations are not imported" in caplog.text
    assert "Ignored these columns: `Is eviction`. " in caplog.text


def test_a_year_stands_in_for_an_empty_date(take):
    rows = [["id", "date", "year", "text"], [1, None, 2013, "a"], [2, "2020-02-01", 2019, "b"]]
    assert [one.date for one in take("a.csv", rows)[1].values()] == ["2013", "2020-02-01"]


def test_a_timestamp_keeps_the_day_of_its_own_zone(take):
    midnight = datetime(2020, 2, 1, tzinfo=ZoneInfo("Europe/Copenhagen"))
    rows = [["id", "date", "text", "subjects"], [1, midnight, b"a", ["x", "y"]]]
    found = take("a.parquet", rows)[1]["1"]
    assert (found.date, found.text, found.metadata["subjects"]) == ("2020-02-01", "a", ["x", "y"])


def test_a_vague_name_counts_where_no_other_column_could_be_the_text(take):
    assert (
        take("a.csv", [["id", "Dom", "Note"], [1, "Thi kendes", "x"]])[1]["1"].text == "Thi kendes"
    )


def test_a_table_saved_as_txt_is_told_from_a_judgment(take):
    assert list(take("a.txt", b"id\ttext\r\n1\ta\r\n2\tb\r\n")[1]) == ["1", "2"]
    assert "b" in take("b.txt", b"Uitspraak\tZaaknummer\n1 mei 2020\t20/1")[1]


@pytest.mark.parametrize("name", TABLES)
def test_hudoc_columns_join_a_pdf(take, name):
    take("001-5.pdf", pdf("THE FACTS"), "echr")
    rows = [["itemid", "judgementdate", "violation"], ["001-5", date(2020, 2, 1), 3.0]]
    found = take(name, rows, "echr")[1]["001-5"]
    assert (found.text, found.date, found.metadata["violation"]) == ("THE FACTS", "2020-02-01", "3")


@pytest.mark.parametrize("name", TABLES)
def test_our_own_export_comes_back(take, store, tmp_path, name):
    first = take("a.xml", xml(1, "- Één regel"), "nl")[1][ecli(1)]
    names = ["id", "url", "court", "date", "kind", "instance", "area", "inferred", "text"]
    table = judgments_table(store, Filters(corpus="nl"), names, name != "a.parquet")
    write(table, tmp_path / name)
    tally, found = take(name, (tmp_path / name).read_bytes(), "copy", language="nl")
    assert tally == Tally(listed=1, stored=1)
    for field in ("text", "date", "court", "kind", "instance", "area", "url", "inferred"):
        assert getattr(found[ecli(1)], field) == getattr(first, field)


@pytest.mark.parametrize("name", WRITERS)
def test_predict_reads_each_format_and_needs_no_id(tmp_path, name):
    (tmp_path / name).write_bytes(WRITERS[name]([["Tekst"], ["Een, twee"], ["Drie"]]))
    assert list(read_texts("nl", [tmp_path / name], Columns(needs_id=False))) == [
        "Een, twee",
        "Drie",
    ]


@pytest.mark.parametrize("name", TABLES)
@seeded
@given(texts=st.lists(st.text("a\n\t\"',;| é<&", max_size=8).map("x".__add__), min_size=1))
def test_any_text_comes_through_whole(tmp_path_factory, name, texts):
    path = tmp_path_factory.mktemp("table") / name
    path.write_bytes(WRITERS[name]([["id", "text"], *enumerate(texts)]))
    assert [piece.fields["text"] for piece in FileWalker((), Columns()).read(path)] == texts


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet"])
@seeded
@given(share=st.floats(0, 1), noise=st.binary(min_size=1, max_size=4))
def test_a_damaged_table_is_read_or_named(tmp_path_factory, name, share, noise):
    content = WRITERS[name]([["id", "text"], [1, "a"]])
    position = int(share * len(content))
    path = tmp_path_factory.mktemp("table") / name
    path.write_bytes(content[:position] + noise + content[position + len(noise) :])
    assert all(piece.fields or piece.problem for piece in FileWalker((), Columns()).read(path))
