"""The words of a text as the index holds them: in lower case, and without accents."""

import re
import unicodedata
from collections import defaultdict

_WORD = re.compile(r"[^\W_]+")


def _accented_letters() -> dict[str, str]:
    """Each plain letter's accented forms. Like SQLite, we fold only the Latin script."""
    forms: dict[str, str] = defaultdict(str)
    for letter in map(chr, (*range(0xE0, 0x250), *range(0x1E00, 0x1F00))):
        plain = unicodedata.normalize("NFD", letter)[0]
        if plain.isascii() and plain.islower():
            forms[plain] += letter
    return dict(forms)


ACCENTED = _accented_letters()
_FOLD: dict[int, str | None] = {
    **dict.fromkeys(range(0x300, 0x370)),
    **{ord(letter): plain for plain, letters in ACCENTED.items() for letter in letters},
}
_PLAIN = bytes(
    byte if byte > 127 else ord(chr(byte).lower() if chr(byte).isalnum() else " ")
    for byte in range(256)
)


def roughly_split(text: str) -> bytes:
    """The same words in UTF-8, with ASCII in lower case and spaces for its punctuation."""
    return text.encode().translate(_PLAIN)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower().translate(_FOLD))
