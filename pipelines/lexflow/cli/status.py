"""The `status` command."""

import json
import sys
from datetime import datetime
from typing import Any

import click

from lexflow import catalog, settings
from lexflow.errors import LexflowError


@click.command()
@click.option("--json", "as_json", is_flag=True, help="For programs.")
def status(as_json: bool) -> None:
    """Counts, freshness, failures and champions."""
    from lexflow.store import corpora
    from lexflow.store.database import Store
    from lexflow.store.status import corpus_status

    with Store() as store:
        found = {name: corpus_status(store, name) for name in corpora.languages(store)}
    try:
        models, problem = _models(), None
    except LexflowError as error:
        models, problem = {}, f"Error: {error}"
    if as_json:
        click.echo(
            json.dumps({"corpora": found, "models": models}, indent=2, default=datetime.isoformat)
        )
    else:
        for name, corpus in found.items():
            click.echo("\n  ".join(_corpus_lines(name, corpus)))
        for name, model in models.items():
            pin = ", pinned" if model["pinned"] else ""
            champion = f"version {model['champion']}{pin}: {model['reason']}"
            click.echo(
                f"{name}: " + (f"champion is {champion}" if model["champion"] else "no champion")
            )
    sys.exit(problem)


def _models() -> dict[str, dict[str, Any]]:
    models: dict[str, dict[str, Any]] = {
        name: {"champion": None, "pinned": False, "reason": None} for name in catalog.MODELS
    }
    if settings.tracking_is_unused():
        return models
    from lexflow.training.registry import REASON_TAG, open_registry

    with open_registry() as registry:
        for name, model in models.items():
            if champion := registry.champion(name):
                model["champion"] = str(champion.version)
                model["pinned"] = registry.is_pinned(name)
                model["reason"] = champion.tags.get(REASON_TAG)
    return models


def _corpus_lines(name: str, corpus: dict[str, Any]) -> list[str]:
    from lexflow.harvest.tally import Tally
    from lexflow.store.status import quiet_message

    lines = [
        f"{name}: {corpus['judgments']:,} judgments, {corpus['enriched']:,} enriched, "
        f"{corpus['withdrawn']:,} withdrawn, {corpus['set_aside']:,} set aside"
    ]
    if last := corpus["last_harvest"]:
        tally = Tally(**{count: last[count] for count in vars(Tally())})
        lines.append(f"Last harvest, {last['finished_at']:%Y-%m-%d %H:%M} UTC: {tally}")
    elif name in catalog.CORPORA:
        lines.append("No daily harvest has finished yet.")
    if quiet := quiet_message(name, corpus):
        lines.append(quiet)
    for failure in corpus["failures"]:
        lines.append(f"{failure['key']}: {failure['reason']} (attempt {failure['attempts']})")
    return lines
