"""What a corpus makes of a user's files."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from lexflow.errors import BadDocument
from lexflow.judgment import ECLI, Judgment
from lexflow.sources.files import PLAIN_SUFFIXES, Piece
from lexflow.sources.plain_files import name_as_id, own_ecli, plain_text
from lexflow.sources.rechtspraak.document import parse_document
from lexflow.sources.rechtspraak.inference import complete
from lexflow.sources.records import Fields, judgment_of, with_year_of_ecli


class Reader:
    suffixes: tuple[str, ...] = (".xml",)
    """Of the publisher's own files. Every corpus also reads PDF, text, tables and JSON Lines."""
    own_columns: tuple[str, ...] = ()
    """The publisher's, its id first. With them, metadata and text may come apart, for `join`."""
    official_id = ECLI
    """An id of this form names the same judgment in any folder."""
    knows_hyphens = False
    """Whether `complete` mends a PDF's line-end hyphens, by the rules of its language."""
    harvested_in = ""
    """The corpus that holds the originals of which `names` speaks."""

    def read(self, piece: Piece, day_first: bool | None = None) -> Judgment:
        if piece.problem:
            raise BadDocument(piece.problem)
        if piece.fields is not None:
            return self.record(piece.fields, day_first)
        if piece.suffix in PLAIN_SUFFIXES:
            return self.plain_file(piece, plain_text(piece, mends_hyphens=not self.knows_hyphens))
        return self.document(piece)

    def document(self, piece: Piece) -> Judgment:
        return parse_document(piece.content)

    def record(self, fields: Fields, day_first: bool | None) -> Judgment:
        return self.complete(judgment_of(fields, day_first))

    def plain_file(self, piece: Piece, text: str) -> Judgment:
        judgment = with_year_of_ecli(Judgment(own_ecli(piece, text) or name_as_id(piece), text))
        return self.complete(judgment) if text else judgment

    def complete(self, judgment: Judgment) -> Judgment:
        """Mends and infers what it can, for every record, text file and PDF."""
        return judgment

    def names(self, judgment: Judgment) -> list[str]:
        """What its publisher knows it by, beside its id."""
        return []

    def renamed(self, judgment: Judgment, id: str) -> Judgment:
        kinship = [id if key == judgment.id else key for key in judgment.kinship]
        return replace(judgment, id=id, kinship=kinship)

    def parse_again(self, raw: bytes, stored: Judgment) -> Judgment:
        return parse_document(raw)

    def join(self, metadata: Mapping[str, Any], text: str) -> Judgment:
        raise NotImplementedError


class DutchReader(Reader):
    def complete(self, judgment: Judgment) -> Judgment:
        return complete(judgment)
