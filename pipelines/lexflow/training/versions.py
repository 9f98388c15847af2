"""Registering and promoting versions, in steps that a killed process can leave at any point."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Literal

import mlflow
from mlflow.entities import Run
from mlflow.entities.model_registry import ModelVersion

from lexflow.errors import LexflowError
from lexflow.store.database import Store
from lexflow.store.leases import Lease, lease
from lexflow.training.card import CARD_ARTIFACT, as_description
from lexflow.training.definition import Model
from lexflow.training.gate import Verdict
from lexflow.training.registry import Registry
from lexflow.training.tags import CHAMPION, PIN_TAG, PURPOSE_TAG, REASON_TAG

_ALIAS_TAG = "lexflow.gate_result"
_HELD_BY_PIN = "held by the pin"
LEASE_SECONDS = 30

Alias = Literal["champion", "challenger"]


def registering(store: Store, model: str) -> AbstractContextManager[Lease]:
    """Held while a run is open or an alias moves, so any other open run is a dead one."""
    return lease(store, f"model {model}", LEASE_SECONDS)


@contextmanager
def training_run(registry: Registry, model: str, method: str, started: float) -> Iterator[Run]:
    tags = {PURPOSE_TAG: "train"}
    created = registry.client.create_run(
        registry.experiment_id(model), int(started * 1000), tags, method
    )
    with mlflow.start_run(created.info.run_id) as run:
        yield run


def register(
    registry: Registry,
    definition: Model,
    run: Run,
    model_uri: str,
    card: str,
    tags: dict[str, str],
    verdict: Verdict,
) -> str:
    """The version is created with its verdict, so whoever finds it half done can finish it."""
    name = definition.name
    mlflow.log_text(card, CARD_ARTIFACT)
    if registry.registered(name) is None:
        registry.client.create_registered_model(name)
    alias = "champion" if verdict.promote else "challenger"
    version = registry.client.create_model_version(
        name,
        model_uri,
        run.info.run_id,
        tags={
            **tags,
            _ALIAS_TAG: _HELD_BY_PIN if verdict.held_by_pin else alias,
            REASON_TAG: verdict.reason,
        },
        description=as_description(card),
        model_id=model_uri.removeprefix("models:/"),
    )
    registry.set_alias(name, alias, version.version)
    return str(version.version)


def complete_interrupted(registry: Registry, model: str) -> dict[str, Alias]:
    """Closes the runs of killed trainings. Gives the alias of a version that one had registered."""
    completed: dict[str, Alias] = {}
    newest = next(iter(registry.versions(model)), None)
    run = registry.run(newest.run_id) if newest and _ALIAS_TAG in newest.tags else None
    if newest and run and run.info.status != "FINISHED" and run.info.lifecycle_stage == "active":
        passed = newest.tags[_ALIAS_TAG] == CHAMPION and not registry.is_pinned(model)
        alias: Alias = "champion" if passed else "challenger"
        registry.set_alias(model, alias, newest.version)
        registry.client.set_terminated(run.info.run_id, "FINISHED")
        completed[str(newest.version)] = alias
    registry.close_open_runs(model, "train")
    return completed


def deserves_another_turn(registry: Registry, definition: Model, version: ModelVersion) -> bool:
    """It passed the gate and is not the champion, though nothing stands in its way now.

    Under a floor a later champion is no better, only made with other settings or data.
    """
    result = version.tags.get(_ALIAS_TAG)
    champion = registry.champion(version.name)
    passed = result in (CHAMPION, _HELD_BY_PIN)
    if champion is None:
        return passed
    is_free = not registry.is_pinned(version.name) and champion.version != version.version
    return is_free and (result == _HELD_BY_PIN if definition.gate_floor is None else passed)


def promote(store: Store, registry: Registry, model: str, number: str) -> None:
    """Moves the champion and pins it there."""
    with registering(store, model):
        complete_interrupted(registry, model)
        known = {str(version.version): version for version in registry.versions(model)}
        if number not in known:
            choices = ", ".join(known) or "none yet"
            raise LexflowError(f"{model} has no version {number}. Its versions: {choices}.")
        registry.load(known[number])
        # The pin goes first: alone it is harmless, while an unpinned rollback would be undone.
        registry.client.set_registered_model_tag(model, PIN_TAG, number)
        registry.set_alias(model, CHAMPION, number)


def release(store: Store, registry: Registry, model: str) -> None:
    with registering(store, model):
        if registry.is_pinned(model):
            registry.client.delete_registered_model_tag(model, PIN_TAG)
