"""Keeps apart files that go by their name, and have the same name in different folders."""

import hashlib
import logging
from pathlib import Path

import sqlalchemy as sa

from lexflow.errors import BadDocument
from lexflow.judgment import Judgment
from lexflow.sources.records import usable_id
from lexflow.store import descriptions, reading, writing

log = logging.getLogger(__name__)

_FOLDER = "folder"


def free_id(connection: sa.Connection, corpus: str, judgment: Judgment, folder: Path) -> str:
    """The name, with as many of its folders in front as it takes not to replace another file."""
    mark = hashlib.sha256(bytes(folder)).hexdigest()[:16]
    parents = folder.parts[1:]
    for count in range(len(parents) + 1):
        id = usable_id("/".join((*parents[len(parents) - count :], judgment.id)), "the file's path")
        row = writing.find(connection, corpus, id)
        if row and row.withdrawn:
            return id
        holder = descriptions.add(connection, corpus, id, "with_text", {}).get(_FOLDER)
        if holder is None:
            descriptions.add(connection, corpus, id, "with_text", {_FOLDER: mark})
            if count:
                log.info("%s is taken by a file in another folder, so this is %s", judgment.id, id)
        if holder in (None, mark) or not row:
            return id
        if reading.load(connection, [row.pk])[0].judgment.text == judgment.text:
            return id
    raise BadDocument(f"{judgment.id} is taken by a file in another folder; rename this one")
