"""Every corpus and model as plain data, with what needs someone's attention."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from lexflow import catalog
from lexflow.errors import Unavailable
from lexflow.health.registered import Registered, model_url, registered_models
from lexflow.store import corpora, trainings
from lexflow.store.database import Store
from lexflow.store.status import corpus_status, quiet_message
from lexflow.training.tags import CHAMPION

# A daily harvest is retried for hours, and a service may be down for a weekend.
OVERDUE_AFTER_DAYS = 3

Status = dict[str, Any]


def overview(store: Store) -> dict[str, Any]:
    """`corpora` and `models` by name, and a list of `problems`."""
    by_corpus = {name: corpus_status(store, name) for name in corpora.languages(store)}
    problems = [found for name, status in by_corpus.items() for found in _of_corpus(name, status)]
    names, trained = catalog.model_names(by_corpus), trainings.latest(store)
    models = {}
    try:
        registered = registered_models(names)
    except Unavailable as error:
        problems.append(_problem("mlflow-down", "MLflow", str(error)))
    else:
        for name in names:
            models[name] = _model(name, registered.get(name), trained.get(name))
            if not by_corpus[catalog.corpus_of(name)]["off"]:
                problems += _of_model(name, models[name])
    return {"corpora": by_corpus, "models": models, "problems": problems}


def _model(name: str, registered: Registered | None, last_training: Status | None) -> Status:
    versions = registered.versions if registered else []
    champion = next((version for version in versions if CHAMPION in version.aliases), None)
    return {
        "champion": champion.number if champion else None,
        "pinned": bool(registered and registered.pinned),
        "reason": champion.reason if champion else None,
        "versions": [asdict(version) for version in versions],
        "last_training": last_training,
        "url": model_url(name) if versions else None,
    }


def _of_corpus(name: str, status: Status) -> Iterator[Status]:
    if status["off"] or not status["last_harvest"]:
        return
    days = _days_since(status["last_harvest"]["finished_at"])
    if days >= OVERDUE_AFTER_DAYS:
        message = f"No daily harvest of {name} has finished for {days} days."
        yield _problem("harvest-overdue", name, message)
    elif quiet := quiet_message(name, status):
        yield _problem("source-quiet", name, quiet)


def _of_model(name: str, model: Status) -> Iterator[Status]:
    """A champion is fresh while trainings end well, even if none of them replaces it."""
    if not model["versions"]:
        return
    signs_of_life = [model["versions"][-1]["created_at"]]
    if model["last_training"] and model["last_training"]["outcome"] != "skipped":
        signs_of_life.append(model["last_training"]["finished_at"])
    days = _days_since(max(signs_of_life))
    if days >= catalog.model_of(name).stale_after_days:
        yield _problem(
            "model-stale", name, f"No training of {name} has ended well for {days} days."
        )


def _days_since(moment: datetime) -> int:
    return (datetime.now(UTC) - moment).days


def _problem(alert: str, subject: str, message: str) -> Status:
    return {"alert": alert, "subject": subject, "message": message}
