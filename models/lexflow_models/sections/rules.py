"""The rule tagger, and the tree from rules alone, for where no model may be used."""

from collections.abc import Sequence

from .cues import Cues, read_cues
from .grammar import Grammar
from .lexicon import MOST_TERMS_WITH_STOP
from .lines import Line, read_lines
from .outline import outline
from .tree import Node, build_tree

_PRIOR_GRAMMAR = Grammar({})
_MOST_TERMS = 12


def sections_by_rules(text: str) -> list[Node]:
    lines = read_lines(text)
    cues = read_cues(lines)
    return build_tree(outline(lines, cues, tag_by_rules(lines, cues)), _PRIOR_GRAMMAR)


def tag_by_rules(lines: Sequence[Line], cues: Sequence[Cues | None]) -> list[bool]:
    """Whether each line reads as a title, wherever in the judgment it stands."""
    is_title: list[bool] = []
    for line, cue in zip(lines, cues, strict=True):
        follows_title = bool(is_title) and is_title[-1]
        is_title.append(cue is not None and _reads_as_title(line, cue, follows_title))
    return is_title


def is_certain(line: Line, cue: Cues) -> bool:
    """A title that courts commonly use, and not the end of a wrapped sentence."""
    if cue.known is None or cue.known.rank == "count":
        return False
    if cue.is_sentence and not (cue.known.role == "provisions" and cue.ending == "open"):
        return False
    if cue.ending == "comma":
        return cue.known.role == "decision" and line.words[0].isupper()
    return not (cue.before == "wrapped" and cue.ending == "stop" and not line.number)


def is_familiar(line: Line, cue: Cues, by_rules: bool) -> bool:
    """A title whatever the markup or the CRF says: one that reads like a usual one."""
    return is_certain(line, cue) or (by_rules and (cue.has_heading_noun or cue.known is not None))


def _reads_as_title(line: Line, cue: Cues, follows_title: bool) -> bool:
    if is_certain(line, cue):
        return True
    if cue.ending in ("comma", "quote") or cue.after == "end":
        return False
    if cue.is_sentence and cue.ending != "question":
        return False
    # A long line that runs on in lower case is the start of a wrapped sentence.
    is_brief = len(cue.terms) <= MOST_TERMS_WITH_STOP
    if cue.after == "lower" and not (line.number and cue.has_heading_noun and is_brief):
        return False
    if cue.has_data and not (cue.has_heading_noun or cue.known):
        return False
    if cue.ending in ("stop", "colon"):
        is_named = cue.has_heading_noun or cue.known is not None
        is_short = len(cue.terms) <= (MOST_TERMS_WITH_STOP if is_named else 4 * bool(line.number))
        if not is_short:
            return False
    elif len(cue.terms) > _MOST_TERMS * (1 + (cue.has_heading_noun or cue.ending == "question")):
        return False
    if line.number:
        return True
    if cue.has_heading_noun or cue.known:
        stands_apart = follows_title or cue.before not in ("wrapped", "comma")
        return stands_apart and (cue.after != "short" or cue.ending == "open")
    stands_apart = follows_title or cue.before in ("stop", "quote")
    return stands_apart and cue.after in ("prose", "number", "title")
