"""The title of an act that is in no table, such as a local one, as the judgment writes it."""

import re

from .acts import Act
from .names import SMALL_WORDS
from .word_lists import any_phrase, read_lines

WORDS_AFTER_A_NAME = frozenset(read_lines("words_after_a_name.txt"))

_KIND = "wet|besluit|regeling|verordening|verdrag|richtlijn|reglement|beleidsregels?|beleid"
_HEAD = re.compile(
    rf"\b(?=[A-Z])(?:(?i:{any_phrase('title_adjectives.txt')})[ ]){{0,3}}"
    rf"(?:(?P<compound>[\w-]*?)(?i:{_KIND})|(?P<local>APV|Apv))\b(?!-)"
)
# These say no more than "Besluit" does.
_PREFIXES = frozenset(read_lines("title_prefixes.txt"))
_FIRST_LINK = re.compile(rf"[ ](?:{any_phrase('title_continuations.txt')}|op)(?:[ ](?:de|het))?\b")
_PLACE = re.compile(r"[ ](?:(?:van|voor)[ ])?(?:de[ ])?(?:gemeente|provincie)(?=[ ][A-Z'’])")
_NEXT_WORD = re.compile(
    r"(?P<link>-?[ ]en|[ ]&)?[ ](?P<word>(?:['’]s-)?[^\W\d](?:[\w&]|-(?=\w)|['’]s)*+"
    r"|(?:18|19|20)\d\d\b(?![/:-]))"
)
_ORIGIN = re.compile(r"[ ](?:van[ ]\d|zoals\b|die\b|dat\b)")
_PARTICIPLE = re.compile(r"(?:aan|af|in|op|over|toe|uit|vast|voor)?ge[a-z]+(?:d|kt|st|ven)")
_CLEAR_END = re.compile(r"[.,;:)]| luid")
_CUT_SHORT = re.compile(r"(?<=ie|ng|ht|id|en),[ ][a-z]+(?:ing|ie|heid)(?:,|[ ]en)[ ]")
"""A title that goes on as a list, such as "Regeling preventie, bestrijding en monitoring"."""
_VERB = re.compile(r"[a-z]+(?:[dgklmr]t|[^aeiou]st)(?<!markt)[ ](?:de|het|een)[ ]")
_LOCAL = re.compile(r"(?i)algemene plaatselijke verordening|apv")
PLAN_RULES = re.compile(
    r"(?:planregels|planvoorschriften|(?:(?:regels|voorschriften) van het )?(?:bestemmings)?plan)\b"
    r"(?! (?:van|bij|behorende?)\b| ?[\"“‘'A-Z])"
)
_PLAN = re.compile(
    r"bestemmingsplan [\"“‘'„](?P<name>[^\"”’\n]{2,100}?)[\"”’'](?!\w)"
    r"(?P<adopted>[^.\n]{0,60} vastgesteld\b)?"
)
_OPENING = 2000
_MOST_WORDS = 10


def title_at(text: str, start: int) -> tuple[Act, int] | None:
    """The act, and the end of its title: before the first word that belongs to the sentence."""
    if not (head := _HEAD.match(text, start)):
        return None
    is_whole = _is_whole(head)
    link = None if is_whole else _FIRST_LINK.match(text, head.end())
    end = position = link.end() if link else head.end()
    for _ in range(_MOST_WORDS):
        place = _PLACE.match(text, position)
        following = _NEXT_WORD.match(text, place.end() if place else position)
        if not following or not _continues(following, is_whole):
            break
        position = following.end()
        if following["word"].isdigit():
            break
    if _CUT_SHORT.match(text, position):
        return None
    return (_act(text[start:position]), position) if is_whole or position > end else None


def ends_clearly(text: str, act: Act, end: int) -> bool:
    """An unknown act of Parliament is as likely a misspelt one, unless it gets a short name."""
    if text.startswith(" (", end) or "wet" in act.title.lower():
        return text.startswith(" (", end)
    return not act.title.rpartition(" ")[2].islower() or bool(_CLEAR_END.match(text, end))


def title_between(text: str, start: int, end: int) -> Act | None:
    """Where something else shows the title's end: a definition, or the end of a heading."""
    if not (head := _HEAD.search(text, start, end)):
        return None
    origin = _ORIGIN.search(text, head.end(), end)
    rest = text[head.end() : origin.start() if origin else end]
    is_title = WORDS_AFTER_A_NAME.isdisjoint(set(rest.split()) - SMALL_WORDS - {"gemeente"})
    if not is_title or not (_is_whole(head) or set(rest.split()) - SMALL_WORDS):
        return None
    return _act(head[0] + rest)


def only_plan(text: str) -> Act | None:
    """The zoning plan whose adoption is appealed, or else the only one that is named."""
    adopted = (found for found in _PLAN.finditer(text, 0, _OPENING) if found["adopted"])
    names = {found["name"] for found in adopted} or {
        found["name"] for found in _PLAN.finditer(text)
    }
    is_named = len(names) == 1 and "[" not in min(names)
    return _act(f"Bestemmingsplan {min(names)}") if is_named else None


def _is_whole(head: re.Match[str]) -> bool:
    """Whether these words alone name an act, as "Parkeerverordening" does."""
    compound = (head["compound"] or "").lower()
    return bool(_LOCAL.fullmatch(head[0]) or (compound and compound not in _PREFIXES))


def _continues(following: re.Match[str], is_whole: bool) -> bool:
    word = following["word"]
    if word.lower() in WORDS_AFTER_A_NAME or _HEAD.fullmatch(word):
        return False
    if _PARTICIPLE.fullmatch(word) or _VERB.match(following.string, following.start("word")):
        return False
    return not (is_whole and (following["link"] or "").startswith(" "))


def _act(written: str) -> Act:
    title = _PLACE.sub("", " ".join(written.split()))
    return Act(_LOCAL.sub("APV", title), title, is_listed=False)
