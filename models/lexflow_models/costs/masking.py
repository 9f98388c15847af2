"""What the classifier may read: a judgment less its operative part and all that is on costs."""

from functools import cache
from pathlib import Path

from ..danish.mending import mend
from ..text.lower_case import lowered
from ..text.paragraphs import with_paragraphs
from ..text.wording import Span, Wording
from .passages import cost_sentences, find_ending, sentences_at
from .wording import wording_of

_INVISIBLE = ("\xad", "¬", "\u200b")
_LONGEST_ORDER = 3000
_MOST_PARTS = 5


def masked(text: str, language: str, whole_paragraphs: bool = False) -> str:
    """Whether a sentence stays depends on it alone, and one that goes leaves no mark.

    With `whole_paragraphs`, a sentence on costs takes the rest of its paragraph along.
    """
    wording = model_wording(language)
    text = _without_order(tidied(text, language), language)
    if closing := wording["closing"].search(text):
        text = text[: closing.start()]
    places = wording.stems.places("telling_stems", lowered(text))
    places = [place for place in places if wording["telling"].match(text, place)]
    # A heading may lead the span, so its end is the place that surely lies in the sentence.
    spans = cost_sentences(text, language)
    places += [end - 2 for _, end in spans]
    if whole_paragraphs:
        spans = [paragraph_around(text, span) for span in spans]
    return without(text, [*spans, *sentences_at(text, sorted(places), wording)])


def paragraph_around(text: str, span: Span) -> Span:
    return text.rfind("\n", 0, span[0]) + 1, text.find("\n", span[1] - 1) + 1 or len(text)


def tidied(text: str, language: str) -> str:
    """So that a broken word or a lost line break can't hide a sentence on costs."""
    text = with_paragraphs(text, language)
    if language == "da":
        return mend(text)
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    return text


def without(text: str, spans: list[Span]) -> str:
    kept, position = [], 0
    for start, end in sorted(spans):
        kept.append(text[position:start])
        position = max(position, end)
    return "\n".join([*kept, text[position:]])


@cache
def model_wording(language: str) -> Wording:
    path = Path(__file__).parent / "model_data" / f"{language}.txt"
    return Wording(path.read_text(encoding="utf-8"))


def _without_order(text: str, language: str) -> str:
    """Nor the signatures, the notice of remedies, annexes and footnotes that follow it."""
    ending = find_ending(text, wording_of(language))
    if ending.operative is None:
        return text[: ending.signature]
    # An oral judgment gives its order first, and its reasons after it.
    latest = min(ending.signature, ending.operative + _LONGEST_ORDER)
    if reasons := model_wording(language)["reasons"].search(text, ending.operative, latest):
        return text[: ending.operative] + text[reasons.start() : ending.signature]
    # An order may come in parts, such as a jury's verdict and the sentence. One further back is
    # that of the court below.
    end = ending.operative
    floor = max(0, end - _LONGEST_ORDER)
    for _ in range(_MOST_PARTS):
        if not (part := find_ending(text[floor:end], wording_of(language)).operative):
            break
        end = floor + part
    return text[:end]
