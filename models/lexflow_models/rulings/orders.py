"""An operative part, cut into the single things that the court orders."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..text.clues import each_rare, may_match
from ..text.commas import without_commas
from ..text.wording import Span, Wording


class Orders:
    """Offsets are into `text`, the operative part alone, until `placed` turns them."""

    def __init__(self, judgment: str, span: Span, wording: Wording) -> None:
        self.wording, self._offset = wording, span[0]
        self.text = without_commas(judgment[span[0] : span[1]])
        cuts = (found.end() for found in wording["next_order"].finditer(self.text))
        self.spans = list(pairwise(sorted({0, *cuts, len(self.text)})))

    def each(self, name: str) -> Iterator[re.Match[str]]:
        """The orders that open with this wording."""
        pattern = self.wording[name]
        for start, end in self.spans:
            is_possible = may_match(pattern, self.text[start:end])
            if found := is_possible and pattern.match(self.text, start, end):
                yield found

    def has(self, name: str) -> bool:
        return any(self.each(name))

    def leave_out(self, name: str) -> None:
        pattern = self.wording[name]
        self.spans = [span for span in self.spans if not pattern.match(self.text, *span)]

    def leave_out_between(self, opening: str, closing: str) -> None:
        """All orders under one subheading, until the other."""
        for found in each_rare(self.wording[opening], self.text):
            back = self.wording[closing].search(self.text, found.end())
            end = back.start() if back else len(self.text)
            self.spans = [span for span in self.spans if not found.start() <= span[0] < end]

    def placed(self, start: int, end: int) -> dict[str, int]:
        end = start + len(self.text[start:end].rstrip())
        return {"start": self._offset + start, "end": self._offset + end}
