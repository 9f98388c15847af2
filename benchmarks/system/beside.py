"""Import, train and enrich the real Dutch judgments, beside another installation such as a release.

python -m benchmarks.system.beside FOLDER OTHER/bin/lexflow

Both take each step at the same time, on one core each. FOLDER keeps their homes and exports.
"""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec

from benchmarks import real_data
from benchmarks.measuring import LEXFLOW, measure, use_home

CHAMPIONS = ("nl-sections", "nl-statutes", "nl-costs", "nl-charges")
ENRICH = ("enrich", "--all", "--jobs", "1")


class Pair:
    def __init__(self, folder: Path, other: Path) -> None:
        self.homes = {LEXFLOW: folder / "this", other: folder / "other"}
        use_home(folder)

    def run(self, *arguments, shown_as: str | None = None) -> None:
        def one(program):
            home = str(self.homes[program])
            own = [str(argument).replace("{home}", home) for argument in arguments]
            settings = {"LEXFLOW_HOME": home, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
            return measure(program, *own, env=os.environ | settings)

        with ThreadPoolExecutor() as pool:
            this, other = pool.map(one, self.homes)
        if shown_as:
            said = " / ".join(each.output.strip().partition("\n")[0][:50] for each in (this, other))
            cells = f"{this.cells()} | {other.cells()} | {other.cpu / this.cpu:.2f}"
            print(f"| {shown_as} | {cells} | {said} |", flush=True)

    def sizes(self) -> list[int]:
        return [(home / "lexflow.db").stat().st_size for home in self.homes.values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=lambda name: Path(name).absolute())
    parser.add_argument("other", type=Path)
    options = parser.parse_args()
    pair, dutch = Pair(options.folder, options.other), real_data.folder() / "nl"
    print("| Step | Wall s | CPU s | MB | Other: wall s | CPU s | MB | CPU ratio | Results |")
    print("|---" * 9 + "|")
    patterns = ("xml-*.zip", "text-*.jsonl.xz", "recent-*.jsonl.xz")
    files = [file for pattern in patterns for file in sorted(dutch.glob(pattern))]
    pair.run("import", "nl", *files, shown_as="import")
    for model in CHAMPIONS:
        pair.run("train", model, shown_as=f"train {model}")
    pair.run(*ENRICH, shown_as="enrich")
    sizes = pair.sizes()
    pair.run("export", "nl", "{home}/nl.jsonl", shown_as="export")
    with (pair.homes[LEXFLOW] / "nl.jsonl").open("rb") as lines:
        texts = {one["id"]: len(one["text"].encode()) for one in map(msgspec.json.decode, lines)}

    # A few judgments fewer give a second version.
    pair.run("withdraw", *[*texts][::400])
    pair.run("train", "nl-statutes")
    pair.run("promote", "nl-statutes", "2")
    pair.run(*ENRICH, shown_as="enrich, with a new nl-statutes")

    total = sum(texts.values())
    stores = " and ".join(f"{size / 1e6:,.0f} MB ({size / total:.2f}×)" for size in sizes)
    print(f"{len(texts):,} texts take {total / 1e6:,.0f} MB, and the stores {stores}.")


if __name__ == "__main__":
    main()
