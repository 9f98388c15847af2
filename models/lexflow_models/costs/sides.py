"""On which side of this instance a party stands, by its title or its name."""

import re
from functools import cached_property
from itertools import islice, pairwise

from ..text.clues import search_rare
from ..text.wording import Wording
from .captions import caption_of
from .passages import flat

CLAIMANT, DEFENDANT, NEITHER = "claimant", "defendant", "neither"
OTHER_SIDE = {CLAIMANT: DEFENDANT, DEFENDANT: CLAIMANT}
_HEAD = 5000
_WORD = re.compile(r"\w+(?:/\w+)?")
_CONTEXT = 120
_MENTIONS = 40
_LONGEST_SEARCH = 200_000


class Sides:
    """Reads the head of the judgment only as far as a question needs it."""

    def __init__(self, text: str, wording: Wording) -> None:
        self._text, self._wording = text, wording

    @cached_property
    def kind(self) -> str | None:
        """`administrative`, `criminal` or `civil`: whichever the judgment shows first."""
        match = self._wording["kind"].search(self._head)
        return match.lastgroup if match else None

    @cached_property
    def body_appealed(self) -> bool:
        return self.kind == "administrative" and bool(
            self._wording["body"].search(self._appellants)
        )

    def of(self, party: str) -> str | None:
        party = self._wording["after_name"].split(party, maxsplit=1)[0].strip(" ,.:;")
        if not party or self._wording["no_party"].match(party):
            return None
        if self.kind == "criminal":
            return self._in_criminal_case(party)
        if side := self._by_title(party, "sure"):
            return side
        if self._wording["treasury"].search(party):
            return None  # It stands in for whoever has legal aid.
        if self.kind == "administrative":
            return self._in_administrative_case(party)
        return self._by_head(party) or self._by_title(party, "usual") or self._by_mentions(party)

    def of_treasury(self) -> str | None:
        """Where it pays to nobody: as the prosecution, or for the public body that is a party."""
        if self.kind != "civil":
            return CLAIMANT
        bodies = [side for side, block in self._blocks if self._wording["body"].search(block)]
        return bodies[0] if len(bodies) == 1 else None

    @cached_property
    def _head(self) -> str:
        return self._text[:_HEAD]

    def _by_title(self, party: str, certainty: str) -> str | None:
        titles = [(self._wording[f"{certainty}_{side}"].search(party), side) for side in OTHER_SIDE]
        return min(((m.start(), side) for m, side in titles if m), default=(0, None))[1]

    def _in_criminal_case(self, party: str) -> str | None:
        """The accused is the defendant, whoever appealed."""
        is_name = not party[0].islower()
        return self._by_title(party, "criminal") or (DEFENDANT if is_name else None)

    def _in_administrative_case(self, party: str) -> str:
        """The body is the defendant, unless it brought the appeal."""
        wording = self._wording
        if side := self._by_title(party, "administrative"):
            return side
        if wording["citizen"].match(party):
            return DEFENDANT if self.body_appealed else CLAIMANT
        # One body may appeal against another's decision.
        kinds = [kind for kind in wording.each("body") if kind.search(party)] or [wording["body"]]
        return CLAIMANT if kinds[0].search(self._appellants) else DEFENDANT

    @cached_property
    def _appellants(self) -> str:
        """Empty at first instance, and where the body only answered with an appeal of its own."""
        wording = self._wording
        for pattern in wording.each("appellants"):
            if match := pattern.search(self._head):
                names = wording["counsel"].sub("", match["names"])
                return "" if search_rare(wording["cross_appeal"], self._head) else names
        return ""

    @cached_property
    def _blocks(self) -> list[tuple[str, str]]:
        """The lines that list each side's parties."""
        return list(zip(OTHER_SIDE, caption_of(self._head, self._wording), strict=True))

    def _by_head(self, party: str) -> str | None:
        name = self._terms(party)
        shared = {side: len(name & self._terms(block)) for side, block in self._blocks}
        if shared[CLAIMANT] != shared[DEFENDANT]:
            return max(shared, key=shared.__getitem__)
        return self._by_short_names(name) or self._by_noun(party)

    def _by_noun(self, party: str) -> str | None:
        """As `Kommunen` stands for `Aarhus Kommune`."""
        if not (definite := self._wording["definite"].match(party)):
            return None
        sides = [side for side, block in self._blocks if definite["noun"].lower() in block.lower()]
        return sides[0] if len(sides) == 1 else None

    def _by_short_names(self, name: set[str]) -> str | None:
        """As in "The parties are called A and B below", which keeps the order of the head."""
        for pattern in self._wording.each("short_names"):
            if match := pattern.search(self._head):
                first, second = (len(name & self._terms(match[side])) for side in OTHER_SIDE)
                if first != second:
                    return CLAIMANT if first > second else DEFENDANT
        return None

    def _terms(self, names: str) -> set[str]:
        """Words and pairs of words, so that `[naam 1]` is told from `[naam 2]`."""
        filler = self._wording["filler"]
        words = [word.lower() for word in _WORD.findall(names) if not filler.fullmatch(word)]
        return {*(word for word in words if not word.isdigit()), *map(" ".join, pairwise(words))}

    def _by_mentions(self, party: str) -> str | None:
        """By what the judgment says of the party: that it appealed, say, or is acquitted."""
        text, wording = self._text, self._wording
        name = r"\s+".join(map(re.escape, party.split()))
        flags = re.IGNORECASE if len(party) > 2 else re.NOFLAG
        mentions = re.finditer(rf"(?<!\w){name}(?![\w/])", text[:_LONGEST_SEARCH], flags)
        # In the patterns, `@@` stands where the name stood.
        contexts = [
            flat(f"{text[max(0, m.start() - _CONTEXT) : m.start()]}@", wording)
            + flat(f"@{text[m.end() : m.end() + _CONTEXT]}", wording)
            for m in islice(mentions, _MENTIONS)
        ]
        for pattern in wording.each("mentions"):
            for context in contexts:
                if match := pattern.search(context):
                    return match.lastgroup
        return None
