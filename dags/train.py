"""Airflow DAGs that fit models: `train_<model>` on a schedule, and `compare` from a form."""

from datetime import UTC, datetime, timedelta
from typing import Any

from airflow.sdk import DAG, Asset, BaseOperator, BaseOperatorLink, Context, Param, task
from airflow.sdk.exceptions import AirflowSkipException

from lexflow import settings
from lexflow.catalog import MODELS, champion_asset, definition_of

TRAIN_DOC = """
Trains `{model}`, scores it against the champion on today's holdout, and registers it as `@champion`
or `@challenger`. The same as `lexflow train {model}`. The task's **MLflow run** link opens the run.

`train` is skipped, with its reason in the log, when nothing changed or there is too little data.
`announce` runs only for a new champion, and starts `enrich`.
"""

COMPARE_DOC = """
Scores every method of a model on one split, as sibling MLflow runs and a table in the log.
It registers nothing. The same as `lexflow compare MODEL`.
"""


class MlflowRunLink(BaseOperatorLink):
    name = "MLflow run"

    def get_link(self, operator: BaseOperator, *, ti_key: Any) -> str:
        return getattr(operator, "run_url", None) or settings.mlflow_ui_url()


class TrainOperator(BaseOperator):
    operator_extra_links = (MlflowRunLink(),)

    def __init__(self, model: str, **options: Any) -> None:
        super().__init__(**options)
        self.model = model

    def execute(self, context: Context) -> dict[str, Any]:
        from lexflow.store.database import Store
        from lexflow.training.trainer import train

        with Store() as store:
            result = train(store, definition_of(self.model), context["params"]["method"])
        self.run_url = result.run_url
        self.log.info("%s", result)
        if result.outcome in ("skipped", "unchanged"):
            raise AirflowSkipException(str(result))
        return vars(result)


class CompareOperator(BaseOperator):
    operator_extra_links = (MlflowRunLink(),)

    def execute(self, context: Context) -> None:
        from lexflow.store.database import Store
        from lexflow.training.comparison import compare

        with Store() as store:
            comparison = compare(store, definition_of(context["params"]["model"]))
        self.run_url = comparison.run_url
        self.log.info("\n%s", comparison.report)
        if comparison.run_url is None:
            raise AirflowSkipException(comparison.report)


@task
def announce(result: Any) -> None:
    """Its outlet does the work."""
    if result["outcome"] != "champion":
        raise AirflowSkipException("The champion stays.")


for name, model in MODELS.items():
    with DAG(
        f"train_{name}",
        description=f"Train, gate and register {name}",
        doc_md=TRAIN_DOC.format(model=name),
        schedule=model.schedule,
        start_date=datetime(2026, 1, 1, tzinfo=UTC),
        params={
            "method": Param(
                None, type=["null", "string"], title="Method", description="Empty for the default."
            )
        },
        max_active_runs=1,
        tags={"lexflow", "model"},
    ):
        training = TrainOperator(
            task_id="train", model=name, retries=2, retry_delay=timedelta(minutes=2)
        )
        announce.override(outlets=[Asset(f"{name} champion", champion_asset(name))])(
            training.output
        )

with DAG(
    "compare",
    description="Every method of a model on one split",
    doc_md=COMPARE_DOC,
    params={"model": Param(next(iter(MODELS)), type="string", enum=list(MODELS), title="Model")},
    tags={"lexflow", "model"},
):
    CompareOperator(task_id="compare", retries=1)
