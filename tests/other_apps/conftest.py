from tests.exports.conftest import export, out
from tests.training.conftest import empty_mlflow, registry, toy_code

__all__ = ["empty_mlflow", "export", "out", "registry", "toy_code"]
