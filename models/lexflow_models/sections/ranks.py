"""What a title spans and says in this judgment, which its words alone do not settle."""

from collections.abc import Sequence
from itertools import pairwise

from .head import Head
from .lexicon import MAIN_RANKS
from .zones import Zones

_FEWEST_CHAPTERS = 4


def settle_ranks(heads: Sequence[Head], zones: Zones) -> None:
    titled = [head for head in heads if head.title and head.index < zones.signature]
    _demote_inner_parts(titled)
    _settle_views(titled)
    _settle_roles(titled)


def _demote_inner_parts(heads: Sequence[Head]) -> None:
    """Between numbered titles, a plain "Overwegingen" or "Beslag" heads one issue."""
    chapters = [head.index for head in heads if head.number and head.rank in MAIN_RANKS]
    ranks = ("frame", "part", "finding") if len(chapters) >= _FEWEST_CHAPTERS else ("frame",)
    for head in heads:
        is_inner = bool(chapters) and chapters[0] < head.index < chapters[-1]
        if is_inner and head.rank in ranks and not head.number:
            head.rank = "topic" if head.rank == "frame" else "evidence"


def _settle_views(heads: Sequence[Head]) -> None:
    """The parties' views and the court's divide each issue, or else the judgment as a whole."""
    ranks, roles = [head.rank for head in heads], [head.role for head in heads]
    if ranks.count("verdict") > 1 or "finding" in ranks or "charge" in roles:
        _mark_cases(heads)
        return
    has_verdict = False
    for head in heads:
        if head.rank == "verdict":
            has_verdict = True
            head.rank = "view" if "frame" in ranks else "part"
        elif head.rank == "stance" and not has_verdict:
            head.rank = "aside"


def _mark_cases(heads: Sequence[Head]) -> None:
    """A count or topic that opens a new round of views lies outside the round before it."""
    in_round = False
    for head, following in pairwise(heads):
        if head.rank in ("stance", "verdict", *MAIN_RANKS):
            in_round = head.rank == "stance"
        elif head.rank in ("count", "topic") and following.rank == "stance" and not in_round:
            head.rank = "case" if following.index == head.index + 1 else head.rank


def _settle_roles(heads: Sequence[Head]) -> None:
    """Among the reasons, "Hoger beroep" heads the grounds of appeal, and not its course."""
    has_procedure, in_reasons = any(head.role == "procedure" for head in heads), False
    for head in heads:
        if head.role == "reasoning" and head.rank in ("frame", "part"):
            in_reasons = True
        elif head.key == "inleiding" and head is heads[0] and not has_procedure:
            head.role = "procedure"
        elif in_reasons and head.key == "hoger beroep":
            head.role, head.rank = "reasoning", "view"
        elif in_reasons and head.role == "procedure" and head.rank == "topic":
            head.role = None
