"""The Airflow DAG that logs each corpus's statistics to MLflow."""

from datetime import UTC, datetime, timedelta

from airflow.sdk import DAG, task

from lexflow.launcher.tasks import as_task_outcome

DOC = """
Logs tables and charts of every corpus to the MLflow experiment `<corpus>-statistics`: judgments by
year, court and kind, their length, the laws that they cite, and how much of each year is covered.
The same as `lexflow stats CORPUS --log`. An empty corpus is skipped.
"""


@task(retries=2, retry_delay=timedelta(minutes=2))
def corpus_names() -> list[str]:
    from lexflow.store.corpora import languages
    from lexflow.store.database import Store

    with Store() as store:
        return list(languages(store))


@task(
    retries=2,
    retry_delay=timedelta(minutes=2),
    max_active_tis_per_dag=1,
    map_index_template="{{ task.op_kwargs.corpus }}",
)
def describe(corpus: str) -> str | None:
    """Gives the address of the MLflow run."""
    from lexflow.reports.statistics.saving import log_statistics
    from lexflow.reports.statistics.tables import statistics
    from lexflow.store.attempts import attempt
    from lexflow.store.database import Store

    with as_task_outcome(), Store() as store, attempt(store, "stats", corpus):
        return log_statistics(store, statistics(store, corpus))


with DAG(
    "stats",
    description="Tables and charts of each corpus, in MLflow",
    doc_md=DOC,
    schedule="0 11 1 * *",
    start_date=datetime(2026, 1, 1, tzinfo=UTC),
    max_active_runs=1,
    tags={"lexflow"},
):
    describe.expand(corpus=corpus_names())
