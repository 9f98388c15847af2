"""`lexflow train echr-outcomes`, beside another installation such as a release.

python -m benchmarks.recipes.outcomes.speed [OTHER/bin/lexflow] [--sizes 4000 16000]

Past the judgments that there are, it repeats them as new cases with their paragraphs shuffled.
"""

import argparse
import random
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.recipes.outcomes import data
from benchmarks.recipes.training import HEADING, print_rows


def records(size: int):
    found = [data.hudoc_record(case) for case in data.judgments_among(data.cases(*data.EARLIER))]
    chance = random.Random(0)
    for number, record in enumerate(islice(cycle(found), size)):
        if number >= len(found):
            lines = record["text"].splitlines()
            text = "\n".join(chance.sample(lines, len(lines)))
            record = record | {"itemid": f"001-{9_000_000 + number}", "appno": None, "text": text}
        yield record


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("others", nargs="*", type=Path)
    parser.add_argument("--sizes", nargs="+", type=int, default=[4000])
    options = parser.parse_args()
    print(HEADING)
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            given = data.write(records(size), Path(scratch) / "given.jsonl")
            print_rows(data.DEFINITION, [given], f"{size:,}", options.others)


if __name__ == "__main__":
    main()
