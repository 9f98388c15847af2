"""Runs of articles, each with the act that is named right after it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .act_reader import ActReader, Mention
from .anchors import anchors_of, matches_at
from .articles import AND, GAP, UP_TO, Article, paragraph_before, read_article, read_sibling
from .word_lists import any_phrase

KEYWORD = r"(?:[Aa]rt(?:ikel(?:en|\(en\)|s)?|t?\.?|ike?len|kel)|ART(?:IKEL(?:EN)?|T?\.))"
_TO_NUMBER = rf"\.?{GAP}(?::{GAP}(?:[-–•]{GAP})?)?(?=\d)"
_OPENING = re.compile(rf"{KEYWORD}{_TO_NUMBER}")
_REMARK = r"(?:\((?![^()]{0,70}?\bart|van\s(?:de|het)\s[A-Z])[^()\n]{1,70}+\)|\(https?://[^()\s]{1,300}\)|\[(?:…|\.{2,3})\])"
_JOIN = re.compile(
    rf"""
    (?P<dash>[ ]?[-–][ ]?(?=\d))
  | [ ]?/[ ]?(?=\d)
  | (?:[ ]?{_REMARK})?(?:\.(?=,|\s(?:en|of|jo)\b))?{GAP}(?P<stop>[,;]{GAP}){{0,2}}
    (?:(?P<up_to>{UP_TO}){GAP}|(?P<word>{AND}),?{GAP}){{0,2}}
    (?:(?:(?:op|in|van|met)\s)?(?:(?:de|het)\s)?(?P<keyword>{KEYWORD}{_TO_NUMBER}))?(?=\d)
    """,
    re.VERBOSE,
)
_DOT_AFTER_NUMBER = r"(?:(?<=\.\d)|(?<=\.\d\d))\.(?=[ ][A-Z]\w{1,4}\b(?<!Het)(?<!Wet)(?<!Een))"
_TO_ACT = re.compile(
    rf"""
    (?:\.(?=,|\svan\s|\s(?:BW|Sr|Sv|Rv)\b)|{_DOT_AFTER_NUMBER})?{GAP}(?:{_REMARK})?,?{GAP}(?:(?:beiden?|allen?|telkens|en(?=\svan\s(?:de|het)\sW))\s)?
    (?:(?:van\s)?(?:de\s)?[Bb]ijlage\s(?P<annex>[IVX]{{1,4}}|\d{{1,2}})\b,?\s
       (?:behorende?\s)?(?:bij\s)?)?
    (?:(?:van\s)?(?:het\s)?[Bb]oek\s(?P<book>\d{{1,2}}[Aa]?),?\s)?
    (?P<of>(?:\(?(?i:van)\)?|der|v\.?(?=\s)|v\.?/?[dh]\.?)(?![a-z]){GAP}){{0,2}}
    (?:(?i:de|het)\b{GAP}(?:van\s{GAP})?){{0,2}}
    (?:(?:op|per|sinds)\s\d{{1,2}}\s[a-z]+\s\d{{4}}\s(?:te\s[\w'’-]+\s)?
       (?:tot\sstand\sgekomen|gesloten|ondertekende|in\swerking\sgetreden|geldende)\s)?
    (?:(?P<adjective>{any_phrase("act_adjectives.txt")})\s{GAP}){{0,3}}
    ["'‘“]?
    """,
    re.VERBOSE,
)
_BOOK_AFTER = re.compile(r",?\s\(?[Bb]oek\s(\d{1,2}[Aa]?)\b")
_CIVIL_CODE = r"(?:BW|Burgerlijk\s[Ww]etboek)"
_BOOK_BEFORE = re.compile(
    rf"(?:{_CIVIL_CODE}[,:]?\s++\(?)?\b[Bb]oek\s(?P<book>\d{{1,2}}[Aa]?)\)?"
    rf"(?:\s(?:van\shet\s)?{_CIVIL_CODE})?[,:]?\s++(?:de\s)?$"
)
_FORMER_AFTER = re.compile(r"\.?\s?\(oud\)")
_NOT_AN_ARTICLE = re.compile(rf"\.?\s?(?:%|{any_phrase('units.txt')}\b)")
_HEADING_NUMBER = re.compile(r"[\d.]++[ \t\xa0]*+\.?\s*+[A-Z\[(]")
_PARAGRAPH_NUMBER = re.compile(r"\d++\.[\d.]*+\s++(?:De|Het|In|Op|Een)\s")
_ABBREVIATED_ACT = any_phrase("acts_without_keyword.txt")
_AFTER_DIGIT = r"[a-z]{0,9}+(?:,?[ ](?:lid[ ]\d|[a-z]++[ ]lid,?))?[ ]"
_BEFORE_ACT = re.compile(
    rf"[0-9]{_AFTER_DIGIT}(?:van[ ](?:de|het)[ ](?=[A-Z])|(?={_ABBREVIATED_ACT}\b))"
)
# For `Anchors.plain`, where it opens with a fixed character and is sought several times faster.
_MAYBE_BEFORE_ACT = re.compile(
    rf"0(?=[a-z, ])(?={_AFTER_DIGIT}(?:van[ ](?:de|het)[ ]|{_ABBREVIATED_ACT.lower()}))"
)
_LOOSE_NUMBER = r"\d{1,4}+(?::\d{1,4}+)?+(?:[a-z]{1,9}+|[ ][a-z]\b)?+"
_LOOSE_RUN = re.compile(
    rf"(?<![\w.,:/-]){_LOOSE_NUMBER}(?:,?[ ](?:en[ ]|jo\.?[ ])?{_LOOSE_NUMBER})*+"
)
_OTHER_THAN_ARTICLE = re.compile(
    rf"(?i)(?:\b{any_phrase('numbered_things.txt')}|§)\.?:?\s*"
    r"(?:[\dIVX][\dIVX.°º]{0,5}+,?\s(?:(?:en/of|en|of|tot\sen\smet)\s)?){0,4}$"
)
_LONGEST_LOOSE_RUN = 300


@dataclass(slots=True)
class Run:
    """Articles that share an act: "artikelen 47 en 310 Sr"."""

    articles: list[Article]
    end: int
    mention: Mention | None = None
    name_start: int = 0
    """Where the act's name is, or would be."""
    says_of: bool = False
    """Followed by "van", so by the name of something, known or not."""
    annex: str | None = None
    book: str | None = None

    @property
    def start(self) -> int:
        return self.articles[0].start


def read_runs(reader: ActReader) -> list[Run]:
    """Every run in running text, in order."""
    text, position = reader.text, 0
    runs: list[Run] = []
    for opening in matches_at(_OPENING, text, anchors_of(text).places("art")):
        if opening.start() < position:
            continue
        chain = []
        if _is_citation(text, opening):
            chain = list(_read_chain(reader, opening))
        if chain:
            runs += _without_keyword(reader, runs[-1].end if runs else 0, opening.start())
            runs += chain
        position = chain[-1].end if chain else opening.end()
    return runs + _without_keyword(reader, runs[-1].end if runs else 0, len(text))


def _is_citation(text: str, opening: re.Match[str]) -> bool:
    """False for "maart 2020", and for a heading "Wetsartikelen" above paragraph 2.1."""
    if "\n" in opening[0]:
        ends_sentence = "." in opening[0] and "ikel" in opening[0]
        if ends_sentence or _PARAGRAPH_NUMBER.match(text, opening.end()):
            return False
    before = text[max(0, opening.start() - 1) : opening.start()]
    return not before.isalpha() or "ikel" in opening[0].lower()


def _is_plural(keyword: str) -> bool:
    return "en" in keyword.lower() or "tt" in keyword.lower()


def _read_chain(reader: ActReader, opening: re.Match[str]) -> Iterator[Run]:
    """A run, and those that borrow its keyword: "artikel 47 Sr en 10 Opiumwet"."""
    is_plural = _is_plural(opening[0])
    run = read_run(reader, opening.end(), is_plural)
    if run:
        first = run.articles[0]
        first.start = opening.start()
        first.paragraph = first.paragraph or paragraph_before(reader.text, first.start)
        _read_book_before(reader, run)
    while run:
        yield run
        end = run.end + reader.text.startswith(".", run.end)
        join = _JOIN.match(reader.text, end) if run.mention else None
        if (
            not join
            or not join[0]
            or join[0].endswith(")")  # The number is a footnote's.
            or join["keyword"]
            or (end > run.end and not (join["stop"] or join["word"]))
        ):
            return
        run = read_run(reader, join.end(), is_plural)
        if run and not (run.mention and (run.says_of or "\n" not in join[0])):
            is_listed = is_plural and run.says_of and (join["word"] or join["stop"])
            run = run if is_listed else None


def _read_book_before(reader: ActReader, run: Run) -> None:
    """As in "Burgerlijk Wetboek Boek 6, artikel 74" and "Boek 6, artikel 74 BW"."""
    window = max(0, run.start - 60)
    if reader.text.find("oek ", window, run.start) < 0:
        return
    if book := _BOOK_BEFORE.search(reader.text, window, run.start):
        run.book = run.book or book["book"]
        if code := re.search(_CIVIL_CODE, book[0]):
            run.mention = run.mention or (
                None if run.says_of else reader.at(book.start() + code.start())
            )


def read_run(reader: ActReader, start: int, is_plural: bool) -> Run | None:
    text = reader.text
    if not (first := read_article(text, start, is_plural)):
        return None
    articles, certain = [first], 1
    while True:
        if sibling := read_sibling(text, articles[-1], is_plural):
            certain += certain == len(articles)
            articles.append(sibling)
            continue
        if not (join := _JOIN.match(text, articles[-1].end)):
            break
        is_plural = is_plural or _is_plural(join["keyword"] or "")
        article = read_article(text, join.end(), is_plural)
        if not article or not _joins(reader, join, article):
            break
        if join["dash"] and _is_paragraph_of(articles[-1], article):
            articles[-1].paragraph, articles[-1].end = article.number, article.end
            continue
        if join["keyword"]:
            article.start = join.start("keyword")
        if join["up_to"] or join["dash"]:
            article.range_from = articles[-1]
        articles.append(article)
        # After "artikel 5", a bare number is an article only if "en" or an act follows.
        if is_plural or join["word"] or join["up_to"] or join["keyword"]:
            certain = len(articles)
    run = _with_act(reader, articles)
    if run.mention or run.says_of or certain == len(articles):
        return run
    return _with_act(reader, articles[:certain])


def _joins(reader: ActReader, join: re.Match[str], article: Article) -> bool:
    text = reader.text
    if join["keyword"]:
        # Headings follow each other; they are no list.
        return "\n" not in join[0] or bool(join["word"] or join["stop"]) or "art" in join[0]
    if join[0].endswith(")") or _NOT_AN_ARTICLE.match(text, article.end):
        return False
    if "\n" in join[0] and (heading := _HEADING_NUMBER.match(text, join.end())):
        return "." not in heading[0] and bool(reader.at(heading.end() - 1))
    return True


def _is_paragraph_of(article: Article, after_dash: Article) -> bool:
    """After the dash, 359-2 has a paragraph and 348-350 the end of a range."""
    if not after_dash.number.isdecimal() or int(after_dash.number) > 9:
        return False
    return not article.number.isdecimal() or int(after_dash.number) <= int(article.number)


def _with_act(reader: ActReader, articles: list[Article]) -> Run:
    text, end = reader.text, articles[-1].end
    if not (link := _TO_ACT.match(text, end)):
        return Run(articles, end, name_start=end)
    start, says_of = link.end(), bool(link["of"] or link["annex"])
    mention = reader.at(start, is_dutch="Nederlands" in link[0])
    if not mention and text[start : start + 1].isupper() and (says_of or "\n" not in link[0]):
        mention = reader.misspelt_at(start) or reader.unlisted_at(start)
    if not mention and says_of:
        mention = reader.zoning_plan_at(start)
    if not mention and (bracket := text.find("(", end, start)) >= 0:
        mention = reader.at(bracket + 1)
        mention = mention if mention and text.startswith(")", mention.end) else None
    if mention and not says_of and "\n" in link[0] and _opens_own_run(text, mention):
        mention = None
    run = Run(articles, end, mention, start, says_of, link["annex"], link["book"])
    if mention:
        run.end = mention.end
        if mention.act and mention.act.name == "BW" and (book := _BOOK_AFTER.match(text, run.end)):
            run.book, run.end = run.book or book[1], book.end()
        if former := _FORMER_AFTER.match(text, run.end):
            run.end = former.end()
        if former or "oud" in (link["adjective"] or ""):
            for article in articles:
                article.former = True
    return run


_OWN_RUN = re.compile(rf"[ \t]{{0,60}}+(?::|[;,]?{GAP}(?:de\s)?{KEYWORD}|\d{{1,3}}\b(?!\.))")


def _opens_own_run(text: str, mention: Mention) -> bool:
    return bool(_OWN_RUN.match(text, mention.end))


def _without_keyword(reader: ActReader, start: int, end: int) -> list[Run]:
    """Runs such as "ex 6:162 BW", which only a known act's name gives away."""
    text, runs = reader.text, []
    digits = _MAYBE_BEFORE_ACT.finditer(anchors_of(text).plain, start, end)
    for anchor in matches_at(_BEFORE_ACT, text, map(re.Match.start, digits), end):
        if anchor.start() < start or not ((named := reader.at(anchor.end())) and named.act):
            continue
        window = max(start, anchor.start() - _LONGEST_LOOSE_RUN)
        numbers = [*_LOOSE_RUN.finditer(text, window, anchor.end())]
        first = next((found.start() for found in numbers if found.end() > anchor.start()), None)
        if first is None or _OTHER_THAN_ARTICLE.search(text[max(0, first - 40) : first]):
            continue
        run = read_run(reader, first, is_plural=True)
        if run and run.mention and run.end <= end and _looks_like_articles(text, run):
            runs.append(run)
            start = run.end
    return runs


def _looks_like_articles(text: str, run: Run) -> bool:
    """Not a year, nor the number of a heading or a footnote."""
    number = run.articles[0].number
    starts_line = not text[max(0, run.start - 3) : run.start].rpartition("\n")[2].strip()
    is_alone = len(run.articles) == 1 and not run.says_of
    return not (
        number.isdecimal() and (len(number) == 4 or (starts_line and is_alone and len(number) < 3))
    )
