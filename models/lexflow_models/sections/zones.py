"""Where in a judgment a line that reads as a title does head a section."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from .caption import opinion_caption
from .cues import Cues
from .lexicon import (
    FINITE_VERBS,
    ISSUE_RANKS,
    OPERATIVE_VERBS,
    SIGNATURE,
    SIGNATURE_OF_OPINION,
    UNTITLED_OPENINGS,
    role_of,
)
from .lines import Line

_WORD = re.compile(r"\w+")
_OPERATIVE_LINES = 8
_SENTENCE_LENGTH = 100
_LONGEST_PREAMBLE = 60
_LONGEST_CAPTION = 20
_SIGNATURE_INITIALS = frozenset("DAGPVdagp")


@dataclass(frozen=True)
class Zones:
    """Line indexes. One that the judgment lacks lies past its end."""

    body: int
    """The first line after the court's name and the parties."""
    decision: int
    signature: int
    footnotes: int
    is_opinion: bool


def find_zones(lines: Sequence[Line], cues: Sequence[Cues | None], titles: list[int]) -> Zones:
    known = {index: cue.known for index in titles if (cue := cues[index]) and cue.known}
    signatures = [
        index
        for index, line in enumerate(lines)
        if line.words[:1] in _SIGNATURE_INITIALS and not line.quoted and SIGNATURE.match(line.words)
    ]
    # "Uitspraak", "Beslissing" and "Conclusie" are also what a document calls itself.
    body = next(
        (
            index
            for index, title in known.items()
            if title.rank not in ISSUE_RANKS
            and (title.role != "decision" or _is_operative(lines, index, 2))
            and not _names_the_document(lines[index], cues[index])
        ),
        len(lines),
    )
    chapter = next((index for index in titles if _is_first_chapter(lines[index])), len(lines))
    body = min(body, chapter, _first_line_of_prose(lines, set(titles)))
    candidates = [index for index in known if known[index].role == "decision" and index >= body]
    # "Beslissing op het hoger beroep" is the decision only where nothing else is.
    candidates = candidates or [
        index
        for index in titles[-3:]
        if (cue := cues[index]) and cue.key.startswith("beslissing") and _opens_order(lines, index)
    ]
    # An advisory opinion decides nothing, but quotes the courts that did.
    is_opinion = _is_opinion(lines, signatures)
    if is_opinion:
        candidates = []
        signatures = [at for at in signatures if SIGNATURE_OF_OPINION.match(lines[at].words)][-1:]
    elif not candidates:
        candidates = [at for at in range(body, len(lines)) if _has_order_run_in(lines[at])][-1:]
    decision = _decision(lines, candidates, signatures)
    if not is_opinion:
        signatures = [at for at in signatures if not SIGNATURE_OF_OPINION.match(lines[at].words)]
    earliest = decision if decision < len(lines) else len(lines) // 3
    signature = next((index for index in signatures if index > earliest), len(lines))
    return Zones(body, decision, signature, _footnotes(lines, signature), is_opinion)


def _is_opinion(lines: Sequence[Line], signatures: list[int]) -> bool:
    if opinion_caption("\n".join(line.words for line in lines[:_LONGEST_CAPTION])) is not None:
        return True
    if not (signatures and SIGNATURE_OF_OPINION.match(lines[signatures[-1]].words)):
        return False
    return not any(
        line.number and line.words.lower().startswith("beslissing") and not line.quoted
        for line in lines[: signatures[-1]]
    )


def _has_order_run_in(line: Line) -> bool:
    """As in "5. Beslissing De Hoge Raad verwerpt het beroep."."""
    return bool(line.number and line.words.startswith(("Beslissing De ", "Beslissing Het ")))


def _is_first_chapter(line: Line) -> bool:
    return line.number is not None and line.number.path == (1,) and bool(role_of(line.words))


def _opens_the_body(line: Line) -> bool:
    return _is_first_chapter(line) or role_of(line.words) in ("procedure", "charge")


def _names_the_document(line: Line, cue: Cues | None) -> bool:
    if cue is None or line.number or role_of(line.words) == "charge":
        return False
    if cue.key == "hoger beroep":
        return cue.after != "prose"
    return cue.after == "lower" or cue.key in ("conclusie", "zitting")


def _first_line_of_prose(lines: Sequence[Line], titles: set[int]) -> int:
    """Or of the title above it."""
    for index, line in enumerate(lines[:_LONGEST_PREAMBLE]):
        words = line.words
        if not (words.endswith(".") and words[0].isupper()):
            continue
        if len(words) > _SENTENCE_LENGTH or not FINITE_VERBS.isdisjoint(words.split()):
            above = index
            while above - 1 in titles and index - above < 3:
                above -= 1
                if _opens_the_body(lines[above]):
                    break
            return above
    return min(_LONGEST_PREAMBLE, len(lines) // 3)


def _is_operative(lines: Sequence[Line], index: int, reach: int = _OPERATIVE_LINES) -> bool:
    return any(
        not OPERATIVE_VERBS.isdisjoint(_WORD.findall(line.words[:200].lower()))
        for line in lines[index + 1 : index + 1 + reach]
    )


def _opens_order(lines: Sequence[Line], index: int) -> bool:
    following = lines[index + 1 : index + 2]
    return any(UNTITLED_OPENINGS["decision"].match(line.words) for line in following)


def _decision(lines: Sequence[Line], candidates: list[int], signatures: list[int]) -> int:
    """The last "Beslissing" before the judges sign: earlier ones end a single issue."""
    candidates = [index for index in candidates if _is_operative(lines, index)] or candidates
    if not candidates:
        return len(lines)
    signature = next((index for index in signatures if index > candidates[0]), len(lines))
    signed = [index for index in candidates if index < signature]
    decision = signed.pop()
    # "Beslissing", "Het hof", "Rechtdoende:" is one opening.
    while signed and (decision - signed[-1] <= 3 or "doende" in lines[decision].words.lower()):
        decision = signed.pop()
    return decision


def _footnotes(lines: Sequence[Line], signature: int) -> int:
    """Text taken from markup ends with its notes, numbered 1, 2, 3 without a full stop."""
    for index in range(signature + 1, len(lines)):
        if lines[index].words.rstrip(": ").lower() in ("voetnoten", "eindnoten", "noten"):
            # An annex may still follow them.
            if not any(line.words.lower().startswith("bijlage") for line in lines[index:]):
                return index
            break
    expected = None
    for index in range(len(lines) - 1, signature, -1):
        number = lines[index].number
        if not (number and number.is_bare):
            continue
        if expected in (None, number.path[0]):
            expected = number.path[0] - 1
            if expected == 0:
                return index if _reads_as_note(lines[index]) else len(lines)
    return len(lines)


def _reads_as_note(line: Line) -> bool:
    return len(line.words) > 60 or any(mark in line.words for mark in ".:0123456789")
