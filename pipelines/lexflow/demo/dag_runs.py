"""Runs DAGs once each, with no scheduler: `python -m lexflow.demo.dag_runs DAG_ID…`.

A process of its own, because Airflow reads its settings when it is imported.
"""

import sys

from lexflow.collector import collect_less_often


def main(dag_ids: list[str]) -> None:
    collect_less_often()
    from airflow.dag_processing.dagbag import DagBag

    dags = DagBag().dags
    for dag_id in dag_ids:
        for task in dags[dag_id].tasks:
            task.retries = 0  # Otherwise a failure would wait minutes before it shows.
        if dags[dag_id].test().state != "success":
            sys.exit(f"{dag_id} failed")


if __name__ == "__main__":
    main(sys.argv[1:])
