"""A record in the format that `show` is asked for. HTML and XML are slow to import."""

import json
from typing import Any

from lexflow.errors import LexflowError
from lexflow.views.language import language_of


def render(record: dict[str, Any], raw: bytes | None, form: str) -> bytes:
    if form == "json":
        return json.dumps(record, ensure_ascii=False, indent=2).encode()
    if record.get("withdrawn"):
        raise LexflowError(f"{record['id']} was withdrawn.")
    if form == "text":
        return str(record["text"]).encode()
    if form == "html":
        from lexflow.views.html import page

        return page(record).encode()
    if language_of(record) != "nl":
        raise LexflowError(
            f"{record['id']} is not a Dutch judgment, so it has no Rechtspraak XML;"
            " use --format html, json or text."
        )
    from lexflow.views.xml import from_record, with_sections

    return with_sections(raw, record["sections"]) if raw else from_record(record)
