"""What every run records in MLflow, under names that stay the same from run to run."""

import hashlib
import math
import re
import time
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import mlflow
from mlflow.entities import Dataset as LoggedDataset
from mlflow.entities import DatasetInput, InputTag, Metric, Run
from mlflow.entities.model_registry import ModelVersion

from lexflow.code_version import files_under, hash_of, model_files
from lexflow.training.definition import Model
from lexflow.training.evaluation import NewestYears
from lexflow.training.gate import Verdict
from lexflow.training.intervals import Estimate
from lexflow.training.registry import IDS_ARTIFACT, Registry
from lexflow.training.tags import REASON_TAG


def code_hash(definition: Model) -> str:
    """Of what the model ships, and of all the code that fits models."""
    return hash_of([*model_files(definition.packages), *files_under(Path(__file__).parent)])


def log_inputs(
    registry: Registry,
    run: Run,
    definition: Model,
    method: str,
    settings: Mapping[str, Any],
    digest: str,
    ids: Mapping[str, Sequence[str]],
) -> None:
    """`ids` are by their use; those that trained are under `train`."""
    mlflow.log_params(
        {
            "method": method,
            "gate_metric": definition.gate_metric,
            "dataset_digest": digest,
            "train_size": len(ids["train"]),
            "code_version": f"{version('lexflow')}+{code_hash(definition)}",
            **{f"settings.{name}": value for name, value in settings.items()},
        }
    )
    mlflow.log_dict(dict(ids), IDS_ARTIFACT)
    logged = LoggedDataset(
        definition.name, digest, "code", f'{{"tags": {{"ids": "{IDS_ARTIFACT}"}}}}'
    )
    context = InputTag("mlflow.data.context", "training")
    registry.client.log_inputs(run.info.run_id, [DatasetInput(logged, [context])])


def log_scores(
    registry: Registry,
    run: Run,
    metrics: Mapping[str, Estimate],
    baseline: Mapping[str, Estimate],
    newest: NewestYears | None,
    per_label: Mapping[str, Mapping[str, float]],
    model_uri: str | None = None,
) -> None:
    values = with_intervals("holdout", metrics) | with_intervals("baseline", baseline)
    # Logged even where there is none, so that every run has the same names.
    unknown = dict.fromkeys(metrics, Estimate(math.nan, math.nan, math.nan))
    values |= with_intervals("newest_years", newest.metrics if newest else unknown)
    mlflow.log_param("newest_years_from", newest.first_year if newest else "not scored")
    log_metrics(registry, run, values, model_uri)
    _log_per_label(registry, run, per_label)


def log_verdict(
    registry: Registry, run: Run, verdict: Verdict, champion: ModelVersion | None
) -> None:
    gain = verdict.gain or Estimate(math.nan, math.nan, math.nan)
    values = {
        "gate/candidate": verdict.candidate,
        "gate/champion": math.nan if verdict.champion is None else verdict.champion,
        "gate/promoted": float(verdict.promote),
    }
    log_metrics(registry, run, values | with_intervals("gate", {"gain": gain}))
    against = champion.version if champion else "none"
    mlflow.set_tags({REASON_TAG: verdict.reason, "lexflow.gate_champion": against})


def with_intervals(prefix: str, estimates: Mapping[str, Estimate]) -> dict[str, float]:
    return {
        f"{prefix}/{name}{suffix}": value
        for name, found in estimates.items()
        for suffix, value in (("", found.value), ("_low", found.low), ("_high", found.high))
    }


def log_metrics(
    registry: Registry, run: Run, metrics: Mapping[str, float], model_uri: str | None = None
) -> None:
    model_id = model_uri and model_uri.removeprefix("models:/")
    now = int(time.time() * 1000)
    batch = [Metric(name, value, now, 0, model_id=model_id) for name, value in metrics.items()]
    registry.client.log_batch(run.info.run_id, metrics=batch)


def _log_per_label(
    registry: Registry, run: Run, results: Mapping[str, Mapping[str, float]]
) -> None:
    columns = dict.fromkeys(name for result in results.values() for name in result)
    table = {name: [result.get(name) for result in results.values()] for name in columns}
    mlflow.log_table({"label": list(results), **table}, "per_label.json")
    scores = {f"label_f1/{metric_name(label)}": result["f1"] for label, result in results.items()}
    log_metrics(registry, run, scores)


def metric_name(label: str) -> str:
    """MLflow allows few characters. Where one is lost, a hash keeps two labels apart."""
    safe = re.sub(r"[^A-Za-z0-9 -]", "_", label)[:80]
    return label if safe == label else f"{safe}_{hashlib.sha256(label.encode()).hexdigest()[:8]}"
