"""Compares two JSON Lines exports of the same judgments, as before and after a change of speed.

python -m benchmarks.exports.same BEFORE.jsonl AFTER.jsonl
"""

import sys
from collections import defaultdict
from pathlib import Path

import msgspec

# These name the code and the moment that made a record.
UNSTEADY = {"provenance", "updated"}


def parts(line: bytes) -> dict:
    record = msgspec.json.decode(line)
    return record.pop("predictions", {}) | record


def main(before: str, after: str) -> None:
    differing, count = defaultdict(list), 0
    with Path(before).open("rb") as old_lines, Path(after).open("rb") as new_lines:
        for old, new in zip(map(parts, old_lines), map(parts, new_lines), strict=True):
            count += 1
            for name in (old.keys() | new.keys()) - UNSTEADY:
                if old.get(name) != new.get(name):
                    differing[name].append(old["id"])
    for name, ids in differing.items():
        print(f"{name} differs in {len(ids):,}, such as {', '.join(ids[:3])}")
    print(f"{count:,} judgments compared, {len(differing)} fields differ")
    sys.exit(bool(differing))


if __name__ == "__main__":
    main(*sys.argv[1:])
