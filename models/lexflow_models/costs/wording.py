"""Each language's wording on costs."""

from functools import cache
from pathlib import Path

from ..text.wording import Wording

LANGUAGES = ("da", "nl")


@cache
def wording_of(language: str) -> Wording:
    if language not in LANGUAGES:
        raise ValueError(f"Costs are read in {' and '.join(LANGUAGES)}, not in {language!r}.")
    return Wording((Path(__file__).parent / "data" / f"{language}.txt").read_text(encoding="utf-8"))
