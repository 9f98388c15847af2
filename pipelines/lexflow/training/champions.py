"""Finds the champions for Lexflow's own use, and keeps each loaded.

Importing MLflow takes two seconds, so the home's own registry is read without it.
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from threading import Lock
from typing import Any
from urllib.parse import unquote, urlsplit

from lexflow import settings
from lexflow.errors import LexflowError, Unavailable, one_line
from lexflow.training.listing import registered_models
from lexflow.training.tags import CHAMPION
from lexflow_models.answers import Answer

PREDICTOR_FILE = "predictor.txt"
"""Beside a version's weights. It holds the import path of the class that loads them."""


@dataclass(frozen=True)
class Champion:
    name: str
    number: str
    run_id: str
    location: str = ""
    """Of its files, where the registry is no server."""

    @property
    def uri(self) -> str:
        return f"models:/{self.name}/{self.number}"

    @property
    def version(self) -> str:
        """With the run, since another registry counts from 1 again."""
        return f"{self.number}:{self.run_id}"

    def predict(self, texts: Sequence[str]) -> list[Answer]:
        return self.load().predict(texts)

    def load(self) -> "Loaded":
        # Asked twice, so that a loaded model never waits while another is loading.
        if (kept := _kept.get(self.name)) is None or kept[0] != self:
            with _loading:
                if (kept := _kept.get(self.name)) is None or kept[0] != self:
                    kept = _kept[self.name] = self, _from_files(self) or _through_mlflow(self)
        return kept[1]


@dataclass(frozen=True)
class Loaded:
    predict: Callable[[Sequence[str]], list[Answer]]
    predictor: Callable[[], Any]
    """Gives the object behind `predict`, built by the version's own code."""


_kept: dict[str, tuple[Champion, Loaded]] = {}
# Loading a model changes `sys.path`, so one thread at a time.
_loading = Lock()


def champions_of(models: Sequence[str]) -> dict[str, Champion]:
    """The alias is read every time, so a promotion or a rollback shows at once."""
    if not settings.tracking_is_remote():
        return {
            name: Champion(name, version.number, *registered.homes[version.number])
            for name, registered in registered_models(models).items()
            for version in registered.versions
            if CHAMPION in version.aliases
        }
    from lexflow.training.registry import open_registry

    with open_registry() as registry:
        found = filter(None, map(registry.champion, models))
        return {v.name: Champion(v.name, str(v.version), v.run_id or "") for v in found}


def require_champion(model: str) -> Champion:
    if not (champion := champions_of([model]).get(model)):
        raise LexflowError(f"{model} has no champion yet. Run `lexflow train {model}`.")
    return champion


def _from_files(champion: Champion) -> Loaded | None:
    """None for a version that is kept elsewhere, or that Lexflow did not make."""
    address = urlsplit(champion.location)
    folder = Path(unquote(address.path))
    named = folder / "artifacts" / PREDICTOR_FILE
    if address.scheme != "file" or not named.exists():
        return None
    if (code := str(folder / "code")) not in sys.path:
        sys.path.append(code)
    try:
        name = named.read_text(encoding="utf-8")
        answer = resolve_name(f"{name.partition('.')[0]}.answers:answer")
        predictor = resolve_name(name)(named.with_name("weights"))
    except Exception as error:  # A version runs its own code, which may raise anything.
        raise Unavailable(f"Can't load {champion.uri}: {one_line(error)}") from error
    return Loaded(lambda texts: [answer(predictor, text) for text in texts], lambda: predictor)


def _through_mlflow(champion: Champion) -> Loaded:
    from lexflow.training.registry import load, open_registry

    with open_registry():
        return load(champion.uri)
