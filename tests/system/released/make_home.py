"""Run under the released code: fills a home, and notes what that code reads back from it.

`python make_home.py FOLDER POSTGRESQL_URL`. The imports are those of the release. The home's own
store is large enough to train on. Enriching takes longer, so that is done on two small stores.
"""

import json
import os
import sys
from datetime import UTC, datetime
from pathlib import Path

import mlflow

import lexflow
from lexflow import catalog, settings
from lexflow.cli.main import lexflow as commands
from lexflow.demo import run as demo

FOLDER = Path(sys.argv[1])
FEW = 40


def run(*arguments):
    try:
        commands([*map(str, arguments)], standalone_mode=False)
    except SystemExit as end:
        assert not end.code, arguments


def export(corpus, path, *filters):
    run("export", corpus, path, *filters)
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def harvest():
    with demo._stand_ins(datetime.now(UTC)):
        for corpus in catalog.CORPORA:
            run("harvest", corpus)


def train(folder):
    folder.mkdir()
    harvest()
    run("train", *catalog.MODELS)
    run("promote", "nl-costs", 1)
    export("nl", folder / "nl.jsonl")


def fill(folder):
    folder.mkdir()
    harvest()
    own = folder / "own.csv"
    own.write_text("id,date,text\nzaak-1,2020-03-01,Het beroep is gegrond.\nzaak-2,2021,Afgewezen.")
    run("import", "own", own, "--language", "nl")
    scraped = folder / "scraped.csv"
    scraped.write_text("id,text\nNL:RBLIM:2020:1,Over een bakfiets.\nECLI_NL_RBLIM_2020_2,Geheim.")
    run("import", "scraped", scraped, "--language", "nl")
    run("withdraw", "ECLI_NL_RBLIM_2020_2")
    export("scraped", folder / "scraped.jsonl")
    gone = export("nl", folder / "before.jsonl")[0]
    run("withdraw", gone["id"])
    (folder / "withdrawn.jsonl").write_text(json.dumps(gone))
    run("enrich", "--jobs", 1)
    for corpus in (*catalog.CORPORA, "own"):
        export(corpus, folder / f"{corpus}.jsonl")
    export("nl", folder / "found.jsonl", "--search", "fiets", "--law", "Sr 310")


def answers(model):
    corpus = catalog.corpus_of(model)
    stored = (FOLDER / "sqlite" / f"{corpus}.jsonl").read_bytes().splitlines()[:4]
    texts = [catalog.definition_of(model).input_example, *(json.loads(r)["text"] for r in stored)]
    mlflow.set_tracking_uri(settings.tracking_uri())
    return {
        "texts": texts,
        "answers": mlflow.pyfunc.load_model(f"models:/{model}/1").predict(texts),
    }


assert Path(lexflow.__file__).is_relative_to(FOLDER), "this must run under the released code"
train(FOLDER / "trained")
demo.DUTCH_JUDGMENTS = demo.ECHR_JUDGMENTS = demo.DANISH_CASES = FEW
for name, url in {"sqlite": f"sqlite:///{FOLDER}/small.db", "postgresql": sys.argv[2]}.items():
    os.environ["LEXFLOW_DATABASE_URL"] = url
    fill(FOLDER / name)
(FOLDER / "answers.json").write_text(json.dumps({m: answers(m) for m in catalog.MODELS}))
