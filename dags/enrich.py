"""The Airflow DAG that keeps annotations up to date."""

from datetime import timedelta
from typing import Any

from airflow.sdk import DAG, Asset, AssetAny, Param, get_current_context, task
from airflow.sdk.exceptions import AirflowFailException

from lexflow.catalog import CORPORA, MODELS, champion_asset, judgments_asset

DOC = """
Gives judgments their section trees, citations and predictions: first the new ones, then a bounded
share of those that a new rule or champion made stale. The same as `lexflow enrich`.

It starts after every harvest and every new champion. Trigger it by hand after an import.
`check` fails when a judgment was set aside; `lexflow status` names it.
"""

FORM = {
    "corpus": Param(None, type=["null", "string"], title="Corpus", description="Empty for all."),
    "all": Param(False, type="boolean", title="Redo every stale judgment in this run"),
}


@task(
    retries=2,
    retry_delay=timedelta(minutes=2),
    outlets=[Asset("annotations", "lexflow://annotations")],
)
def annotate() -> dict[str, int]:
    from lexflow.enrichment.enricher import enrich
    from lexflow.store.database import Store

    form = get_current_context()["params"]
    with Store() as store:
        return vars(enrich(store, form["corpus"] or None, bounded=not form["all"]))


@task
def check(report: Any) -> None:
    if report["failed"]:
        raise AirflowFailException(f"{report['failed']} set aside. `lexflow status` names them.")


with DAG(
    "enrich",
    description="Section trees, citations and predictions",
    doc_md=DOC,
    schedule=AssetAny(
        *(Asset(f"{name} judgments", judgments_asset(name)) for name in CORPORA),
        *(Asset(f"{name} champion", champion_asset(name)) for name in MODELS),
    ),
    params=FORM,
    max_active_runs=1,
    tags={"lexflow"},
):
    check(annotate())
