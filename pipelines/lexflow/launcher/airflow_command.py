"""Airflow's own command, quicker to start: `python -m lexflow.launcher.airflow_command …`."""

import runpy
import sys
from importlib import import_module

from lexflow.collector import collect_less_often

# Each task is forked from the scheduler, and would take seconds to import these. None of Lexflow's
# own code is among them: a version is a hash of its files, so a task must run what they hold now.
_FOR_TASKS = (
    "mlflow.pyfunc",
    "mlflow.store.model_registry.sqlalchemy_store",
    "mlflow.store.tracking.sqlalchemy_store",
    "pandas",
    "sklearn.linear_model",
)

if __name__ == "__main__":
    collect_less_often()
    if sys.argv[1:2] == ["scheduler"]:
        for library in _FOR_TASKS:
            import_module(library)
    runpy.run_module("airflow", run_name="__main__", alter_sys=True)
