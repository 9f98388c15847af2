"""XML from outside, parsed with no entities, DTDs or network."""

from collections.abc import Iterator
from typing import IO, Any

from lxml import etree

from lexflow.errors import BadDocument
from lexflow.sources.limits import check_tags

_SAFE: dict[str, Any] = {"resolve_entities": False, "no_network": True, "remove_comments": True}


def parse_xml(raw: bytes) -> etree._Element:
    check_tags(raw)
    try:
        root = etree.fromstring(raw, etree.XMLParser(**_SAFE))
    except etree.XMLSyntaxError as error:
        raise BadDocument(f"not well-formed XML: {error.msg}") from error
    _refuse_doctype(root)
    return root


def stream_elements(file: IO[bytes], tag: str) -> Iterator[etree._Element]:
    """Each is dropped once the next is asked for."""
    try:
        for count, (_, element) in enumerate(etree.iterparse(file, tag=tag, **_SAFE)):
            if not count:
                _refuse_doctype(element)
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]
    except etree.XMLSyntaxError as error:
        raise BadDocument(f"not well-formed XML: {error.msg}") from error


def _refuse_doctype(element: etree._Element) -> None:
    if element.getroottree().docinfo.doctype:  # type: ignore[attr-defined]
        raise BadDocument("XML with a DOCTYPE is not accepted")
