"""Which registered versions trained on a judgment."""

from collections.abc import Sequence

from lexflow import catalog
from lexflow.store import corpora
from lexflow.store.database import Store
from lexflow.training.registry import open_registry


def versions_trained_on(ids: Sequence[str]) -> dict[str, list[str]]:
    users: dict[str, list[str]] = {id: [] for id in ids}
    with Store() as store:
        names = catalog.model_names(corpora.languages(store))
    with open_registry() as registry:
        for model in names:
            for version in registry.versions(model):
                for id in users.keys() & registry.trained_on(version):
                    users[id].append(f"{model} version {version.version}")
    return users
