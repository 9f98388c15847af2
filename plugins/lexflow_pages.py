"""Lexflow's pages in the Airflow UI. Every Airflow process imports this, so it loads nothing."""

from functools import cached_property
from typing import Any

from airflow.plugins_manager import AirflowPlugin


class Pages:
    """An ASGI app that is built at its first request, which only the API server ever gets."""

    @cached_property
    def _app(self) -> Any:
        from airflow.api_fastapi.core_api.security import requires_authenticated

        from lexflow.pages.app import create_app

        return create_app(login=requires_authenticated())

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self._app(scope, receive, send)


class LexflowPlugin(AirflowPlugin):
    name = "lexflow"
    fastapi_apps = [{"name": "Lexflow", "app": Pages(), "url_prefix": "/lexflow"}]  # noqa: RUF012
    # Relative addresses, so that they hold where Airflow's base URL has a path.
    external_views = [  # noqa: RUF012
        {
            "name": "Lexflow",
            "destination": "nav",
            "nav_top_level": True,
            "url_route": "lexflow",
            "href": "lexflow/",
            "icon": "lexflow/static/icon.svg",
        }
    ]
