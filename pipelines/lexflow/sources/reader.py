"""What a corpus makes of a user's files. The default reads Rechtspraak XML and JSON Lines."""

from collections.abc import Mapping
from typing import Any

from lexflow.errors import BadDocument
from lexflow.judgment import Judgment
from lexflow.sources.files import JSON_SUFFIXES, Piece
from lexflow.sources.json_lines import parse_record
from lexflow.sources.rechtspraak.document import parse_document
from lexflow.sources.rechtspraak.inference import complete


class Reader:
    suffixes: tuple[str, ...] = (".xml", *JSON_SUFFIXES)
    id_column = "id"
    """Marks a table's header row."""
    joins = False
    """Whether metadata and text may come in separate files, for `join` to put together."""

    def read(self, piece: Piece, day_first: bool | None = None) -> Judgment:
        if piece.problem:
            raise BadDocument(piece.problem)
        return self.record(piece, day_first) if piece.is_record else self.document(piece)

    def document(self, piece: Piece) -> Judgment:
        return parse_document(piece.content)

    def record(self, piece: Piece, day_first: bool | None) -> Judgment:
        return self.complete(parse_record(piece.content, day_first))

    def complete(self, judgment: Judgment) -> Judgment:
        """Mends and infers what it can, for every record, text file and PDF."""
        return judgment

    def join(self, metadata: Mapping[str, Any], text: str) -> Judgment:
        raise NotImplementedError


class DutchReader(Reader):
    def complete(self, judgment: Judgment) -> Judgment:
        return complete(judgment)
