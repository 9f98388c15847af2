"""Lists the registered models without MLflow's client, whose import alone takes two seconds."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

import sqlalchemy as sa

from lexflow import settings
from lexflow.errors import Unavailable
from lexflow.training.tags import PIN_TAG, REASON_TAG

_PATIENCE_SECONDS = 5
_GATE_SCORE = re.compile(r"(?P<metric>\S+) (?P<score>-?\d+\.\d+) ")


@dataclass(frozen=True)
class Version:
    number: str
    created_at: datetime
    aliases: list[str]
    reason: str | None
    metric: str | None
    score: float | None
    """What it scored at the gate, on the holdout of its day."""
    url: str


@dataclass(frozen=True)
class Registered:
    pinned: bool
    versions: list[Version]
    """Oldest first."""
    homes: dict[str, tuple[str, str]]
    """By number: a version's run, and the address of its files. Empty for a server."""


def model_url(name: str) -> str:
    return f"{settings.mlflow_ui_url()}/#/models/{quote(name)}"


def registered_models(names: Sequence[str]) -> dict[str, Registered]:
    if settings.tracking_is_unused():
        return {}
    found = _from_server() if settings.tracking_is_remote() else _from_database()
    return {
        name: Registered(
            name in found.pinned,
            [
                _version(name, number, created, reason, found.aliases[name, number])
                for number, created, reason in sorted(found.versions[name])
            ],
            found.homes[name],
        )
        for name in names
        if found.versions[name]
    }


class _Found:
    def __init__(self) -> None:
        self.pinned: set[str] = set()
        self.aliases: dict[tuple[str, int], list[str]] = defaultdict(list)
        self.homes: dict[str, dict[str, tuple[str, str]]] = defaultdict(dict)
        # Each has its number, the milliseconds since 1970 when it was made, and the gate's reason.
        self.versions: dict[str, list[tuple[int, int, str | None]]] = defaultdict(list)


def _version(
    name: str, number: int, created: int, reason: str | None, aliases: list[str]
) -> Version:
    gate = _GATE_SCORE.match(reason or "")
    metric, score = (gate["metric"], float(gate["score"])) if gate else (None, None)
    created_at = datetime.fromtimestamp(created / 1000, UTC)
    url = f"{model_url(name)}/versions/{number}"
    return Version(str(number), created_at, sorted(aliases), reason, metric, score, url)


def _from_database() -> _Found:
    found = _Found()
    versions = sa.text(
        "SELECT v.name, v.version, v.creation_time, t.value, v.run_id, v.storage_location "
        "FROM model_versions v "
        "LEFT JOIN model_version_tags t ON t.name = v.name AND t.version = v.version "
        "AND t.key = :key WHERE v.current_stage != 'Deleted_Internal'"
    )
    pins = sa.text("SELECT name FROM registered_model_tags WHERE key = :key")
    aliases = sa.text("SELECT name, version, alias FROM registered_model_aliases")
    try:
        engine = sa.create_engine(settings.tracking_uri(), poolclass=sa.NullPool)
        with engine.connect() as connection:
            if not sa.inspect(connection).has_table("registered_model_aliases"):
                return found
            found.pinned.update(connection.scalars(pins, {"key": PIN_TAG}))
            for name, number, alias in connection.execute(aliases):
                found.aliases[name, number].append(alias)
            rows = connection.execute(versions, {"key": REASON_TAG})
            for name, number, created, reason, run_id, location in rows:
                found.versions[name].append((number, created, reason))
                found.homes[name][str(number)] = run_id or "", location or ""
    except (sa.exc.SQLAlchemyError, ValueError, ImportError) as error:
        raise _unreachable() from error
    return found


def _from_server() -> _Found:
    import requests

    found = _Found()
    try:
        with requests.Session() as session:
            _log_in(session)
            for model in _search(session, "registered-models"):
                if PIN_TAG in _tags(model):
                    found.pinned.add(model["name"])
                for alias in model.get("aliases", ()):
                    found.aliases[model["name"], int(alias["version"])].append(alias["alias"])
            for version in _search(session, "model-versions"):
                created, reason = int(version["creation_timestamp"]), _tags(version).get(REASON_TAG)
                found.versions[version["name"]].append((int(version["version"]), created, reason))
    except requests.HTTPError as error:
        raise _unreachable(f": it answers {error.response.status_code}") from error
    except requests.RequestException as error:
        raise _unreachable() from error
    return found


def _log_in(session: Any) -> None:
    """With the variables that MLflow's own client reads."""
    if user := os.environ.get("MLFLOW_TRACKING_USERNAME"):
        session.auth = (user, os.environ.get("MLFLOW_TRACKING_PASSWORD", ""))
    elif token := os.environ.get("MLFLOW_TRACKING_TOKEN"):
        session.headers["Authorization"] = f"Bearer {token}"
    session.verify = os.environ.get("MLFLOW_TRACKING_SERVER_CERT_PATH") or True
    session.cert = os.environ.get("MLFLOW_TRACKING_CLIENT_CERT_PATH")


def _search(session: Any, what: str) -> Iterator[dict[str, Any]]:
    url = f"{settings.tracking_uri().rstrip('/')}/api/2.0/mlflow/{what}/search"
    query: dict[str, Any] = {"max_results": 1000}
    while True:
        reply = session.get(url, params=query, timeout=_PATIENCE_SECONDS)
        reply.raise_for_status()
        page = reply.json()
        yield from page.get(what.replace("-", "_"), ())
        if not page.get("next_page_token"):
            return
        query["page_token"] = page["next_page_token"]


def _tags(entity: dict[str, Any]) -> dict[str, str]:
    return {tag["key"]: tag.get("value", "") for tag in entity.get("tags", ())}


def _unreachable(why: str = "") -> Unavailable:
    place = settings.without_password(settings.tracking_uri())
    return Unavailable(f"Can't reach MLflow at {place}{why}.")
