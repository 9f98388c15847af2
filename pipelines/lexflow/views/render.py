"""A record in the format that `show` is asked for."""

import json
from typing import Any

from lexflow.errors import LexflowError


def render(record: dict[str, Any], raw: bytes | None, form: str) -> bytes:
    if form == "json":
        return json.dumps(record, ensure_ascii=False, indent=2).encode()
    if record.get("withdrawn"):
        raise LexflowError(f"{record['id']} was withdrawn.")
    if form == "text":
        return str(record["text"]).encode()
    from lexflow.views import html, xml

    if form == "html":
        return html.page(record).encode()
    return xml.with_sections(raw, record["sections"]) if raw else xml.from_record(record)
