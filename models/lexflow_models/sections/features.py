"""Each line as features for the CRF: what plain text shows, and nothing that markup leaves."""

from collections.abc import Container, Sequence

from .cues import Cues, ending_of
from .lines import Line
from .rules import is_certain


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
            features.append(["running", f"running/{ending_of(line.words)}"])
        else:
            features.append(_short_line(line, cue, by_rules, follows_title, vocabulary))
        follows_title = by_rules
    return features


def _short_line(
    line: Line, cue: Cues, by_rules: bool, follows_title: bool, vocabulary: Container[str]
) -> list[str]:
    numbered = "plain" if line.number is None else f"depth{min(len(line.number.path), 2)}"
    before = "title" if follows_title else cue.before
    features = [
        f"rules={by_rules}",
        f"certain={is_certain(line, cue)}",
        f"ending={cue.ending}/{cue.is_sentence}",
        f"terms={len(cue.terms).bit_length()}",
        f"noun={cue.has_heading_noun or cue.known is not None}",
        f"data={cue.has_data}",
        f"before={before}",
        f"after={cue.after}",
        f"number={numbered}/{cue.ending}",
    ]
    if not cue.is_sentence:
        features += [f"word={term}" for term in cue.terms[:3] if term in vocabulary]
    return features
