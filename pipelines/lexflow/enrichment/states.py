"""What a judgment was last enriched with, in a form that tells which parts have changed since."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from lexflow.annotations.annotator import Annotator
from lexflow.code_version import hash_of
from lexflow.enrichment.inference import version_of
from lexflow.store import annotations
from lexflow.store.database import Store
from lexflow.store.schema import PREDICTION

_QUESTIONS = Path(__file__).with_name("questions.py")


def state_of(annotators: Sequence[Annotator], inference: str | None) -> str:
    """A hash for the inference, one for the rules, and `name=hash` for each model."""
    rules = [(one.name, one.version) for one in annotators if not one.name.startswith(PREDICTION)]
    models = (f"{name}={_short(one.version)}" for name, one in _models(annotators).items())
    inferring = _short(inference and (inference, version_of(inference)))
    return " ".join([inferring, _short([*rules, hash_of([_QUESTIONS])]), *models])


def infers_alike(old: str | None, new: str) -> bool:
    return (old or "").partition(" ")[0] == new.partition(" ")[0]


def carry_over(store: Store, corpus: str, annotators: Sequence[Annotator], state: str) -> None:
    """Where only champions changed, the judgments that they don't answer for are up to date."""
    models = _models(annotators)
    with store.reading() as connection:
        olds = annotations.other_states(connection, corpus, state)
    for old in olds:
        changed = {part.partition("=")[0] for part in set(old.split()) ^ set(state.split())}
        if changed and all(name in models and models[name].only_for for name in changed):
            concerned = [models[name].only_for for name in changed]
            with store.writing() as connection:
                annotations.mark_all_but(connection, corpus, old, state, concerned)


def _models(annotators: Sequence[Annotator]) -> dict[str, Annotator]:
    guessing = (one for one in annotators if one.name.startswith(PREDICTION))
    return {one.name.removeprefix(PREDICTION): one for one in guessing}


def _short(version: object) -> str:
    return hashlib.sha256(repr(version).encode()).hexdigest()[:10]
