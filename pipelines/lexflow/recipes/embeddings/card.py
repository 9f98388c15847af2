"""The model card of embeddings."""

from collections.abc import Sequence

from lexflow.recipes.embeddings import limits
from lexflow.recipes.embeddings.fitting import Fitted
from lexflow.recipes.embeddings.similarity import Score
from lexflow.training.card import training_heading
from lexflow.training.definition import Model
from lexflow.training.kit.intervals import Estimate

_ABOUT = """\
Which words of the corpus `{corpus}` changed in use, when, and whether that is more than noise.

**In:** one word. **Out:** `known`; `change`; `q_value`; `changed_in`, the year in which a change
set in, or null where it is no more than noise; `neighbours` by period; and a `note` where the
vectors are static.

**Limits:** it measures use, not meaning. Cases are compared with others of their area, court,
kind and topic, but a word also changes with a new template or a few large disputes:
`lexflow words {corpus} WORD` gives sentences to read. Only words found in five cases or
more are known, and people's names and other languages' words are left out. Seeded
samples stand in for the uses of very common words, and for the pairs of neighbouring words where
over {pairs:,} different ones occur."""


def sample_remark(read: int, stored: int) -> str:
    return (
        f"To bound memory, it learnt from a sample of {read:,} of the {stored:,} judgments: "
        "equally many of each year, or all of a year that has fewer. Their checksums seed the draw."
    )


def embeddings_card(
    definition: Model,
    method: str,
    fitted: Fitted,
    recovered: Estimate,
    similarities: Sequence[Score],
    remarks: Sequence[str],
    gate_reason: str,
) -> str:
    planted = f"Of {len(fitted.planted)} made-up words"
    if fitted.note:
        planted += " that each took half of a real word's uses, the share that lies near that word"
        found = fitted.note
    else:
        planted += " with a planted change, the share that was flagged in the right period"
        found = f"{fitted.flagged:,} of the {fitted.tested:,} tested words are flagged as changed."
    return "\n".join(
        [
            f"# {definition.name}",
            "",
            _ABOUT.format(corpus=definition.corpus, pairs=limits.MOST_PAIRS),
            training_heading(definition.corpus),
            f"Method `{method}`: {definition.methods[method].description}.",
            "",
            f"Trained on {fitted.documents:,} judgments ({fitted.undated:,} undated), with "
            f"{fitted.words:,} uses of {fitted.vocabulary:,} words. Their ids are in the run's "
            "`dataset/ids.json`.",
            *remarks,
            "",
            "| Period | Judgments | Words |",
            "|---|---|---|",
            *(f"| {each.label} | {each.documents:,} | {each.words:,} |" for each in fitted.periods),
            "",
            "## Scores",
            "",
            found,
            "",
            f"{planted}, with its 95% interval: {recovered}.",
            "",
            *(f"Similarity set {score}.\n" for score in similarities),
            f"Gate: {gate_reason}.",
        ]
    )
