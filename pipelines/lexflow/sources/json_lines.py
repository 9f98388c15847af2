"""One line of a JSON Lines file to a judgment."""

import json
from typing import Any

from lexflow.errors import BadDocument
from lexflow.judgment import ECLI, Judgment, canonical_id
from lexflow.sources.dates import read_date
from lexflow.sources.files import Piece

_MAX_ID_LENGTH = 200
_CHOICES = {
    "kind": ("judgment", "advisory_opinion"),
    "instance": ("first", "appeal", "cassation"),
    "area": ("criminal", "civil", "administrative", "international"),
}


def read_fields(line: bytes) -> dict[str, Any]:
    """A record's fields, by their names in lower case."""
    try:
        record = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise BadDocument("not UTF-8; save the file as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise BadDocument(f"not one JSON object on one line: {error}") from None
    if not isinstance(record, dict):
        raise BadDocument(f"expected one JSON object a line, got a {type(record).__name__}")
    return {name.strip().lower(): value for name, value in record.items()}


def parse_record(line: bytes, day_first: bool | None = None) -> Judgment:
    fields = read_fields(line)
    judgment = Judgment(id=_id(fields), text=optional_text(fields, "text") or "")
    if not judgment.text.strip():
        raise BadDocument(f"{judgment.id} has no `text`")
    judgment.date = read_date(fields.get("date"), day_first)
    if judgment.date is None and (ecli := ECLI.fullmatch(judgment.id)):
        judgment.date = ecli["year"]
        judgment.inferred.append("date")
    for name in ("court", "summary"):
        setattr(judgment, name, (optional_text(fields, name) or "").strip() or None)
    # Another tool's `kind` or `area` may mean something else, and our own export says what it
    # inferred. Both are worked out afresh.
    inferred = fields.get("inferred")
    for name, choices in _CHOICES.items():
        if fields.get(name) in choices and not (isinstance(inferred, list) and name in inferred):
            setattr(judgment, name, fields[name])
    exported = fields["metadata"] if isinstance(fields.get("metadata"), dict) else {}
    subjects = fields.get("subject", exported.get("subjects"))
    if not isinstance(subjects, list):
        subjects = [subjects]
    given = (storable(subject, "subject") for subject in subjects if subject is not None)
    judgment.metadata["subjects"] = [subject.strip() for subject in given if subject.strip()]
    return judgment


def fields_of(piece: Piece) -> dict[str, Any]:
    return read_fields(piece.content) if piece.row is None else piece.row


def _id(fields: dict[str, Any]) -> str:
    """The ECLI where there is one, since `id` beside it is often a row number."""
    for name in ("ecli", "id"):
        if fields.get(name) is not None and str(fields[name]).strip():
            return usable_id(fields[name], name)
    raise BadDocument("the record has no `id` or `ecli`")


def usable_id(value: object, name: str) -> str:
    given = canonical_id(str(value) if type(value) is int else storable(value, name))
    if not given:
        raise BadDocument(f"the record has no `{name}`")
    if len(given) > _MAX_ID_LENGTH:
        raise BadDocument(f"`{name}` is longer than {_MAX_ID_LENGTH} characters")
    return given


def optional_text(fields: dict[str, Any], name: str) -> str | None:
    return None if fields.get(name) is None else storable(fields[name], name)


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
