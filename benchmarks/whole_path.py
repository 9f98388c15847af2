"""The whole path on real judgments, through a real scheduler, with each step timed.

The stand-in service serves the 2020 XML documents, and the text files are imported.
"""

import json
import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from benchmarks import real_data
from lexflow import catalog
from lexflow.demo.hudoc import HudocStandIn
from lexflow.demo.rechtspraak import RechtspraakStandIn
from tests.support.judgments import ago
from tests.support.other_app import listed_requirements, predict_in_clean_environment
from tests.support.running import LEXFLOW, lexflow_up, wait_until

PATIENCE = 3600


@contextmanager
def timed(step):
    started = time.monotonic()
    yield
    print(f"| {step} | {time.monotonic() - started:.1f} |", flush=True)


def command(*arguments):
    return subprocess.run([LEXFLOW, *arguments], check=True, capture_output=True, text=True).stdout


def through_airflow(up, service):
    wait_until(lambda: len(up.runs()) > len(catalog.MODELS) + len(catalog.CORPORA))
    up.settle()
    for number, raw in enumerate(real_data.raw_documents("xml-2020.zip")):
        service.publish(raw, ago(seconds=number))
    service.requests.clear()
    with timed("`harvest_nl`, with no pauses"):
        up.trigger("harvest_nl", PATIENCE)
    with timed("`enrich` of the harvest, by rules"):
        up.settle(PATIENCE)
    stored = json.loads(command("status", "--json"))["corpora"]["nl"]["enriched"]
    requests = f"{len(service.requests):,} requests for {stored:,} judgments stored and enriched"

    with timed("`lexflow import` of the text files"):
        command("import", "nl", *sorted((real_data.folder() / "nl").glob("text-*")))
    with timed("`lexflow import` of the European Court's texts and metadata"):
        echr = real_data.folder() / "echr"
        command("import", "echr", echr / "docx", *sorted(echr.glob("*.xz")))
    for model in catalog.MODELS:
        with timed(f"`train_{model}`"):
            up.trigger(f"train_{model}", PATIENCE)
        with timed(f"`enrich` after the first {model} champion"):
            up.settle(PATIENCE)
    assert {run["state"] for run in up.runs()} == {"success"}
    return requests


def through_commands(folder):
    judgment = next(real_data.text_judgments("text-with-commas.jsonl.xz"))
    (folder / "one.txt").write_text(judgment.text, encoding="utf-8")
    steps = {
        "status": [],
        "show": [judgment.id],
        "predict": ["nl-statutes", folder / "one.txt"],
        "enrich": [],
        "train": [],
        "export": ["nl", folder / "nl.jsonl"],
    }
    for name, arguments in steps.items():
        with timed(
            f"`lexflow {name}`" + (", with nothing to do" if name in ("enrich", "train") else "")
        ):
            command(name, *arguments)
    return judgment.text


def main():
    with (
        tempfile.TemporaryDirectory() as scratch,
        RechtspraakStandIn() as service,
        HudocStandIn() as hudoc,
    ):
        for name in ("LEXFLOW_DATABASE_URL", "MLFLOW_TRACKING_URI"):
            os.environ.pop(name, None)
        os.environ.update(
            LEXFLOW_HOME=scratch,
            LEXFLOW_HUDOC_URL=hudoc.url,
            LEXFLOW_RECHTSPRAAK_URL=service.url,
            LEXFLOW_RECHTSPRAAK_RATE="10000",
        )
        print("| Step | Seconds |\n|---|---|")
        with lexflow_up() as up:
            requests = through_airflow(up, service)
            text = through_commands(Path(scratch))
            uris = [f"models:/{model}@champion" for model in catalog.MODELS]
            listed = {
                line
                for model in catalog.MODELS
                for line in listed_requirements(up.mlflow, model, 1)
            }
            texts = [text, catalog.definition_of("echr-outcomes").input_example]
            answers = predict_in_clean_environment(
                Path(scratch, "app"), up.mlflow, listed, uris, texts
            )
        assert all(
            ("error" in dutch) != ("error" in english) for dutch, english in answers.values()
        )
        print(f"\n{requests}\nAnother app loaded {', '.join(answers)}\n{command('status')}")


if __name__ == "__main__":
    main()
