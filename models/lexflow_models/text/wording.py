"""A language's wording: named patterns and lists, read from a text file.

`[name]` opens a pattern and each line below it is one alternative. `{name}` stands for an earlier
pattern, and a space for any white space. Letter case counts only inside `(?-i:...)`.
"""

import re
from functools import cached_property

from .stems import Stems

Span = tuple[int, int]
_REFERENCE = re.compile(r"\{([a-z_]+)\}")


class Wording:
    def __init__(self, content: str) -> None:
        self._lines: dict[str, list[str]] = {}
        self._whole: dict[str, re.Pattern[str]] = {}
        self._apart: dict[str, list[re.Pattern[str]]] = {}
        for line in content.splitlines():
            if heading := re.fullmatch(r"\[([a-z_]+)\]", line):
                lines = self._lines[heading[1]] = []
            elif line and not line.startswith("#"):
                lines.append(line)

    def __getitem__(self, name: str) -> re.Pattern[str]:
        if name not in self._whole:
            self._whole[name] = re.compile(self._source(name), re.IGNORECASE)
        return self._whole[name]

    def each(self, name: str) -> list[re.Pattern[str]]:
        """The alternatives one by one, in the order in which they are to be tried."""
        if name not in self._apart:
            self._apart[name] = [re.compile(line, re.IGNORECASE) for line in self._expanded(name)]
        return self._apart[name]

    def words(self, name: str) -> list[str]:
        """The lines as they stand, for a list that is no pattern."""
        return self._lines[name]

    @cached_property
    def stems(self) -> Stems:
        """Finds the lists whose names end in `stems`."""
        return Stems({name: lines for name, lines in self._lines.items() if name.endswith("stems")})

    @property
    def language(self) -> str:
        return self.words("language")[0]

    def _source(self, name: str) -> str:
        return "(?:" + ("|".join(self._expanded(name)) or "(?!)") + ")"

    def _expanded(self, name: str) -> list[str]:
        spaced = (line.replace(" ", r"\s++") for line in self._lines[name])
        return [_REFERENCE.sub(lambda other: self._source(other[1]), line) for line in spaced]
