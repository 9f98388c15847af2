"""Finds the champions for Lexflow's own use, and keeps each loaded."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock
from typing import TYPE_CHECKING

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from lexflow import settings
from lexflow.errors import LexflowError
from lexflow_models.answers import Answer

if TYPE_CHECKING:
    from lexflow.registry.loading import Loaded


@dataclass(frozen=True)
class Champion:
    name: str
    number: str
    run_id: str

    @property
    def version(self) -> str:
        """With the run, since another registry counts from 1 again."""
        return f"{self.number}:{self.run_id}"

    @property
    def source(self) -> dict[str, str]:
        """For an annotation's provenance."""
        return {"origin": "model", "name": self.name, "version": self.number}

    def predict(self, texts: Sequence[str]) -> list[Answer]:
        return self.load().predict(texts)

    def load(self) -> "Loaded":
        from lexflow.registry.client import open_registry
        from lexflow.registry.loading import load_version

        # Asked twice, so that a loaded model never waits while another is loading.
        if (kept := _kept.get(self.name)) is None or kept[0] != self:
            with _loading, open_registry():
                if (kept := _kept.get(self.name)) is None or kept[0] != self:
                    kept = _kept[self.name] = self, load_version(self.name, self.number)
        return kept[1]


_kept: dict[str, tuple[Champion, "Loaded"]] = {}
# Loading a model changes `sys.path`, so one thread at a time.
_loading = Lock()


def champions_of(models: Sequence[str]) -> dict[str, Champion]:
    """The alias is read every time, so a promotion or a rollback shows at once."""
    if _surely_none_registered(models):  # Which spares the seconds of MLflow's import.
        return {}
    from lexflow.registry.client import open_registry

    with open_registry() as registry:
        found = filter(None, map(registry.champion, models))
        return {v.name: Champion(v.name, str(v.version), v.run_id or "") for v in found}


def _surely_none_registered(models: Sequence[str]) -> bool:
    """Whatever is wrong with MLflow's file is left for MLflow to tell."""
    if settings.tracking_is_unused():
        return True
    if settings.tracking_uri().startswith("sqlite:"):
        engine = sa.create_engine(settings.tracking_uri(), poolclass=sa.NullPool)
        with suppress(DBAPIError), engine.connect() as connection:
            names = connection.exec_driver_sql("SELECT name FROM registered_models").scalars()
            return set(names).isdisjoint(models)
    return False


def require_champion(model: str) -> Champion:
    if not (champion := champions_of([model]).get(model)):
        raise LexflowError(f"{model} has no champion yet. Run `lexflow train {model}`.")
    return champion
