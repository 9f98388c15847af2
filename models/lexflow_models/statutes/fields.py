"""The parts of a judgment or a charge whose terms count separately."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ..arrays import Flags
from ..text.words import keys_of
from .cues import stretches
from .masking import Masked, Span
from .offences import Offence
from .reading import MENTIONED, NAMED, Reading, Worded, passages_in, reading_of, worded_in
from .terms import Terms, joined, terms_in

_OPENING_WORDS = 12
_QUALIFICATION_WORDS = 250
_PROVEN_WORDS = 400
_ALL_PROVEN_WORDS = 2000
_FIRST_COUNT_WORDS = 120
_WORDS_A_LEGAL_PHRASE = 100
_COUNTS = [
    re.compile(r"\n(?im:[^\w\n]{0,8}(?:feit ?)?\d{1,2}\b ?(?:[.:)]|$|hij|zij))"),
    re.compile(r"[Pp](?<!\w.)(?i:rimair)\b"),
]
_CLAUSE_ENDS = [*map(re.compile, (r"\.\s", r";\s", r":\s"))]
_NEXT_ITEM = re.compile(r"[ \t]*+[;\n][\s•–-]{0,12}+(?:en\s++)?([a-z][^.;\n]{4,600})")
_ACTS = dict(
    zip(("Opiumwet", "WWM", "WVW"), keys_of("opiumwet munitie wegenverkeerswet"), strict=True)
)


def read_judgment(masked: Masked, outcome: dict[str, Any] | None) -> Reading:
    """`outcome` is that of the masked text."""
    ngrams, cues, count = masked.ngrams, masked.cues, len(masked.words)
    qualification = stretches(
        count, cues["qualification"], cues["qualification_end"], _QUALIFICATION_WORDS
    )
    proven = stretches(count, cues["proven"], cues["proven_end"], _PROVEN_WORDS)
    terms = {
        "words": terms_in("words", ngrams[:1]),
        "pairs": terms_in("pairs", ngrams[1:2]),
        "qualification": _qualification_terms(masked, qualification),
        "proven": terms_in("proven", ngrams, proven),
        # It names the court, and courts differ in what they list.
        "opening": terms_in("opening", ngrams, np.arange(count) < _OPENING_WORDS),
    }
    stated = _qualifications(masked.text, (outcome or {}).get("offences", ()))
    return reading_of(masked, terms, _worded_in_judgment(masked, stated, qualification))


def _worded_in_judgment(
    masked: Masked, stated: Iterable[Span], qualification: Flags
) -> dict[Offence, Worded]:
    words, cues, count = masked.words, masked.cues, len(masked.words)
    named = [slice(*words.starts.searchsorted(span)) for span in stated]
    if not named:
        openings = np.append(cues["count"], masked.words_at(*_CLAUSE_ENDS))
        named = list(passages_in(qualification, openings))
    # Outside the Criminal Code a qualification gives only the act and a number, which is masked.
    # The statute's words are then in the proven facts, or at least in the charge.
    acts = {act for act, name in _ACTS.items() if any(name in words.keys[at] for at in named)}
    worded = {}
    if acts - {"Opiumwet"} or count <= _QUALIFICATION_WORDS:
        anywhere = worded_in(masked, passages_in(np.ones(count, bool), cues["count"]), MENTIONED)
        worded = {one: found for one, found in anywhere.items() if one.act in acts or not named}
    proven = stretches(count, cues["proven"], cues["proven_end"], _ALL_PROVEN_WORDS)
    for offence, found in worded_in(masked, passages_in(proven, cues["count"]), MENTIONED).items():
        worded[offence] = found._replace(level=NAMED) if offence.act in acts else found
    return worded | worded_in(masked, named, NAMED)


def _qualifications(text: str, offences: Sequence[dict[str, Any]]) -> Iterator[Span]:
    """Those of the outcome, and the items that follow them in a list."""
    starts = {offence["start"] for offence in offences}
    for offence in offences:
        yield offence["start"], (end := offence["end"])
        while (item := _NEXT_ITEM.match(text, end)) and item.start(1) not in starts:
            yield item.start(1), (end := item.end())


def read_charge(masked: Masked) -> Reading:
    ngrams, cues, count = masked.ngrams, masked.cues, len(masked.words)
    counts = masked.words_at(*_COUNTS)
    # Courts convict of an alternative charge only where the primary one fails.
    alternative = stretches(count, cues["alternative"], counts, count)
    terms = {
        "text": terms_in("text", ngrams),
        "primary": terms_in("primary", ngrams, ~alternative),
        "alternative": terms_in("alternative", ngrams, alternative),
        "opening": terms_in("opening", ngrams, np.arange(count) < _FIRST_COUNT_WORDS),
    }
    openings = np.append(cues["count"], counts)
    worded = worded_in(masked, passages_in(alternative, openings), MENTIONED)
    worded |= worded_in(masked, passages_in(~alternative, openings), NAMED)
    return reading_of(masked, terms, worded)


def is_legal_language(masked: Masked) -> bool:
    return len(masked.cues["legal"]) >= max(2, len(masked.words) / _WORDS_A_LEGAL_PHRASE)


def _qualification_terms(masked: Masked, within: Flags) -> Terms:
    """`diefstal` by itself is another offence than `diefstal door …`, so edges are terms too."""
    words, ngrams, cues = masked.words, masked.ngrams, masked.cues
    is_filler = np.zeros(len(words) + 1, dtype=bool)
    is_filler[cues["filler"]] = True
    closes = is_filler[1:].copy()
    is_filler[cues["link"]] |= is_filler[cues["link"] - 1]
    opens = np.roll(is_filler, 1)[:-1]
    has_punctuation = words.starts[1:] - words.ends[:-1] > 1
    closes[:-1] |= has_punctuation
    opens[1:] |= has_punctuation
    return joined(
        [
            terms_in("qualification", ngrams, within),
            terms_in("opens", ngrams[:2], within & opens),
            terms_in("closes", ngrams[:1], within & closes),
            terms_in("alone", ngrams[:1], within & opens & closes),
        ]
    )
