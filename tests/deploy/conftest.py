from tests.training.conftest import empty_mlflow, registry, toy_code  # noqa: F401
