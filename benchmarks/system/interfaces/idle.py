"""Commands with nothing to do, on an up-to-date home, beside the import that they can't avoid."""

import statistics
import sys

from benchmarks.measuring import LEXFLOW, measure
from lexflow.launcher import airflow_home

ROUNDS = 5
PARSE_DAGS = """
import time
from airflow.dag_processing.dagbag import DagBag
started = time.perf_counter()
assert not DagBag().import_errors
print(time.perf_counter() - started)
"""


def median(*command):
    return statistics.median(measure(*command).wall for _ in range(ROUNDS))


def main():
    floor = median(sys.executable, "-c", "import mlflow.pyfunc")
    print(f"| Command | Seconds, median of {ROUNDS} | Baseline |\n|---|---|---|")
    for command in ("enrich", "train nl-statutes", "words nl", "words nl telefoon"):
        seconds = median(LEXFLOW, *command.split())
        print(f"| {command} | {seconds:.2f} | import mlflow.pyfunc: {floor:.2f} |")
    parsed = measure(sys.executable, "-c", PARSE_DAGS, env=airflow_home.environment())
    seconds = float(parsed.output.split()[-1])
    print(f"| Parse the DAGs | {seconds:.2f} | import airflow: {parsed.wall - seconds:.2f} |")
