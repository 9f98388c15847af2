"""`lexflow train nl-charges` on the real judgments, beside another installation such as a release.

python -m benchmarks.recipes.charges.speed [OTHER/bin/lexflow]
"""

import argparse
from pathlib import Path

from benchmarks.real_data import folder
from benchmarks.recipes.training import HEADING, print_rows
from lexflow.recipes.charges.definition import DEFINITION

_FILES = "text-*.jsonl.xz"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("others", nargs="*", type=Path)
    others = parser.parse_args().others
    print(HEADING)
    print_rows(DEFINITION, sorted((folder() / "nl").glob(_FILES)), f"`{_FILES}`", others)


if __name__ == "__main__":
    main()
