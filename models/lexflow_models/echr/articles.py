"""Reads the Convention's articles, as HUDOC abbreviates them and as judgments spell them out."""

import re

_LAST_ARTICLE = 59
_ORDINALS = {
    "first": "1",
    "additional": "1",
    "premier": "1",
    "fourth": "4",
    "sixth": "6",
    "seventh": "7",
    "twelfth": "12",
}

_WORD = r"(?:former\s++|l[’']ancien\s++|l[’']\s?)?art(?:icle)?(?P<plural>s)?\b\s*+\.?\s*+"
_HUDOC_PROTOCOL = r"P(?P<protocol>\d{1,2})-"
_HUDOC_PARAGRAPHS = r"(?:-\d(?!\d)[a-f]?)?(?:-[a-f]\b)?"
_ONE = re.compile(
    rf"(?P<word>{_WORD}|art(?=\d))?(?:{_HUDOC_PROTOCOL})?(?P<article>[0-9]{{1,2}})"
    r"(?![\d/]|th|nd|rd|st)(?:\s?(?:er|ᵉʳ)\b)?"
    rf"(?P<abbreviated>{_HUDOC_PARAGRAPHS})",
    re.IGNORECASE,
)
_POINT = r"\(?[a-f]\)"
_AND = r"(?:\s*+,\s*+(?:and\s++|et\s++)?|\s++(?:and|or|et|ou|to|à)\s++)"
_POINTS = rf"(?:\s*+{_POINT}(?:{_AND}{_POINT}){{0,5}})"
_PARAGRAPH = rf"[1-5](?!\d){_POINTS}?"
_PARAGRAPHS = (
    rf"\s*+,?\s*+(?:§\s?§|paras\.?|paragraph(?:e)?s)\s*+{_PARAGRAPH}(?:{_AND}{_PARAGRAPH}){{0,5}}"
)
_ONE_PARAGRAPH = rf"(?:{_AND}|\s*+)(?:§|para?\.|paragraphe?)\s*+{_PARAGRAPH}"
_OLD_KEY = r"\s*+\((?:art\.|P\d)[^()]{0,60}\)"
_SUBDIVISIONS = re.compile(
    rf"(?:{_PARAGRAPHS}|{_ONE_PARAGRAPH}|\s*+\([1-5]\)|{_POINTS}|{_OLD_KEY}){{0,8}}", re.IGNORECASE
)
# "Article 6 § 1 and 3 (c)" has one article; "Articles 6 § 1 and 13" has two.
_FURTHER_PARAGRAPHS = re.compile(
    rf"(?:{_AND}{_PARAGRAPH}(?!\s*+(?:§|of Protocol|du Protocole))){{0,5}}", re.IGNORECASE
)
_BARE_PARAGRAPH = re.compile(r"\s(?:and|et)\s([2-5])(?![\d+-])")
_INSTRUMENT = re.compile(
    r"\s*+(?:of|du|to|de)\s++(?:the\s++|la\s++)?(?:"
    r"Protocole?\s*+(?:n\s?[o°º]?\s?\.?\s*+)?(?P<number>\d{1,2})"
    rf"|(?P<ordinal>{'|'.join(_ORDINALS)})\s++Protocole?|(?P<additional>Protocole\s++additionnel)"
    rf"|Convention)(?:\s++(?:to\s++the|à\s++la)\s++Convention)?(?:{_OLD_KEY})?",
    re.IGNORECASE,
)
_ALONE = (
    r"(?P<alone>(?:(?:whether|either|both)\s++)?(?:(?:taken|read|pris|considéré)\s++)?"
    r"(?:alone|separately|on\s++its\s++own|isolément|seul)\s*+,?\s*+(?:and|or|et|ou|ni)\s++)"
)
_TOGETHER = (
    r"(?:(?:taken|read|when\s++read|considered|examined|lu|pris)\s++)?"
    r"(?:in\s++(?:conjunction|combination)\s++with|together\s++with|combined\s++with"
    r"|(?<=taken\s)with|(?<=read\s)with|in\s++connection\s++with"
    r"|(?:combinée?s?|conjointement|en\s++combinaison)\s++(?:avec|à|aux?))"
)
_COMBINED = re.compile(
    rf"\s*+\+\s*+|[\s,]*+{_ALONE}?{_TOGETHER}\s++"
    r"(?:les\s++|the\s++(?:\w+\s++(?:aspect|limb)\s++of\s++|provisions\s++of\s++|said\s++)?)?",
    re.IGNORECASE,
)
_PROTOCOL_AHEAD = re.compile(r"\s*+(?:of|du)\s++Protocol", re.IGNORECASE)
_LISTED = re.compile(
    rf"(?:{_AND}|\s++ni\s++)(?:(?:of|de|des)\s++)?(?:the\s++(?=art))?", re.IGNORECASE
)
MENTION = re.compile(r"\barticles?\s", re.IGNORECASE)


