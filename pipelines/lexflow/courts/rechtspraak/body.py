"""The body of a Rechtspraak document as text, one paragraph a line, and its markup as offsets."""

from typing import Any

from lxml import etree

from lexflow_models.text.spaces import single_spaced

NAMESPACE = "{http://www.rechtspraak.nl/schema/rechtspraak-1.0}"
_PARA, _TITLE, _NUMBER, _BRIDGEHEAD, _SECTION, _PARAGROUP, _FOOTNOTE = (
    NAMESPACE + name
    for name in ("para", "title", "nr", "bridgehead", "section", "paragroup", "footnote")
)
_EMPHASIS = NAMESPACE + "emphasis"
_LONGEST_HEADING = 200
ROLES = {"procesverloop": "procedure", "overwegingen": "reasoning", "beslissing": "decision"}
# Not allowed in XML, so it can't clash with the text.
_BREAK = "\0"

Node = dict[str, Any]


def read_body(body: etree._Element) -> tuple[str, dict[str, Any]]:
    """The text and its markup.

    That is `sections`, the spans of `bridgeheads` and of short paragraphs that are `emphasised`
    throughout, and where the `footnotes` start.
    """
    reader = _BodyReader()
    sections: list[Node] = []
    reader.read_blocks(body, sections)
    reader.flush_number()
    markup = {
        "sections": sections,
        "bridgeheads": reader.bridgeheads,
        "emphasised": reader.emphasised,
        "footnotes": reader.footnotes,
    }
    return "\n".join(reader.lines), markup


def _inline_text(element: etree._Element) -> str:
    if not len(element):
        return element.text or ""
    parts = [element.text or ""]
    for child in element:
        tag: object = child.tag
        if tag is etree.PI:
            parts.append(_BREAK if child.target == "linebreak" else "")  # type: ignore[attr-defined]
        elif tag == _NUMBER:
            parts += (_inline_text(child), " ")
        elif tag == _PARA:
            parts += (_BREAK, _inline_text(child), _BREAK)
        else:
            parts.append(_inline_text(child))
        parts.append(child.tail or "")
    return "".join(parts)


def _is_emphasised(paragraph: etree._Element) -> bool:
    plain = (paragraph.text or "") + "".join(child.tail or "" for child in paragraph)
    return not plain.strip(" \t\n\xa0.:?0123456789") and paragraph[0].tag == _EMPHASIS


def _one_line(text: str) -> str:
    return single_spaced(text.replace(_BREAK, " "))


class _BodyReader:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.bridgeheads: list[list[int]] = []
        self.emphasised: list[list[int]] = []
        self.footnotes: int | None = None
        self._offset = 0
        # A paragraph's number is an element of its own, but shares a line with what follows.
        self._number = ""

    def read_blocks(self, parent: etree._Element, siblings: list[Node]) -> None:
        self._add_text(parent.text)
        for child in parent:
            tag: object = child.tag
            if tag in (_PARA, _TITLE):
                if len(child):
                    self._add_styled(child)
                elif text := child.text:
                    self._add_text(text)
            elif tag in (_SECTION, _PARAGROUP):
                self._read_section(child, siblings)
            elif tag == _NUMBER:
                self.flush_number()
                self._number = _one_line(_inline_text(child))
            elif tag == _BRIDGEHEAD:
                start = self._offset
                self._add_text(_inline_text(child))
                if self._offset > start:
                    self.bridgeheads.append([start, self._offset - 1])
            elif tag is not etree.PI:
                if tag == _FOOTNOTE and self.footnotes is None:
                    self.footnotes = self._offset
                self.read_blocks(child, siblings)
            if (tail := child.tail) and not tail.isspace():
                self._add_text(tail)

    def flush_number(self) -> None:
        if number := self._number:
            self._number = ""
            self._add_text(number)

    def _add_styled(self, paragraph: etree._Element) -> None:
        start, text = self._offset, _inline_text(paragraph)
        self._add_text(text)
        if 0 < self._offset - start <= _LONGEST_HEADING and _is_emphasised(paragraph):
            self.emphasised.append([start, self._offset - 1])

    def _add_text(self, text: str | None) -> None:
        if not text or text.isspace():
            return
        for piece in text.split(_BREAK):
            if line := single_spaced(piece):
                if self._number:
                    line, self._number = f"{self._number} {line}", ""
                self.lines.append(line)
                self._offset += len(line) + 1

    def _read_section(self, element: etree._Element, siblings: list[Node]) -> None:
        self.flush_number()
        start = self._offset
        children: list[Node] = []
        self.read_blocks(element, children)
        self.flush_number()
        number, title = _heading(element)
        if not (number or title):
            siblings += children
            return
        siblings.append(
            {
                "number": number.rstrip(". ") or None,
                "title": title or None,
                "role": ROLES.get(element.get("role", "")),
                "start": start,
                "end": self._offset - 1,
                "sections": children,
            }
        )


def _heading(section: etree._Element) -> tuple[str, str]:
    """The number and the title, either of which may be empty."""
    head = next(section.iterchildren(_TITLE, _NUMBER), None)
    if head is None:
        return "", ""
    written = _inline_text(head)
    text = _one_line(written)
    if head.tag == _NUMBER:
        return text, ""
    marked_number = next(head.iterchildren(_NUMBER), None)
    number = "" if marked_number is None else _one_line(_inline_text(marked_number))
    title = written.lstrip(_BREAK).strip().removeprefix(number)
    # After a line break, a `title` may hold the section's first paragraph as well.
    first, *rest = [line for line in map(_one_line, title.split(_BREAK)) if line] or [""]
    if rest and (rest[0][0].isdigit() or rest[-1].endswith(".")):
        return number, first
    return number, text.removeprefix(number).lstrip()
