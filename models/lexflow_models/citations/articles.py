"""An article's number, and the paragraphs and points that follow it."""

import re
from dataclasses import dataclass

from .word_lists import read_lines

# A wrapped line or a few blank ones may fall anywhere in a citation.
GAP = r"\s{0,40}+"
UP_TO = r"tot\s++en\s++met|t/m|t\.e\.m\.|tm\b"
AND = rf"""(?:
    {UP_TO} | (?:en/of|en|of|alsmede|dan\swel|juncto|junctis|respectievelijk|onderscheidenlijk)\b
  | [jJ][o°º]\b\.? | j[°º]\.? | jis\b\.? | c\.q\. | resp\. | &
  | (?:(?:gelezen|bezien)\s)?in\s(?:samenhang|verbinding|verband)\s(?:(?:gelezen|bezien)\s)?met\b
  | i\.v\.m\. | ivm\b | althans\b | behoudens\b | gelet\sop\b | subsidiair\b | alsook\b
)"""
_WORD_END = r"(?![^\W_])"
_LATIN = "bis|ter|quater|quinquies|sexies|septies|octies"
_LETTERS = r"(?:(?!(?:en|jo|of|van|lid|ahf)\b)[a-z]){1,3}+"
# "36 f" and "77 gg", but not the start of "t/m", "e.v." or "ter zake".
_LOOSE_LETTERS = rf"""[ ](?:(?!ter\s[a-z]{{4}})(?:{_LATIN})|ij|n[a-g]|(?P<letter>[a-z])(?P=letter)?)
    {_WORD_END}(?![/°'’-]|\.[a-z])"""
_NUMBER = re.compile(
    rf"""
    (?P<number>
        (?:\d{{1,2}}[aA]?(?::[ ]?|[ ]:[ ]?)(?:\d:[ ])?(?=\d{{1,4}}+(?!\.\s[A-Z]|\))))?
        \d{{1,6}}+(?:[a-z]?[:.]\d{{1,4}}+){{0,4}}+
        (?:
            [ .]?(?:bis|quater)[ .]?1(?![\d.][\d]|\w)
          | \.?(?:{_LATIN}){_WORD_END}
          | {_LETTERS}(?:\.\d{_WORD_END})?(?:(?![a-z])|(?=(?:en|van|lid|ahf)\b))
          | [A-Z][A-Za-z]?{_WORD_END}(?<!BW)(?<!RO)(?<![SR][rv])
          | \.[A-D](?=\.?,\s(?:lid|onder))\.?
          | {_LOOSE_LETTERS}
          | (?![^\W_]) | (?=[A-Zº]|(?:en|van|lid|jo|ahf)\b)
        )
    )[°º]?
    """,
    re.VERBOSE,
)
_ORDINALS = {word: str(n) for n, word in enumerate(read_lines("ordinals.txt"), start=1)}
_CARDINALS = {word: str(n) for n, word in enumerate(read_lines("cardinals.txt"), start=1)}
_CARDINAL = "|".join(_CARDINALS)
_ORDINAL = (
    rf"(?:{'|'.join(_ORDINALS)}|\d{{1,2}}(?:e|de|ste)(?=\s(?:en\s\d+e\s)?lid)"
    r"|eerst(?=\slid)|laatste)"
)
_POINT = r"""\(?(?:
    \d{1,2}[ ]?[°º˚⁰]|\d{1,2}[a-z]?(?:\.\d)?|één|twee|drie|vier|vijf|zes
    |[IVX]{1,4}|i[vx]|iii|vi{1,3}|[a-z]\.?\d|(?P<twice>[A-Za-z])(?P=twice)?
)(?![^\W_]|['’]\w|/m|\.[a-z]\.)\)?"""
_POINT_WORD = r"""(?i:
    (?:ahf|aanhef)\s?/?\s?(?:sub|onder|ond)|/sub|(?:van\s(?:de\s)?)?categorie(?:ën)?|lijst
    |onderdelen|onderdeel|onder|subonderdeel|sub|letters?|punten|punt|§
)"""
_DETAIL = re.compile(
    rf"""
    (?!,?[ ]van[ ](?:het|de[ ][^cC]))  # The usual end, which is slow to tell from what follows.
    (?:\.(?=,|\s(?:van|lid|onder|aanhef|{_ORDINAL})\s))?{GAP},?{GAP}
    (?:{AND}{GAP})?(?:(?:het|de)\s(?=[a-z]+\s(?:lid|volzin))|ten\s)?
    (?:
        (?i:(?P<ordinal>{_ORDINAL})(?:{_WORD_END}|(?=lid))(?!\s(?:protocol|richtlijn|boek|kamer|aanleg)))
      | (?i:lid|leden)(?![ ]?\r?\n{GAP}\d\.?\s+[A-Z]){GAP}
        (?P<cardinal>\d{{1,2}}+(?:\.\d{{1,2}}+){{0,3}}+)(?!:\d)[a-z]?{_WORD_END}
      | (?i:lid|leden)\s(?P<spelt>een(?=,|\svan\s)|{_CARDINAL}){_WORD_END}(?!\s(?:ik|het|de)\b)
        (?:\sen\s(?:{_CARDINAL}){_WORD_END})?
      | (?:{_POINT_WORD}\.?{GAP}){{1,2}}(?P<point>{_POINT})
      | (?P<former>\(oud\)|oud{_WORD_END})
      | (?P<noun>(?i:lid|leden|volzin(?:nen)?|zin|zinsnede|alinea|(?:gedachte)?streepje
                  |aanhef|slotzin|slot
                  |nieuw|primair|subsidiair(?=\sonder)|onderdeel|sub|volgende(?!\s(?-i:(?!juncto)[a-z]{{4}}))){_WORD_END}|e\.v\.?
               |\((?:oud\sen\s)?nieuw\)|\(lees:[^()\n]{{1,30}}\))
      | \((?P<bracketed>\d|[a-zA-Z])\)
      | (?P<more_points>\d{{1,2}}[ ]?[°º˚⁰]|(?<=\s[a-z]\s)\de\b|(?<=\s[a-z],\s)\de\b
            |/?(?:[IVX]{{2,4}}|ABC?D?|BCD?|[A-Za-z])(?![^\W_]|['’°-]|/[^A-D]|\.[A-Za-z]))
      | (?P<more_numbers>\d{{1,2}}+)(?![\w:]|\.\d|\s?,?\s?(?:lid|leden|{_ORDINAL}))
    )
    """,
    re.VERBOSE,
)
_CAPITAL_POINTS = re.compile(r"(?:[ /]|\s(?:en/of|en|of)\s)[A-DF]+")
_SUFFIX = re.compile(rf"(?:[a-z]|{_LATIN})$")
_SIBLING = re.compile(
    rf"(?:/|,?\s(?:(?P<up_to>{UP_TO})|en|of)\s|,\s)(?P<suffix>{_LATIN}|[a-z]){_WORD_END}"
    r"(?![/'’-]|\.[a-z]|\szake)"
)
_PARAGRAPH_BEFORE = re.compile(
    rf"(?:(?P<ordinal>{'|'.join(_ORDINALS)})\slid|\blid\s(?P<cardinal>\d{{1,2}}))\svan\s$"
)
_MAX_DETAILS = 40


