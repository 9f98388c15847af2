import pytest

from lexflow.training.definitions import nl_charges, nl_statutes
from lexflow_models.statutes.model import ChargesModel, StatutesModel
from tests.statutes.documents import examples


def _fitted(definition, tmp_path_factory):
    folder, method = tmp_path_factory.mktemp(definition.name), definition.methods["fields"]
    method.fit(examples(definition, 120), method.settings, folder)
    return folder


@pytest.fixture(scope="session")
def statutes_folder(tmp_path_factory):
    return _fitted(nl_statutes.DEFINITION, tmp_path_factory)


@pytest.fixture(scope="session")
def charges_folder(tmp_path_factory):
    return _fitted(nl_charges.DEFINITION, tmp_path_factory)


@pytest.fixture(scope="session")
def statutes(statutes_folder):
    return StatutesModel(statutes_folder)


@pytest.fixture(scope="session")
def charges(charges_folder):
    return ChargesModel(charges_folder)
