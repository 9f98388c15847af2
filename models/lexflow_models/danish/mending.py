"""Undoes what a page's layout did to a ruling's text."""

import re

from .hyphens import join_broken_words
from .page_numbers import without_page_numbers
from .spaced_letters import close_up

_SOFT_HYPHEN = re.compile("\xad(?:[ \t]*\n\\s*)?")


def mend(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Page numbers go first, as one may stand between the halves of a word.
    text = _SOFT_HYPHEN.sub("", without_page_numbers(text))
    return join_broken_words(close_up(text))
