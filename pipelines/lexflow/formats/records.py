"""A record's fields, from a line of JSON or a table's row, to a judgment."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from lexflow.errors import BadDocument
from lexflow.formats.dates import read_date
from lexflow.formats.encodings import UNREADABLE
from lexflow.formats.limits import check_markup
from lexflow.judgment import CHOICES, ECLI, PlainJudgment, canonical_id

Fields = Mapping[str, Any]

USE_ANOTHER_FORMAT = "import it from CSV, Parquet or JSON Lines"
_MAX_ID_LENGTH = 200
_KEPT_TEXTS = ("case_id", "case_number", "title", "ecli", "kind", "instance")
_KEPT_LISTS = ("subjects", "participants", "procedures", "related", "references")
_CELLS = {"date", "court", "summary", "url", "subject", "participants", *CHOICES, *_KEPT_TEXTS}
# What R, pandas, databases and spreadsheets write for an empty cell.
_NOTHING = {"", "na", "n/a", "#n/a", "nan", "nat", "<na>", "none", "null", "\\n", "-"}
_SPREADSHEET_ERRORS = {"#VALUE!", "#REF!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!"}
_WHOLE_NUMBER = re.compile(r"(\d+)\.0+")
_ROUNDED_NUMBER = re.compile(r"\d(?:[.,]\d+)?e\+\d+|\d{16,}\.0+", re.IGNORECASE)
_CUT_BY_OUR_EXPORT = re.compile(r"\[… cut: the whole has [\d,]+ characters\]$")
_LIST = re.compile(r"""\[(?:\s*(?:'[^'\\]*'|"[^"\\]*"),?)*\s*\]""")


def judgment_of(fields: Fields, day_first: bool | None = None) -> PlainJudgment:
    exported = nested(fields, "metadata")
    judgment = PlainJudgment(id=_id(fields), text=text_of(fields))
    if not judgment.text:
        raise BadDocument(f"{judgment.id} has no `text`")
    # Our own export says what it inferred. That is worked out afresh.
    inferred = inferred_in(fields)
    judgment.date = read_date(plain(fields.get("date"), "date"), day_first)
    judgment.court = _label(fields.get("court"), "court")
    judgment.inferred = [n for n in ("court", "date") if n in inferred and getattr(judgment, n)]
    judgment.summary = plain(fields.get("summary"), "summary")
    if (url := _loose(fields, "url") or "").startswith(("https://", "http://")):
        judgment.url = url

    stated = {name: _loose(fields, name) for name in (*_KEPT_TEXTS, "area")}
    for name, choices in CHOICES.items():
        if (value := (stated[name] or "").lower()) in choices:
            stated[name] = None
            setattr(judgment, name, None if name in inferred else value)
    if canonical_id(stated["ecli"] or "") == judgment.id:
        stated["ecli"] = None
    given = {"subjects": fields.get("subject"), "participants": fields.get("participants")}
    kept = {
        **{name: stated[name] or _loose(exported, name) for name in _KEPT_TEXTS},
        **{
            name: _list(given.get(name), name) or _list(exported.get(name), name)
            for name in _KEPT_LISTS
        },
    }
    judgment.metadata = {name: value for name, value in kept.items() if value}
    judgment.metadata.setdefault("subjects", _list(stated["area"], "area"))
    return with_year_of_ecli(judgment)


def filled_in(fields: Fields, stored: PlainJudgment) -> dict[str, Any]:
    """The fields, with what the stored judgment has for each column that they lack."""
    held = {name: getattr(stored, name) for name in ("date", "court", "summary", "url", *CHOICES)}
    # A spreadsheet's export repeats our values, and does not say which of them we inferred.
    changed = {name: v for name, v in fields.items() if held.get(name, ()) != (v or None)}
    given = {"subjects" if name == "subject" else name for name in changed}
    metadata = {name: value for name, value in stored.metadata.items() if name not in given}
    subjects = _list(fields.get("subject"), "subject")
    if subjects and subjects != stored.metadata.get("subjects") and "area" not in fields:
        del held["area"]  # It follows from the subject.
    inferred = [name for name in stored.inferred if name not in changed]
    return {
        **held,
        **changed,
        "metadata": metadata | nested(fields, "metadata"),
        "inferred": [*inferred, *inferred_in(fields)],
    }


def informative(fields: Fields, stored: PlainJudgment) -> dict[str, Any]:
    """Without the empty cells, and without a year of which the stored judgment has the day."""
    known = {
        name: value for name, value in fields.items() if name not in _CELLS or _list(value, name)
    }
    if plain(fields.get("date"), "date") == str(stored.year) and "date" not in stored.inferred:
        del known["date"]
    exported = nested(fields, "metadata").items()
    return known | {"metadata": {name: value for name, value in exported if value}}


def with_year_of_ecli(judgment: PlainJudgment) -> PlainJudgment:
    if judgment.date is None and (ecli := ECLI.fullmatch(judgment.id)):
        judgment.date = ecli["year"]
        judgment.inferred.append("date")
    return judgment


def text_of(fields: Fields) -> str:
    """Exactly as given, or empty."""
    text = fields.get("text")
    if text is None or (isinstance(text, float) and plain(text, "text") is None):
        return ""
    text = unpadded(text) if isinstance(text, str) else text
    if _CUT_BY_OUR_EXPORT.search(storable(text, "text")[-100:]):
        raise BadDocument(f"the text was cut to fit an Excel cell; {USE_ANOTHER_FORMAT}")
    return "" if len(text.strip()) < 10 and plain(text, "text") is None else text


def unpadded(text: str) -> str:
    """Without the NULs with which a database fills a field or a line."""
    return "\n".join(line.rstrip("\0") for line in text.split("\n")) if "\0" in text else text


def inferred_in(fields: Fields) -> list[str]:
    return re.findall(r"\w+", str(fields.get("inferred")))


def nested(fields: Fields, name: str) -> dict[str, Any]:
    """An object, which a table holds as JSON."""
    value = fields.get(name)
    if isinstance(value, str) and value.startswith("{"):
        with suppress(BadDocument):
            value = parse_json(storable(value, name).encode())
    return value if isinstance(value, dict) else {}


def parse_json(content: bytes) -> Any:
    check_markup(content, b",[{", "values")
    try:
        return json.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise BadDocument(UNREADABLE) from None
    except RecursionError:
        raise BadDocument("not one JSON object on one line: nested too deep") from None
    except ValueError as error:
        raise BadDocument(f"not one JSON object on one line: {error}") from None


def _id(fields: Fields) -> str:
    """A Dutch judgment goes by its ECLI, whatever number stands beside it."""
    ecli = canonical_id(plain(fields.get("ecli"), "ecli") or "")
    if not ecli.upper().startswith("ECLI:NL:") and (id := given_id(fields.get("id"))):
        return id
    if not ecli:
        raise BadDocument("the record has no `id` or `ecli`; another key needs --column id=NAME")
    return usable_id(ecli, "ecli")


def given_id(value: object) -> str | None:
    parts = value if isinstance(value, tuple) else (value,)
    for part in parts:
        if _ROUNDED_NUMBER.fullmatch(str(part).strip()):
            raise BadDocument(f"the id {part} was rounded as a number; save that column as text")
    written = [plain(part, "id") or "" for part in parts]
    return usable_id("/".join(written), "id") if any(written) else None


def usable_id(value: str, name: str) -> str:
    given = canonical_id(storable(value, name))
    if not given:
        raise BadDocument(f"the record has no `{name}`")
    if len(given) > _MAX_ID_LENGTH:
        raise BadDocument(f"`{name}` is longer than {_MAX_ID_LENGTH} characters")
    return given


def plain(value: object, name: str) -> str | None:
    """A short field as text. A whole number loses the `.0` that a column of floats gave it."""
    if value is None:
        return None
    text = storable(str(value) if type(value) in (int, float) else value, name).strip()
    if text in _SPREADSHEET_ERRORS:
        raise BadDocument(f"`{name}` holds the spreadsheet error {text}")
    if whole := _WHOLE_NUMBER.fullmatch(text):
        return whole[1]
    return None if text[:10].lower() in _NOTHING else text


def _loose(fields: Fields, name: str) -> str | None:
    """For a name that another tool may use for something else."""
    value = fields.get(name)
    return None if isinstance(value, list | dict | bool) else _label(value, name)


def _label(value: object, name: str) -> str | None:
    """With ordinary single spaces, whatever it was copied from."""
    text = plain(value, name)
    return text and " ".join(text.split())


def _list(value: object, name: str) -> list[str]:
    """Also from a cell that holds a list as Python or JSON writes one."""
    if isinstance(value, str) and _LIST.fullmatch(value):
        value = [a or b for a, b in re.findall(r"""'([^']*)'|"([^"]*)\"""", value)]
    items = value if isinstance(value, list) else [value]
    return [text for item in items if (text := _loose({name: item}, name))]


def storable(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise BadDocument(f"`{name}` must be a string, not {type(value).__name__}")
    if "\0" in value:
        raise BadDocument(f"`{name}` holds a NUL character")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise BadDocument(f"`{name}` is not UTF-8, or holds half a surrogate pair") from None
    return value
