"""Seeded points at which to kill a command, and what must hold afterwards."""

import re
import signal
from collections import Counter
from dataclasses import dataclass

from tests.system.faults.children import die


@dataclass(frozen=True)
class Phase:
    step: str
    since: str | None = None
    """The kind of its first point, where it is only the end of a step."""
    until: str | None = None
    """The kind of its last point before a commit, where it is only the start."""


# Erasing, counting and registering are short, so a draw over a whole step would mostly miss them.
PHASES = {
    "import": Phase("import"),
    "backfill": Phase("backfill"),
    "harvest": Phase("harvest"),
    "erase": Phase("harvest", "SELECT unerased_shards"),
    "withdraw": Phase("withdraw"),
    "enrich": Phase("enrich"),
    "count words": Phase("enrich", "SELECT uncounted", "DELETE uncounted"),
    "label": Phase("label"),
    "apply labels": Phase("apply labels"),
    "undo": Phase("undo"),
    "upgrade": Phase("upgrade"),
    "apply champion": Phase("apply champion"),
    "open registry": Phase("open registry"),
    "train": Phase("train"),
    "register": Phase("train", "INSERT registered_models"),
    "retrain": Phase("retrain"),
    "register again": Phase("retrain", "INSERT model_versions"),
}
_SETS_UP = re.compile(r"PRAGMA (?!wal_checkpoint)|SET ")


def points_of(course, name):
    phase = PHASES[name]
    points = course.clean(phase.step).ended.points
    since = points.index((phase.since, 1)) if phase.since else 0
    until = points.index((phase.until, 1)) + 2 if phase.until else None
    return [point for point in points[since:until] if not _SETS_UP.match(point[0])]


def draw(points, chance, count):
    """Each kind is as likely as another, or the statements that repeat would take nearly all."""
    often = Counter(kind for kind, _ in points)
    return sorted(points, key=lambda point: chance.expovariate(1 / often[point[0]]))[:count]


def kill_and_rerun(course, name, point):
    step = PHASES[name].step
    course.clean(step)
    with course.before(step):
        ended = course.run(step, point, die)
        assert ended.code == -signal.SIGKILL, f"It never came to {point}: {ended.output}"
        course.rerun(step)
