"""Each feature through each interface, on the home in FOLDER.

The part `dags` fills an empty home with the real judgments and trains every model. The others take
any enriched home. `commands`, `api` and `pages` add a label and take it back. `own` leaves a label
and its model behind, so give it a copy.
"""

import argparse
from pathlib import Path
from pkgutil import resolve_name

from benchmarks.measuring import use_home
from benchmarks.system.interfaces.rounds import Round

FIXED = {
    "dags": "benchmarks.system.interfaces.dags:main",
    "idle": "benchmarks.system.interfaces.idle:main",
    "export": "benchmarks.exports.speed:main",
    "xml": "benchmarks.courts.xml_speed:main",
}
SEEDED = {
    "commands": "benchmarks.system.interfaces.commands:main",
    "api": "benchmarks.system.interfaces.python_api:main",
    "pages": "benchmarks.pages.speed:without_airflow",
    "pages-in-airflow": "benchmarks.pages.speed:main",
    "models": "benchmarks.system.interfaces.models:main",
    "own": "benchmarks.system.interfaces.own_label:main",
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", help=f"Of {', '.join(FIXED | SEEDED)}. Default: all.")
    parser.add_argument("--seed", type=int, default=0, help="Chooses the inputs.")
    parser.add_argument("--repeats", type=int, default=5, help="At most, since slow ones stop.")
    parser.add_argument("--only", default="", help="A pattern for the names of rows or models.")
    given = parser.parse_args()
    if unknown := set(given.parts) - {*FIXED, *SEEDED}:
        parser.error(f"there is no part {min(unknown)}")
    for part in given.parts or FIXED | SEEDED:
        use_home(given.folder.absolute())
        print(f"\n## {part}\n", flush=True)
        if part in FIXED:
            resolve_name(FIXED[part])()
        else:
            resolve_name(SEEDED[part])(Round(given.seed, given.repeats, given.only))
