"""Every method of a model on one split, as sibling MLflow runs and a table."""

import logging
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import mlflow

from lexflow.store.database import Store
from lexflow.store.leases import lease
from lexflow.training import evaluation, gate, run_log
from lexflow.training.dataset import build_dataset, shortfall
from lexflow.training.definition import ModelDefinition
from lexflow.training.intervals import estimate, estimate_gain
from lexflow.training.registry import PURPOSE_TAG, open_registry
from lexflow.training.versions import LEASE_SECONDS

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Comparison:
    report: str
    run_url: str | None = None


def compare(store: Store, definition: ModelDefinition) -> Comparison:
    """Registers nothing."""
    dataset = build_dataset(store, definition)
    fair = gate.without_relatives(store, definition.corpus, dataset, set())
    if needed := shortfall(definition, fair):
        return Comparison(f"{definition.name}: skipped: {needed}.")
    metric, default = definition.gate_metric, next(iter(definition.methods))
    baseline = estimate(evaluation.score_baseline(definition, fair), fair.holdout)
    lines = [f"| Method | {metric} | Against {default} | Seconds | Note |", "|---|---|---|---|---|"]
    scores = {}
    with open_registry() as registry, lease(store, f"compare {definition.name}", LEASE_SECONDS):
        registry.close_open_runs(definition.name, "compare")
        experiment = registry.experiment_id(definition.name)
        start_run = partial(
            mlflow.start_run, experiment_id=experiment, tags={PURPOSE_TAG: "compare"}
        )
        with start_run(run_name="compare") as parent:
            for name, method in definition.methods.items():
                log.info("Fitting %s with %s", definition.name, name)
                with start_run(run_name=name, nested=True) as run:
                    started = time.monotonic()
                    scores[name] = evaluation.fit_and_score(definition, method, fair)
                    seconds = time.monotonic() - started
                    metrics = estimate(scores[name], fair.holdout)
                    run_log.log_inputs(registry, run, definition, name, dataset, fair)
                    run_log.log_scores(
                        registry, run, metrics, baseline, None, scores[name].per_label()
                    )
                gain = estimate_gain(scores[name], scores[default], metric, fair.holdout)
                cells = (name, metrics[metric], "" if name == default else gain, f"{seconds:.0f}")
                lines.append(f"| {' | '.join(map(str, cells))} | {method.comparison_only or ''} |")
            table = "\n".join([*lines, f"| trivial baseline | {baseline[metric]} | | | |"])
            mlflow.log_text(table, "comparison.md")
            mlflow.set_tag("mlflow.note.content", table)
            with tempfile.TemporaryDirectory(prefix="lexflow-") as folder:
                definition.study(fair.train, fair.holdout, Path(folder))
                mlflow.log_artifacts(folder, "study")
        return Comparison(table, registry.run_url(parent.info.run_id))
