"""XML from outside, parsed with no entities, DTDs or network."""

from lxml import etree

from lexflow.errors import BadDocument


def parse_xml(raw: bytes) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(raw, parser)
    except etree.XMLSyntaxError as error:
        raise BadDocument(f"not well-formed XML: {error.msg}") from error
    if root.getroottree().docinfo.doctype:  # type: ignore[union-attr]
        raise BadDocument("XML with a DOCTYPE is not accepted")
    return root
