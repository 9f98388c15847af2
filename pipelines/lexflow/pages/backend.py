"""What the pages keep between requests: the store's connections and the loaded champions."""

from dataclasses import dataclass
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING, Annotated

from fastapi import Depends, Request

from lexflow import settings
from lexflow.store.database import Store

if TYPE_CHECKING:
    from lexflow.training.registry import Predict


@dataclass(frozen=True)
class Champion:
    version: str
    run_id: str | None
    predict: "Predict"


class Backend:
    def __init__(self) -> None:
        self._champions: dict[str, Champion] = {}
        # Loading a model changes `sys.path`, so one thread at a time.
        self._loading = Lock()

    @cached_property
    def store(self) -> Store:
        return Store()

    def champion(self, model: str) -> Champion | None:
        """The alias is read every time, so a promotion or a rollback shows at once."""
        if settings.tracking_is_unused():
            return None
        from lexflow.training.registry import open_registry

        with open_registry() as registry:
            if (found := registry.champion(model)) is None:
                return None
            wanted = str(found.version), found.run_id
            # Asked twice, so that a loaded model never waits while another is loading.
            if not self._holds(model, wanted):
                with self._loading:
                    if not self._holds(model, wanted):
                        self._champions[model] = Champion(*wanted, registry.load(found))
        return self._champions[model]

    def _holds(self, model: str, wanted: tuple[str, str | None]) -> bool:
        kept = self._champions.get(model)
        return kept is not None and (kept.version, kept.run_id) == wanted


async def _backend(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


Shared = Annotated[Backend, Depends(_backend)]
