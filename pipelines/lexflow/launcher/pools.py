"""The Airflow pools that the DAGs need."""

from typing import Any

from lexflow.catalog import CORPORA


def pools() -> dict[str, dict[str, Any]]:
    """As `airflow pools import` reads them."""
    return {
        corpus.service: {"slots": 1, "description": f"One harvest at a time from {corpus.service}"}
        for corpus in CORPORA.values()
    }
