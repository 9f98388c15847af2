"""Each line as features for the CRF: what plain text shows, and nothing that markup leaves."""

from collections.abc import Container, Sequence
from functools import lru_cache

from .cues import Cues
from .lines import ENDINGS, Line
from .rules import is_certain

_RUNNING = {ending: ["running", f"running/{ending}"] for ending in ENDINGS}


def line_features(
    lines: Sequence[Line],
    cues: Sequence[Cues | None],
    tagged: Sequence[bool],
    vocabulary: Container[str],
) -> list[list[str]]:
    """`tagged` is what the rule tagger says of each line."""
    features = []
    follows_title = False
    for line, cue, by_rules in zip(lines, cues, tagged, strict=True):
        if cue is None:
            features.append(_RUNNING[line.ending])
        else:
            features.append(_short_line(line, cue, by_rules, follows_title, vocabulary))
        follows_title = by_rules
    return features


def _short_line(
    line: Line, cue: Cues, by_rules: bool, follows_title: bool, vocabulary: Container[str]
) -> list[str]:
    features = _described(
        by_rules,
        is_certain(line, cue),
        cue.ending,
        cue.is_sentence,
        len(cue.terms).bit_length(),
        cue.has_heading_noun or cue.known is not None,
        cue.has_data,
        "title" if follows_title else cue.before,
        cue.after,
        len(line.number.path) if line.number else 0,
    )
    if cue.is_sentence:
        return features
    return features + [f"word={term}" for term in cue.terms[:3] if term in vocabulary]


@lru_cache(maxsize=4096)
def _described(*cues: object) -> list[str]:
    by_rules, certain, ending, is_sentence, size, noun, data, before, after, depth = cues
    numbered = "plain" if depth == 0 else "depth1" if depth == 1 else "depth2"
    return [
        f"rules={by_rules}",
        f"certain={certain}",
        f"ending={ending}/{is_sentence}",
        f"terms={size}",
        f"noun={noun}",
        f"data={data}",
        f"before={before}",
        f"after={after}",
        f"number={numbered}/{ending}",
    ]
