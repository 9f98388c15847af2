"""A PDF's text, line by line as it is printed."""

import pypdfium2

from lexflow.errors import BadDocument


def pdf_text(content: bytes) -> str:
    """Empty where the pages are images."""
    try:
        with pypdfium2.PdfDocument(content) as document:
            pages = [page.get_textpage().get_text_range() for page in document]
    except pypdfium2.PdfiumError as error:
        raise BadDocument(f"not a readable PDF: {error}") from None
    text = "\n".join(pages).replace("\r\n", "\n").replace("\ufffe", "-\n").replace("\x02", "-\n")
    return text if text.strip() else ""