@dataclass(slots=True)
class Article:
    number: str
    """As written, without spaces."""
    start: int
    end: int
    number_start: int
    paragraph: str | None = None
    former: bool = False
    """Marked "(oud)": the text from before an amendment."""
    range_from: "Article | None" = None


def read_article(text: str, start: int, among_others: bool) -> Article | None:
    """`among_others` says that the next number may well be an article too."""
    if not (match := _NUMBER.match(text, start)):
        return None
    article = Article(match["number"].replace(" ", ""), start, match.end(), start)
    return _with_details(text, article, among_others)


def read_sibling(text: str, previous: Article, among_others: bool) -> Article | None:
    """An article of which only the suffix is written: "420bis/ter", "137c tot en met g"."""
    if previous.paragraph or not (match := _SIBLING.match(text, previous.end)):
        return None
    if not (suffix := _SUFFIX.search(previous.number)):
        return None
    if not text.endswith(suffix[0], 0, previous.end) or len(suffix[0]) == 1 < len(match["suffix"]):
        return None
    start = match.start("suffix")
    article = Article(
        previous.number[: suffix.start()] + match["suffix"], start, match.end(), start
    )
    article.range_from = previous if match["up_to"] else None
    return _with_details(text, article, among_others)


def paragraph_before(text: str, start: int) -> str | None:
    """As in "het vijfde lid van artikel 3a"."""
    before = text[max(0, start - 24) : start]
    if "lid" not in before or not (match := _PARAGRAPH_BEFORE.search(before)):
        return None
    return match["cardinal"] or _ORDINALS[match["ordinal"]]


def _with_details(text: str, article: Article, among_others: bool) -> Article:
    last_number = None
    has_points = False
    for _ in range(_MAX_DETAILS):
        if not (detail := _DETAIL.match(text, article.end)):
            break
        kind = detail.lastgroup or ""
        if kind == "more_numbers":
            ends_range = last_number is not None and has_points and "met" in detail[0]
            if not (
                ends_range or _continues(article, last_number, int(detail[kind]), among_others)
            ):
                break
        elif kind == "more_points":
            is_after_lid = article.paragraph or text.endswith("lid", 0, article.end)
            is_capital_point = _CAPITAL_POINTS.fullmatch(detail[0])
            if "\n" in detail[0] or not (has_points or is_capital_point or is_after_lid):
                break
        elif "\n" in detail[0] and kind in ("ordinal", "noun") and detail[kind].istitle():
            break
        value = _CARDINALS.get(detail[kind], "1") if kind == "spelt" else detail[kind]
        if kind in ("ordinal", "cardinal", "spelt", "bracketed") and not has_points:
            number = _ORDINALS.get(value.lower()) or value.rstrip("dest")
            article.paragraph = article.paragraph or (number if number[:1].isdigit() else None)
        if kind != "former":
            last_number = int(value) if value.isdecimal() else None
        has_points = has_points or kind == "point"
        article.former = article.former or kind == "former"
        article.end = detail.end()
    return article


def _continues(article: Article, last: int | None, number: int, among_others: bool) -> bool:
    """Whether the 3 of "lid 1 en 3" is a paragraph too. Lists of articles tend to ascend."""
    if last is None:
        return False
    is_lower = not article.number.isdecimal() or number < int(article.number)
    if among_others:
        return is_lower and number < 10
    return last < number <= last + 3 or (is_lower and number < 10)
