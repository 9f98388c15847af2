"""A whole training run of nl-statutes beside Kreutz's method unpruned, and one prediction.

python -m benchmarks.recipes.statutes.speed
python -m benchmarks.recipes.statutes.speed --tenfold    (memory of a fit on ten copies of the data)

The unpruned method is too slow to finish, so it is stopped at five times our whole run.
"""

import os
import signal
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.ensemble import AdaBoostClassifier
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.models.ngrams import in_own_process, peak_gigabytes
from benchmarks.real_data import folder, split_examples, text_judgments
from benchmarks.recipes.training import train_in
from lexflow import settings
from lexflow.recipes.statutes.definition import DEFINITION
from lexflow.recipes.statutes.labels import frequent_labels, label_matrix
from lexflow.registry.client import open_registry
from lexflow.registry.loading import load_version
from lexflow.training.dataset import MAX_STRATIFIED
from lexflow.training.evaluation import fitted
from lexflow.training.sampling import StratifiedSample
from lexflow_models.statutes.masking import mask

TIMES_AS_FAST = 5


def latency():
    _, holdout = split_examples(DEFINITION, text_judgments())
    with open_registry() as registry:
        ask = load_version(DEFINITION.name, registry.champion(DEFINITION.name).version).predict
    ask([DEFINITION.input_example])
    times = []
    for example in holdout:
        started = time.process_time()
        ask([example.text])
        times.append(1000 * (time.process_time() - started))
    median, high, longest = np.percentile(times, [50, 99, 100])
    return (
        f"One judgment through the registered model: median {median:.1f} ms, "
        f"99th percentile {high:.1f} ms, longest {longest:.0f} ms"
    )


def out_of_time(*_):
    raise TimeoutError


def unpruned(budget):
    train, _ = split_examples(DEFINITION, text_judgments())
    truth = label_matrix((example.label for example in train), frequent_labels(train))
    stacking = DEFINITION.methods["kreutz"].settings
    needed = truth.shape[1] * (1 + stacking["rounds"] * (1 + stacking["folds"]))
    started, done = time.process_time(), 0
    texts = (" ".join(mask(example.text).spellings) for example in train)
    counts = CountVectorizer(ngram_range=(1, 3), dtype=np.float32).fit_transform(texts).tocsc()
    counting = time.process_time() - started
    # One classifier takes minutes, so a timer of CPU time interrupts it.
    signal.signal(signal.SIGPROF, out_of_time)
    signal.setitimer(signal.ITIMER_PROF, max(budget - counting, 1))
    with suppress(TimeoutError):
        for has_label in truth.T:
            AdaBoostClassifier(random_state=1).fit(counts, has_label)
            done += 1
    return (
        f"Unpruned, stopped after {time.process_time() - started:.0f} s of CPU and "
        f"{peak_gigabytes():.1f} GB: {counts.shape[1]:,} terms counted in {counting:.0f} s, and "
        f"{done} of {needed} classifiers fitted"
    )


def tenfold():
    sides = split_examples(DEFINITION, text_judgments())
    # The added space makes each copy a string of its own.
    train, holdout = (
        [
            replace(one, text=one.text + " ", group=f"{one.group} {copy}")
            for copy in range(10)
            for one in side
        ]
        for side in sides
    )
    del sides
    before, started = peak_gigabytes(), time.process_time()
    sample = StratifiedSample(MAX_STRATIFIED, DEFINITION.strata)
    for at in np.random.default_rng(0).permutation(len(train)):
        sample.add(replace(train[at], id=str(at)))
    with fitted(DEFINITION.methods["fields"], sample.weighted()):
        print(
            f"{len(train):,} training and {len(holdout):,} holdout judgments take {before:.1f} GB; "
            f"fitting peaks at {peak_gigabytes():.1f} GB in {time.process_time() - started:.0f} s"
        )


def main():
    with tempfile.TemporaryDirectory(prefix="lexflow-") as home:
        trained = train_in(Path(home), DEFINITION, sorted((folder() / "nl").glob("text-*")))
        print(f"lexflow train: {trained.cpu:.0f} s of CPU, {trained.megabytes:,.0f} MB", flush=True)
        os.environ |= settings.mlflow_defaults()
        print(in_own_process(latency), flush=True)
    print(in_own_process(unpruned, TIMES_AS_FAST * trained.cpu))


if __name__ == "__main__":
    tenfold() if "--tenfold" in sys.argv else main()
