"""Statistics as charts and tables in a folder, which an MLflow run can keep."""

import json
from pathlib import Path

import pandas as pd

from lexflow.formats.spreadsheets import FORMULA_START
from lexflow.reports.statistics.charts import draw_charts
from lexflow.reports.statistics.outcome_charts import draw_outcomes
from lexflow.reports.statistics.outcomes import Outcomes
from lexflow.reports.statistics.tables import Statistics
from lexflow.store.database import Store
from lexflow.store.leases import lease

_PURPOSE = "statistics"


def write_folder(found: Statistics | Outcomes, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    decided = found if isinstance(found, Outcomes) else found.outcomes
    tables = {name: pd.DataFrame(rows) for name, rows in decided.tables.items() if rows}
    if isinstance(found, Statistics):
        tables |= found.tables
        draw_charts(found, folder)
    for name, table in tables.items():
        safe = table.round(4).map(_as_text_in_a_spreadsheet, na_action="ignore")
        safe.astype(table.dtypes).to_csv(folder / f"{name}.csv", index=False, encoding="utf-8-sig")
    (folder / "statistics.json").write_text(json.dumps(found.as_json(), indent=1))
    draw_outcomes(decided, folder)


def _as_text_in_a_spreadsheet(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and FORMULA_START.match(cell) else cell


def log_statistics(store: Store, found: Statistics) -> str | None:
    """As a run of the experiment `<corpus>-statistics`. Gives the run's address."""
    from lexflow.registry.client import open_registry
    from lexflow.registry.runs import open_run
    from lexflow.registry.versions import LEASE_SECONDS

    name = f"{found.corpus}-{_PURPOSE}"
    with open_registry() as registry, lease(store, name, LEASE_SECONDS):
        registry.close_open_runs(name, _PURPOSE)
        with open_run(registry, name, _PURPOSE, _PURPOSE) as run, run.folder() as folder:
            write_folder(found, folder)
            run.metrics({name: value for name, value in found.totals.items() if value is not None})
        return run.url
