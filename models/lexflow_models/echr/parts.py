"""The main parts of a judgment. They come in a fixed order, which settles doubtful headings."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from .breaks import with_breaks_restored
from .lines import Line, read_lines

_ROLES = {
    "procedure": "procedure",
    "facts": "facts",
    "framework": "legal_framework",
    "later_procedure": "procedure",
}
_LONGEST_FIRST_LINE = 400


@dataclass(frozen=True)
class Part:
    role: str
    heading: Line | None
    """None where the heading is missing and the first subheading shows what the part is."""
    lines: Sequence[Line]
    """Those below the heading."""

    @property
    def start(self) -> int:
        return (self.heading or self.lines[0]).start

    @property
    def end(self) -> int:
        return (self.lines or [self.heading])[-1].end  # type: ignore[union-attr]


def find_parts(text: str) -> list[Part]:
    """The cover page and the signatures belong to no part."""
    lines = read_lines(text, text.splitlines(keepends=True))
    parts = _divide(lines)
    is_whole = {"facts", "reasoning", "decision"} <= {part.role for part in parts if part.heading}
    if is_whole and lines[0].end - lines[0].start <= _LONGEST_FIRST_LINE:
        return parts
    return _divide(read_lines(text, with_breaks_restored(text)))


def _divide(lines: list[Line]) -> list[Part]:
    known = _KnownLines(lines)
    starts = known.part_starts()
    order = sorted(starts)
    parts = []
    for at, following in zip(order, [*order[1:], len(lines)], strict=False):
        role, has_heading = starts[at]
        if role:
            body = lines[at + has_heading : following]
            parts.append(Part(role, lines[at] if has_heading else None, body))
    return parts


class _KnownLines:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        self._known = [(at, line) for at, line in enumerate(lines) if line.kind]

    def part_starts(self) -> dict[int, tuple[str | None, bool]]:
        """For a line that starts something, its role and whether the line is its heading."""
        starts: dict[int, tuple[str | None, bool]] = {}
        end = len(self._lines)
        decision = self._decision()
        law = self._law(end if decision is None else decision)
        if decision is not None:
            starts[decision] = "decision", True
        if law is not None:
            starts[law] = "reasoning", self._lines[law].kind != "complaint"
        before = min(starts, default=end)
        after = max(starts, default=before)
        return starts | self._opening_parts(before) | self._closing_parts(after, decision)

    def _among(self, kinds: Collection[str], start: int, end: int) -> list[int]:
        return [at for at, line in self._known if line.kind in kinds and start <= at < end]

    def _unnumbered(self, kinds: Collection[str], start: int, end: int) -> list[int]:
        return [at for at in self._among(kinds, start, end) if self._lines[at].number is None]

    def _standing(self, at: int) -> tuple[bool, bool]:
        return not self._lines[at].is_quoted, self._lines[at].in_capitals

    def _best(self, candidates: list[int]) -> int | None:
        """The first of the likeliest. A quoted one must at least be in capitals."""
        best = max(candidates, key=lambda at: self._standing(at)[::-1], default=None)
        return best if best is not None and any(self._standing(best)) else None

    def _decision(self) -> int | None:
        end = len(self._lines)
        candidates = self._unnumbered({"decision"}, 0, end)
        if not candidates:
            return None
        # Domestic rulings and earlier judgments are quoted before it; opinions come after.
        closings = self._among({"closing"}, candidates[0], end)
        if closings:
            return max(at for at in candidates if at < (self._best(closings) or end))
        last_law = max(self._capitals({"law"}, 0, candidates[-1]), default=0)
        return self._best([at for at in candidates if at >= last_law])

    def _capitals(self, kinds: Collection[str], start: int, end: int) -> list[int]:
        return [at for at in self._unnumbered(kinds, start, end) if self._lines[at].in_capitals]

    def _law(self, end: int) -> int | None:
        complaints = [at for at in self._among({"complaint"}, 0, end) if self._standing(at)[0]]
        first_complaint = self._best(complaints)
        # "The Court's assessment" heads a part only where no complaint came before it.
        assessments = self._unnumbered({"assessment"}, 0, first_complaint or end)
        candidates = sorted(self._unnumbered({"law"}, 0, end) + assessments)
        if not any(self._lines[at].in_capitals for at in candidates) and first_complaint:
            candidates = [at for at in candidates if at < first_complaint][-1:]
        best = self._best(candidates)
        return first_complaint if best is None else best

    def _opening_parts(self, end: int) -> dict[int, tuple[str | None, bool]]:
        facts = self._best(self._unnumbered({"facts"}, 0, end))
        starts: dict[int, tuple[str | None, bool]] = {}
        if facts is None:
            facts = self._best(self._among({"circumstances"}, 0, end))
        if facts is not None:
            starts[facts] = "facts", self._lines[facts].kind == "facts"
        before_facts = self._unnumbered({"procedure"}, 0, end if facts is None else facts)
        chosen = [self._best(before_facts), self._best(self._unnumbered({"framework"}, 0, end))]
        chosen += self._capitals({"procedure"}, 0, facts or 0)
        chosen += self._unnumbered({"later_procedure"}, facts or 0, end)
        for at in chosen:
            if at is None:
                continue
            line = self._lines[at]
            is_sure = line.in_capitals or facts is None or not self._lines[facts].in_capitals
            if is_sure or line.kind != "later_procedure":
                starts[at] = _ROLES[str(line.kind)], True
        return starts

    def _closing_parts(
        self, start: int, decision: int | None
    ) -> dict[int, tuple[str | None, bool]]:
        end = len(self._lines)
        starts: dict[int, tuple[str | None, bool]] = {}
        if decision is not None:
            starts |= dict.fromkeys(self._among({"closing"}, start, end)[:1], (None, False))
        opinions = self._unnumbered({"opinion"}, start, end)
        # The list that announces the opinions is in small letters.
        opinions = self._capitals({"opinion"}, start, end) or [
            at for at in opinions if decision is not None and self._standing(at)[0]
        ]
        starts |= dict.fromkeys(opinions, ("opinion", True))
        last_was_annex = False
        for at in self._unnumbered({"annex", "opinion"}, start, end) if decision else ():
            line = self._lines[at]
            is_annex = line.kind == "annex" and not line.is_quoted
            is_caption = last_was_annex and line.words[:4].lower() == "list"
            if is_annex and not is_caption:
                starts[at] = "annex", True
            last_was_annex = is_annex
        return starts
