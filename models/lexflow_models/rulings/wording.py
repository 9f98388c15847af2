"""Each language's wording: the files in its folder in `data/`."""

from functools import cache
from pathlib import Path

from ..text.wording import Wording


@cache
def wording_of(language: str) -> Wording:
    files = sorted((Path(__file__).parent / "data" / language).glob("[!.]*.txt"))
    if not files:
        raise ValueError(f"There is no wording for the language {language!r}.")
    return Wording("\n".join(file.read_text(encoding="utf-8") for file in files))
