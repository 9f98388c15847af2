"""The passages in which a judgment tells the events in everyday language. For training only."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain

from lexflow_models.citations.anchors import anchors_of, matches_at
from lexflow_models.citations.applied import applied_lists

_FIRST_PERSON = re.compile(r"\b(?:[Ii]k|[Mm]ijn|mij)\b")
_SENTENCE = re.compile(r"[^.!?]{20,600}+[.!?]")
_REPORT = re.compile(r"[Aa]angifte|[Aa]ange(?:ver|efster)|[Gg]etuige")
_SUMMING_UP = re.compile(r"heeft\s+zich\s[^.]{0,120}?schuldig\s+gemaakt")
_POLICE_SPEAKS = re.compile(r"verbalisant|proces-verbaal|opsporingsambtena")
_PASSAGE_LENGTH = 800
_STATEMENT_REACH = 3000


def narratives(text: str) -> tuple[str, ...]:
    edges = [0, *chain.from_iterable(applied_lists(text)), len(text)]
    text = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return tuple(filter(None, (witness_statement(text), summing_up(text))))


def witness_statement(text: str) -> str:
    """The first sentences in the first person after a victim or witness is mentioned."""
    if not (speaker := next(_speakers(text), None)):
        return ""
    start = max(text.rfind(mark, 0, speaker.start()) for mark in ".:\n") + 1
    statement = ""
    for sentence in _SENTENCE.findall(text, start, start + _STATEMENT_REACH):
        if _FIRST_PERSON.search(sentence) and not _POLICE_SPEAKS.search(sentence):
            statement += sentence
            if len(statement) > _PASSAGE_LENGTH:
                break
    return statement.strip()


def _speakers(text: str) -> Iterator[re.Match[str]]:
    anchors = anchors_of(text)
    pronouns = anchors.places("ik", "mij")
    for report in matches_at(_REPORT, text, anchors.places("aang", "getu")):
        end = report.end() + _PASSAGE_LENGTH // 2
        near = pronouns[bisect_left(pronouns, report.end()) : bisect_left(pronouns, end)]
        yield from matches_at(_FIRST_PERSON, text, near, end)


def summing_up(text: str) -> str:
    """What the court says happened, as it explains the sentence."""
    starts = [match.start() for match in _SUMMING_UP.finditer(text)]
    if not starts:
        return ""
    start = next(start for start in starts if start > starts[-1] - 3 * _PASSAGE_LENGTH)
    return text[start : start + _PASSAGE_LENGTH].rpartition(" ")[0]
