"""Gives the collector's settings to other programs that the tests start, such as MLflow's."""

import runpy
from pathlib import Path

# By its path, since `lexflow` may be the release here, or not installed.
_COLLECTOR = Path(__file__).parents[3] / "pipelines/lexflow/collector.py"
runpy.run_path(str(_COLLECTOR))["collect_less_often"]()
