"""HUDOC's files: DOCX and HTML texts, and JSON Lines or CSV with its columns."""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from lexflow.errors import BadDocument
from lexflow.judgment import Judgment
from lexflow.sources.files import JSON_SUFFIXES, Piece
from lexflow.sources.hudoc.columns import ITEM_ID, judgment_from
from lexflow.sources.hudoc.docx_text import docx_text
from lexflow.sources.hudoc.html_text import html_text
from lexflow.sources.json_lines import fields_of, optional_text, usable_id
from lexflow.sources.reader import Reader


class HudocReader(Reader):
    suffixes = (".docx", ".html", ".htm", *JSON_SUFFIXES, ".csv", ".tsv")
    id_column = "itemid"
    joins = True

    def document(self, piece: Piece) -> Judgment:
        name = PurePosixPath(piece.place).name
        text = (docx_text if piece.suffix == ".docx" else html_text)(piece.content)
        if not text:
            raise BadDocument("the file holds no text")
        # The files don't hold their item id, so only the name can give it.
        named = ITEM_ID.search(name.replace("_", " "))
        id = named[0] if named else name[: name.lower().rindex(piece.suffix)]
        return judgment_from({"itemid": usable_id(id, "the file's name")}, text)

    def record(self, piece: Piece, day_first: bool | None) -> Judgment:
        fields = fields_of(piece)
        # A search result has its columns under `columns`, and our export under `metadata`.
        for name in ("columns", "metadata"):
            if isinstance(fields.get(name), dict):
                fields = {**fields, **fields[name]}
        id = usable_id(fields.get("itemid") or fields.get("id") or "", "itemid")
        text = optional_text(fields, "text") or ""
        return judgment_from({**fields, "itemid": id}, text if text.strip() else "")

    def join(self, metadata: Mapping[str, Any], text: str) -> Judgment:
        return judgment_from(metadata, text)
