"""The act of an article that is not followed by a name, where the text leaves no doubt."""

import re
from collections import defaultdict

from .act_reader import KIND_OF_ACT, ActReader, Mention
from .acts import Act
from .references import Run
from .word_lists import any_phrase

_POINTS_BACK = re.compile(
    rf"{any_phrase('back_references.txt')}\s(?i:(?P<kind>wetboek|wet|besluit|regeling|verordening"
    r"|verdrag|richtlijn|reglement|protocol))\b"
)
_PRIVATE_DOCUMENT = re.compile(
    rf"(?:[\w-]++[ ]){{0,2}}?(?i:[\w-]*?{any_phrase('private_documents.txt')})\b"
)
_NAMES_NOTHING = re.compile(r"(?:overeenkomstige\s)?(?:toepassing|belang|kracht)\b")
_CAPITALISED = re.compile(r"(?<![\w-])[A-Z][\w-]*+")
_TITLE_LINE = re.compile(
    r"\n[ \t]*+(?:[\dIVX.]{1,6}[ ])?(?:De[ ]|Het[ ])?(?P<title>[A-Z](?:[^\n]{0,400}+))(?=\n)"
)
_AFTER_TITLE = re.compile(r"\s*+(?:\(|,?\szoals\b|,?\svoor\szover|:|$|van\s(?:de|het)\s[A-Z])")
_LOOKS_LIKE_TITLE = re.compile(
    r"(?i)(?:[\w-]++\s){0,3}?[\w-]*?(?:wet|besluit|regeling|verordening|verdrag|richtlijn"
    r"|reglement|regels?|plan|beleid|bijlage|voorschrift|protocol|cao|apv)(?:en)?\b"
)
_STATUTE_WORDING = re.compile(rf"\b{any_phrase('statute_wording.txt')}\s(?:de\s|het\s)?$")
_LOOK_BACK = 700


def is_of_private_document(text: str, run: Run) -> bool:
    """Contracts and general terms have articles too."""
    if run.mention and run.mention.act:
        return False
    is_named = run.says_of or text[run.end : run.name_start] == " "
    document = _PRIVATE_DOCUMENT.match(text, run.name_start) if is_named else None
    return bool(document and (run.says_of or document[0].count(" ") == 0 or document[0].istitle()))


def resolve_from_context(reader: ActReader, runs: list[Run]) -> None:
    """Gives `mention` to the runs that lack one, where possible."""
    text = reader.text
    bare: list[Run] = []
    heading: Mention | None = None
    previous_end = previous_heading = 0
    for run in runs:
        is_heading = _is_heading(text, run)
        if run.mention:
            heading = None if is_heading else heading
        elif back := run.says_of and _POINTS_BACK.match(text, run.name_start):
            in_quotation = heading and back[0].startswith(("deze", "dit"))
            _assign(run, heading if in_quotation else _last_of_kind(reader, run, back["kind"]))
            run.end = back.end()
        elif _names_something(text, run, is_heading):
            heading = None if is_heading else heading
        elif named := _named_just_before(reader, run, previous_end):
            run.mention = named
            heading = named if is_heading else heading
        elif is_heading:
            heading = _title_above(reader, previous_heading, run.start, heading)
            _assign(run, heading)
        else:
            is_under_heading = heading and run.start - previous_heading < 6 * _LOOK_BACK
            if is_under_heading and _has_statute_wording(text, run):
                _assign(run, heading)
        if is_heading:
            previous_heading = run.end
        if not run.mention and not _names_something(text, run, is_heading):
            bare.append(run)
        previous_end = run.end
    if bare:
        _resolve_repeats(text, runs, bare)


def _assign(run: Run, source: Mention | None) -> None:
    if source:
        run.mention = source._replace(via="context")


def _is_heading(text: str, run: Run) -> bool:
    before = text[max(0, run.start - 4) : run.start].rstrip(" \t\xa0\"'“‘„")
    return before.endswith("\n") and text[run.start] == "A" and _ends_heading(text, run.end)


_HEADING_END = re.compile(r"[.:,]?[ \t]*+(?:\n|[-–(]?[ ]?[A-Z0-9])|,?[ ]luid")


def _ends_heading(text: str, end: int) -> bool:
    return bool(_HEADING_END.match(text, end))


def _names_something(text: str, run: Run, is_heading: bool) -> bool:
    """Whether the run is followed by a name, though not by one that is known."""
    if run.says_of:
        return not _NAMES_NOTHING.match(text, run.name_start)
    is_on_same_line = "\n" not in text[run.end : run.name_start]
    return is_on_same_line and not is_heading and text[run.name_start :][:1].isupper()


