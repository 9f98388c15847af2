"""Lexflow inside the Airflow UI."""

from airflow.plugins_manager import AirflowPlugin

from lexflow import settings


class LexflowPlugin(AirflowPlugin):
    name = "lexflow"
    external_views = [  # noqa: RUF012
        {"name": "MLflow", "href": settings.mlflow_ui_url(), "destination": "nav"},
    ]
