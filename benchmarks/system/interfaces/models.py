"""Each champion as bare code, as a loaded model, over HTTP and through `lexflow predict`."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import requests

from benchmarks.measuring import lexflow
from benchmarks.system.interfaces.inputs import held_out_texts
from benchmarks.system.interfaces.rounds import milliseconds, print_heading, print_row
from lexflow import catalog, settings
from lexflow.registry.client import open_registry
from lexflow.registry.loading import Loaded
from lexflow.store.database import Store
from lexflow.store.models import model_names
from lexflow_models.answers import answer
from tests.support.other_app import serving
from tests.support.postgres import free_port


@contextmanager
def served(uri, folder):
    port = str(free_port())
    os.environ["MLFLOW_TRACKING_URI"] = settings.tracking_uri()
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = ["mlflow", "models", "serve", "-m", uri, "-p", port, "--env-manager", "local"]
    with serving(command, port, folder, subprocess.DEVNULL), requests.Session() as session:
        url = f"http://127.0.0.1:{port}/invocations"
        yield lambda texts: session.post(url, json={"inputs": texts}).json()["predictions"]


def inputs_of(model, predictor, seed):
    if catalog.model_of(model) is catalog.EMBEDDINGS:
        words = random.Random(seed).choices(predictor.words, k=200)
        return {"one word": [words[1]], f"{len(words)} words": words}
    definition = catalog.definition_of(model)
    texts = held_out_texts(seed, definition.corpus, definition.trains_on)
    middle = texts[len(texts) // 2]
    return {
        f"median, {len(middle):,} characters": [middle],
        f"longest, {len(texts[-1]):,}": [texts[-1]],
        f"{len(texts)} texts": texts,
    }


def bare(predictor, texts):
    return [answer(predictor, text) for text in texts]


def median(this, call, texts):
    return statistics.median(wall for wall, _ in this.repeated(partial(milliseconds, call, texts)))


def time_model(this, model, folder):
    uri, file = f"models:/{model}@champion", folder / "texts.jsonl"
    champion = Loaded(uri)
    predictor, loaded = champion.predictor(), champion.predict
    with served(uri, folder) as over_http:
        for size, texts in inputs_of(model, predictor, this.seed).items():
            answers = loaded(texts)
            assert over_http(texts) == answers
            # Those that the model refuses raise the exception of its own copy of the code.
            judged = [t for t, found in zip(texts, answers, strict=True) if "error" not in found]
            if not judged:
                continue
            calls = (partial(bare, predictor), loaded, over_http)
            cells = [f"{median(this, call, judged):.1f}" for call in calls]
            file.write_text("".join(json.dumps({"text": text}) + "\n" for text in judged))
            command = 1000 * lexflow("predict", model, file).wall
            print_row(model, size, *cells, f"{command:.0f}")


def time_champions(this, names):
    print_heading("Model", "Input", "Bare code, ms", "Loaded", "HTTP", "Command")
    with open_registry() as registry, tempfile.TemporaryDirectory() as folder:
        for model in filter(registry.champion, names):
            time_model(this, model, Path(folder))


def main(this):
    if settings.tracking_is_unused():
        print("Nothing is trained in this home.")
        return
    with Store() as store:
        names = model_names(store)
    time_champions(this, filter(this.wants, names))