def _named_just_before(reader: ActReader, run: Run, earliest: int) -> Mention | None:
    """ "Opiumwet, artikel 2" and "de Wet milieubeheer (artikel 8.1)"."""
    window = max(earliest, run.start - 8)
    before = reader.text[window : run.start].removesuffix("de ").removesuffix("in ")
    end = window + len(before.rstrip(" ,:;(\t"))
    if end <= earliest or not (reader.text[end - 1].isalnum() or reader.text[end - 1] == "."):
        return None
    mention = reader.before(end)
    is_new_sentence = reader.text[end - 1] == "." and reader.text[run.start] == "A"
    return mention if mention and mention.start >= earliest and not is_new_sentence else None


def _last_of_kind(reader: ActReader, run: Run, kind: str) -> Mention | None:
    """What "die wet" points back to. An unknown act in between hides the known ones."""
    text, kind = reader.text, kind.lower()
    last, position = None, max(0, run.start - _LOOK_BACK)
    while word := _CAPITALISED.search(text, position, run.start):
        mention = reader.at(word.start())
        position = max(word.end(), mention.end if mention else 0)
        if mention and mention.act:
            last = mention if kind in mention.act.title.lower() else last
        elif (named := KIND_OF_ACT.search(word[0])) and kind in named[0].lower():
            last = None
    return last


def _title_above(
    reader: ActReader, start: int, end: int, current: Mention | None
) -> Mention | None:
    """In quoted legislation, a line with an act's title governs the articles below it."""
    if end - start > 12 * _LOOK_BACK:
        start, current = end - _LOOK_BACK, None
    for line in _TITLE_LINE.finditer(reader.text, start, end):
        title = line["title"].rstrip()
        mention = reader.at(line.start("title"))
        if mention and _AFTER_TITLE.match(reader.text[mention.end : line.end()]):
            current = mention
        elif title.endswith(":") and end - line.end() < 80:
            current = _only_act_in(reader, *line.span("title")) or (
                None if KIND_OF_ACT.search(title) else current
            )
        elif title[-1] not in ".;:," and _LOOKS_LIKE_TITLE.match(title):
            current = current if title.startswith(("Hoofdstuk", "Afdeling", "Titel")) else None
    return current


def _only_act_in(reader: ActReader, start: int, end: int) -> Mention | None:
    """The act of a line such as "De Wabo luidt, voor zover van belang:"."""
    found: dict[Act | None, Mention] = {}
    while word := _CAPITALISED.search(reader.text, start, end):
        mention = reader.at(word.start())
        start = max(word.end(), mention.end if mention else 0)
        if mention or KIND_OF_ACT.search(word[0]):
            found[mention.act if mention else None] = mention or Mention(None, *word.span())
    return next(iter(found.values())) if len(found) == 1 else None


def _has_statute_wording(text: str, run: Run) -> bool:
    return bool(_STATUTE_WORDING.search(text[max(0, run.start - 40) : run.start].lower()))


def _resolve_repeats(text: str, runs: list[Run], bare: list[Run]) -> None:
    """A number that the judgment cites from one source only means that source again."""
    is_bare = set(map(id, bare))
    sources: dict[str, dict[tuple[Act | None, str | None], Run]] = defaultdict(dict)
    for run in runs:
        if id(run) not in is_bare:
            for article in run.articles:
                sources[article.number][run.mention.act if run.mention else None, run.annex] = run
    previous = None
    for run in runs:
        if id(run) in is_bare:
            found = {key: by for a in run.articles for key, by in sources[a.number].items()}
            source = next(iter(found.values())) if len(found) == 1 else None
            if previous and not found and _is_inside_quotation(text, previous, run):
                source = previous
            elif previous and len(found) > 1 and previous.mention:
                is_near = run.start - previous.end < _LOOK_BACK
                source = found.get((previous.mention.act, previous.annex)) if is_near else None
            if source:
                _assign(run, source.mention)
                run.annex = source.annex
        previous = run


def _is_inside_quotation(text: str, previous: Run, run: Run) -> bool:
    """ "Artikel 5 Msw bepaalt ... bedoeld in artikel 3": a statute doesn't name itself."""
    is_near = run.start - previous.end < _LOOK_BACK // 2
    return (
        is_near and "\n" not in text[previous.end : run.start] and _has_statute_wording(text, run)
    )
