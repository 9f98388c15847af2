"""The commands on a very large store, made of copies of the real Dutch judgments.

python -m benchmarks.system.scale FOLDER [STEP…] [--copies 28] [--released RELEASE/bin/lexflow]

A release, if given, stores and enriches the first ten copies, and that store is upgraded. FOLDER
needs 2 GB a copy. It keeps the home, so steps can be run one at a time, and other benchmarks on it.
"""

import argparse
import hashlib
import json
import lzma
import os
import subprocess
import time
import zipfile
from itertools import islice
from pathlib import Path

import msgspec

from benchmarks import real_data
from benchmarks.measuring import LEXFLOW, lexflow, measure, use_home
from lexflow import catalog, settings
from lexflow.courts.rechtspraak.document import parse_document
from lexflow.demo.rechtspraak.stand_in import RechtspraakStandIn
from tests.support.judgments import ago

RELEASED_COPIES = 10
DAILY = 300
KILLED_AFTER_SECONDS = 25


def renamed(raw, ecli, suffix):
    return raw.replace(ecli.encode(), f"{ecli}.{suffix}".encode())


def write_copies(folder, copies):
    """Each copy has ids of its own, and is a relative of its original."""
    documents = [(raw, parse_document(raw).id) for raw in real_data.raw_documents()]
    records = [
        json.loads(line)
        for path in sorted((real_data.folder() / "nl").glob("text-*.jsonl.xz"))
        for line in lzma.decompress(path.read_bytes()).splitlines()
    ]
    with (
        zipfile.ZipFile(folder / "documents.zip", "w") as archive,
        (folder / "texts.jsonl").open("w", encoding="utf-8") as texts,
    ):
        for copy in copies:
            for number, (raw, ecli) in enumerate(documents):
                archive.writestr(f"{copy}/{number}.xml", renamed(raw, ecli, copy))
            for record in records:
                key = "ecli" if "ecli" in record else "id"
                print(json.dumps(record | {key: f"{record[key]}.{copy}"}), file=texts)
    return [folder / "documents.zip", folder / "texts.jsonl"]


def report(step, measured):
    said = measured.output.strip().partition("\n")[0][:110]
    gigabytes = (settings.home() / "lexflow.db").stat().st_size / 1e9
    print(f"| {step} | {measured.cells()} | {gigabytes:.1f} | {said} |", flush=True)


def import_copies(folder, copies, program, step):
    files = write_copies(folder, copies)
    report(step, measure(program, "import", "nl", *files))
    for file in files:
        file.unlink()


def release(options):
    if options.released:
        import_copies(options.folder, range(RELEASED_COPIES), options.released, "release: import")
        report("release: enrich", measure(options.released, "enrich", "--jobs", "1"))


def upgrade(options):
    """Killed once on the way. Every text must then read as the release exported it."""
    if not options.released:
        return
    before = texts_hash(options.released, options.folder)
    with subprocess.Popen([LEXFLOW, "status"]) as first:
        time.sleep(KILLED_AFTER_SECONDS)
        assert first.poll() is None, "The upgrade ended before it could be killed."
        first.kill()
    report(f"upgrade, after a kill at {KILLED_AFTER_SECONDS} s", lexflow("status"))
    assert texts_hash(LEXFLOW, options.folder) == before


def texts_hash(program, folder):
    path = folder / "texts.jsonl"
    measure(program, "export", "nl", path, "--columns", "id,date,text,laws,sections")
    digest = hashlib.sha256()
    with path.open("rb") as lines:
        for record in map(msgspec.json.decode, lines):
            digest.update(msgspec.json.encode(record, order="sorted"))
    for file in folder.glob("texts.jsonl*"):
        file.unlink()
    return digest.hexdigest()


def importing(options):
    copies = range(RELEASED_COPIES if options.released else 0, options.copies)
    import_copies(options.folder, copies, LEXFLOW, "import")


def train(options):
    for model in options.models:
        report(f"train {model}", lexflow("train", model))


def enrich(options):
    report("enrich", lexflow("enrich", "--all"))


def daily(options):
    with RechtspraakStandIn() as service:
        os.environ["LEXFLOW_RECHTSPRAAK_URL"] = service.url
        documents = islice(real_data.raw_documents("xml-2020.zip"), DAILY)
        for number, raw in enumerate(documents):
            ecli = service.publish(renamed(raw, parse_document(raw).id, "NEW"), ago(seconds=number))
        report("daily harvest", lexflow("harvest", "nl"))
        report("daily enrich", lexflow("enrich"))
        report("withdraw one", lexflow("withdraw", ecli))
        report("status", lexflow("status"))


def export(options):
    for suffix in options.formats:
        report(f"export {suffix}", lexflow("export", "nl", options.folder / f"out.{suffix}"))
        for file in options.folder.glob("out.*"):
            file.unlink()


# Training comes last, since a champion would leave the daily run with stale annotations.
STEPS = {
    "release": release,
    "upgrade": upgrade,
    "import": importing,
    "enrich": enrich,
    "daily": daily,
    "export": export,
    "train": train,
}


def main():
    dutch = [model for model in catalog.MODELS if catalog.corpus_of(model) == "nl"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=lambda name: Path(name).absolute())
    parser.add_argument("steps", nargs="*", help=", ".join(STEPS))
    parser.add_argument("--copies", type=int, default=28)
    parser.add_argument("--released", type=Path)
    parser.add_argument("--models", nargs="+", default=dutch)
    parser.add_argument("--formats", nargs="+", default=["jsonl", "parquet", "csv"])
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    use_home(options.folder / "home")
    print("| Step | Wall, s | CPU, s | Peak MB | Store, GB | Result |\n|---|---|---|---|---|---|")
    for step in options.steps or STEPS:
        STEPS[step](options)


if __name__ == "__main__":
    main()
