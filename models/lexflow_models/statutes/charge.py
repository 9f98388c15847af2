"""Finds the charge in a judgment, and nothing that the court says about it."""

import re
from bisect import bisect_left

from ..sections.rules import sections_by_rules
from ..sections.tree import Node, walk
from .masking import Span

_LINE = re.compile(r"\S[^\n]*")
_NAMES_CHARGE = re.compile(r"(?i)laste?\s?(?:ge)?leg|staat\s+terecht|beschuldig|verdenking")
_FORMULA = re.compile(r"omstreeks|althans|in\s+elk\s+geval")
# The patterns down to `_ALTERNATIVE` read lower-case text, which is many times faster.
_PROCEDURE = re.compile(
    r"bijlage|dagvaarding|gehecht|gewijzigd|wijziging|ingevoegd|vonnis|strafvordering"
)
_COURT_SPEAKS = re.compile(
    r"""(?x)
      rechtbank | politierechter | bewezen | bewijs(?:middel|overweging) | vrij(?:ge)?spr
    | officier(?:en)?\s+van\s+justitie | verdediging | raads(?:man|vrouw) | standpunt
    | voorvragen | schrijffout | geldigheid\s+(?:van|der) | levert\s+op | proces-verbaal
    | heeft\s+verklaard | hebben\s+verklaard | verklaarde\s+dat | overweging
    """
)
_EVIDENCE_TITLE = re.compile(r"\W*+\d*+\W*+(?:het\s+)?bewijs\b")
# "… indien het vorenstaande niet tot een bewezenverklaring mocht leiden" is the prosecutor's.
_ALTERNATIVE = re.compile(r"subsidiair|mocht|kunnen\s+(?:leiden|volgen)")
_ANNEX_OPENING = 300
_LONGEST_TITLE = 60
_FEWEST_WORDS = 12
_COURT_ROLES = ("reasoning", "provisions", "decision")


class Outline:
    """What a text's sections say about where its charge is."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._nodes = list(walk(sections_by_rules(text)))

    @property
    def has_findings(self) -> bool:
        """A line of a charge can pass for a court's heading, so the court must speak too."""
        has_heading = any(node["role"] in _COURT_ROLES for node in self._nodes)
        return has_heading and self._read(0, len(self._text))[1] < len(self._text)

    def charges(self) -> list[list[Span]]:
        """The lines of each wording: the full charge first, then any summary by the court."""
        # A count's number often passes for a heading, so a charge outlasts its own section.
        stops = sorted(
            node["start"] for node in self._nodes if node["role"] not in (None, "charge")
        )
        stops.append(len(self._text))
        wordings, position = [], 0
        for node in self._nodes:
            if node["start"] >= position and self._opens_charge(node):
                end = stops[min(bisect_left(stops, node["end"]), len(stops) - 1)]
                lines, position = self._read(node["start"], end)
                if len(text_of(self._text, lines).split(None, _FEWEST_WORDS)) >= _FEWEST_WORDS:
                    wordings.append(lines)
        return sorted(wordings, key=self._fullness, reverse=True) if wordings[1:] else wordings

    def _opens_charge(self, node: Node) -> bool:
        start, end = node["start"], node["end"]
        if node["role"] != "annex":
            return bool(node["role"] == "charge")
        is_named = _NAMES_CHARGE.search(self._text, start, min(end, start + _ANNEX_OPENING))
        return bool(is_named and _FORMULA.search(self._text, start, start + 5 * _ANNEX_OPENING))

    def _read(self, start: int, end: int) -> tuple[list[Span], int]:
        """The lines until the court takes over, and where it does."""
        lines: list[Span] = []
        has_begun = False
        for match in _LINE.finditer(self._text, start, end):
            line = match[0]
            lower = line.lower()
            if not has_begun and not _FORMULA.search(line):
                is_title = match.start() == start and len(line) < _LONGEST_TITLE
                if is_title or _PROCEDURE.search(lower):
                    continue
            if _COURT_SPEAKS.search(lower) or _EVIDENCE_TITLE.match(lower):
                is_prosecutors = (has_begun and _FORMULA.search(line)) or _ALTERNATIVE.search(lower)
                if not is_prosecutors or "acht" in line.split():
                    return lines, match.start()
            has_begun = has_begun or bool(_FORMULA.search(line))
            lines.append(match.span())
        return lines, end

    def _fullness(self, lines: list[Span]) -> tuple[int, int]:
        wording = text_of(self._text, lines)
        return len(_FORMULA.findall(wording)), len(wording.split())


def text_of(text: str, lines: list[Span]) -> str:
    return "\n".join(text[start:end] for start, end in lines)