def first_articles(text: str) -> list[str]:
    """The labels of the list at the first mention of an article."""
    mention = MENTION.search(text)
    return read_articles(text, mention.start())[0] if mention else []


def read_articles(text: str, start: int) -> tuple[list[str], int]:
    """The labels of the list of articles at `start`, such as `6`, `P1-1` and `14+8`; its end."""
    labels: list[str] = []
    unplaced: list[int] = []  # Numbers in a plural list, which wait for "of Protocol No. 1".
    base: str | None = None
    end = at = start
    is_plural = is_abbreviated = False
    while len(labels) < _LAST_ARTICLE and (found := _ONE.match(text, at)):
        if not 0 < int(found["article"]) <= _LAST_ARTICLE:
            break
        if found["word"]:
            is_plural, unplaced = bool(found["plural"]), []
        protocol, end = _read_rest(text, found, is_plural)
        label = str(int(found["article"]))
        if number := found["protocol"] or protocol:
            label = f"P{int(number)}-{label}"
        if protocol:
            _place_in_protocol(labels, unplaced, protocol, int(found["article"]))
        unplaced = [] if protocol is not None else [*unplaced, len(labels)]
        labels.append(label if base in (None, label) else f"{base}+{label}")
        if link := _COMBINED.match(text, end):
            if not _ONE.match(text, link.end()):
                break
            base, unplaced = labels[-1] if link["alone"] else labels.pop(), []
            is_abbreviated = "+" in link[0]
        elif link := _LISTED.match(text, end):
            # "14+8 and 13" starts afresh; "together with Articles 8 and 9" does not.
            if base and (is_abbreviated or not is_plural or _restarts(text, link.end())):
                base = None
        else:
            break
        at = link.end()
    return list(dict.fromkeys(labels)), end


def _read_rest(text: str, article: re.Match[str], is_plural: bool) -> tuple[int | None, int]:
    """The protocol (0 for the Convention, None where unsaid), and where the reference ends."""
    end = _skip(_SUBDIVISIONS, text, article.end())
    if not is_plural and "§" in text[article.end() : end]:
        end = _skip(_FURTHER_PARAGRAPHS, text, end)
    elif article["abbreviated"] and (paragraph := _BARE_PARAGRAPH.match(text, end)):
        # Articles are listed in rising order, so "6-1 and 3" means 6-3.
        end = paragraph.end() if int(paragraph[1]) <= int(article["article"]) else end
    instrument = _INSTRUMENT.match(text, end)
    if not instrument:
        return None, end
    number = instrument["number"] or _ORDINALS.get((instrument["ordinal"] or "").lower())
    return int(number or bool(instrument["additional"])), instrument.end()


def _skip(optional: re.Pattern[str], text: str, at: int) -> int:
    found = optional.match(text, at)
    return found.end() if found else at


def _restarts(text: str, at: int) -> bool:
    found = _ONE.match(text, at)
    return bool(found and found["word"] and not _PROTOCOL_AHEAD.match(text, found.end()))


def _place_in_protocol(labels: list[str], waiting: list[int], protocol: int, last: int) -> None:
    """Articles 2 and 3 of Protocol No. 4 are both of it; not so 8 and 1 of Protocol No. 1."""
    for at in waiting:
        if labels[at].isdigit() and int(labels[at]) < last:
            labels[at] = f"P{protocol}-{labels[at]}"
