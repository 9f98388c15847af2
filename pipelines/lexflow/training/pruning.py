"""Deletes old versions and runs, with their files."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from mlflow.entities import Run
from mlflow.store.artifact.artifact_repository_registry import get_artifact_repository

from lexflow.store.database import Store
from lexflow.training import versions
from lexflow.training.registry import Registry, open_registry
from lexflow.training.tags import PURPOSE_TAG


@dataclass(frozen=True)
class Pruned:
    model: str
    versions: list[str]
    runs: int


def prune(
    store: Store, models: Sequence[str], keep: int, days: int, for_real: bool
) -> Iterator[Pruned]:
    """Spares each model's `keep` newest versions, all with an alias, and all of the last `days`."""
    before = (time.time() - days * 86_400) * 1000
    with open_registry() as registry:
        for model in models:
            with versions.registering(store, model):
                versions.complete_interrupted(registry, model)
                numbers = _old_versions(registry, model, keep, before)
                runs = list(_old_runs(registry, model, numbers, before))
                if for_real:
                    # Versions first: a kill then leaves only runs, which the next prune finds.
                    for number in numbers:
                        registry.client.delete_model_version(model, number)
                    for run in runs:
                        _delete(registry, run)
            yield Pruned(model, numbers, len(runs))


def _old_versions(registry: Registry, model: str, keep: int, before: float) -> list[str]:
    registered = registry.registered(model)
    aliased = {str(number) for number in registered.aliases.values()} if registered else set()
    return [
        str(version.version)
        for version in registry.versions(model)[keep:]
        if version.creation_timestamp < before and str(version.version) not in aliased
    ]


def _old_runs(registry: Registry, model: str, going: Sequence[str], before: float) -> Iterator[Run]:
    """Ours, and not behind a version that stays, whatever name someone has copied it to."""
    experiment = registry.client.get_experiment_by_name(model)
    token: Any = None
    while experiment:
        page = registry.client.search_runs([experiment.experiment_id], page_token=token)
        for run in page:
            has_ended = run.info.end_time and run.info.end_time < before
            if has_ended and PURPOSE_TAG in run.data.tags:
                users = registry.client.search_model_versions(f"run_id = '{run.info.run_id}'")
                if all(user.name == model and str(user.version) in going for user in users):
                    yield run
        if not (token := page.token):
            return


def _delete(registry: Registry, run: Run) -> None:
    """MLflow's own deletion only hides a thing, and keeps its files."""
    logged_models = registry.client.search_logged_models(
        [run.info.experiment_id], f"source_run_id = '{run.info.run_id}'"
    )
    for logged in logged_models:
        get_artifact_repository(logged.artifact_location).delete_artifacts()
        registry.client.delete_logged_model(logged.model_id)
    get_artifact_repository(run.info.artifact_uri).delete_artifacts()
    registry.client.delete_run(run.info.run_id)
