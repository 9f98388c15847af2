"""Sets Python's garbage collector for a program of ours."""

import atexit
import gc

_OBJECTS_BETWEEN_RUNS = 50_000


def collect_less_often() -> None:
    """Left to itself, it takes a third of the time in which MLflow or Airflow starts and ends."""
    gc.set_threshold(_OBJECTS_BETWEEN_RUNS)
    # Otherwise Python walks every object several times, to free memory that it is about to leave.
    atexit.register(gc.freeze)
