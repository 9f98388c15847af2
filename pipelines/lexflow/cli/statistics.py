"""The `stats` command."""

import json
import re
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lexflow.cli.options import FilteredCommand, name
from lexflow.errors import LexflowError

if TYPE_CHECKING:
    from lexflow.reports.statistics.outcomes import Outcomes
    from lexflow.reports.statistics.tables import Statistics
    from lexflow.search.filters import Filters
    from lexflow.store.database import Store

# With the months, these make a date of a value, though not one that can be read.
_WORDS_FOR_A_TIME = (
    "today yesterday tomorrow now present year month week end q vandaag gisteren morgen nu heden "
    "jaar maand eind einde dag idag går år måned uge"
)


@click.command(cls=FilteredCommand)
@click.argument("corpus", type=name)
@click.option(
    "--by",
    multiple=True,
    help="Group outcomes by year, court, court_today, kind, instance, area, procedure, result, "
    "lower_ruling, offence or charged. May be repeated.",
)
@click.option(
    "--measure",
    "measures",
    multiple=True,
    help="Only this table of outcomes: judgments, results, prison, service, fines, lower_rulings "
    "or changes. May be repeated.",
)
@click.option(
    "--charts",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder for charts and CSV tables. --to does the same where there is no other filter "
    "and its value does not look like a date.",
)
@click.option("--log", "to_mlflow", is_flag=True, help="Also log it as an MLflow run.")
@click.option("--json", "as_json", is_flag=True, help="For programs.")
def stats(
    corpus: str,
    by: tuple[str, ...],
    measures: tuple[str, ...],
    folder: Path | None,
    to_mlflow: bool,
    as_json: bool,
    **conditions: Any,
) -> None:
    """Describe the chosen judgments and what the courts decided in them.

    With --by or --measure, only the outcomes: shares and medians, with counts and intervals.
    """
    from lexflow.search.filters import Filters
    from lexflow.store.database import Store

    filters = Filters(corpus, **conditions | {"last": None})
    if last := conditions["last"]:
        if folder or filters.chosen().keys() - {"corpus"} or _looks_like_a_date(last):
            filters = filters.but(last=_day(last))
        else:
            folder = Path(last)
            click.echo(f"--to {last} is taken for a folder, and not for a date.", err=True)
    if to_mlflow and (by or measures or filters.chosen().keys() - {"corpus"}):
        raise click.UsageError("--log records the whole corpus, so it takes no filter or grouping.")
    with Store() as store:
        if by or measures:
            _outcomes(store, filters, by, measures, as_json, folder)
        else:
            _description(store, corpus, filters, as_json, folder, to_mlflow)


def _outcomes(
    store: "Store",
    filters: "Filters",
    by: tuple[str, ...],
    measures: tuple[str, ...],
    as_json: bool,
    folder: Path | None,
) -> None:
    """Apart, since it needs no pandas."""
    from lexflow.reports.statistics.outcome_report import as_text
    from lexflow.reports.statistics.outcomes import outcomes

    found = outcomes(store, filters, by, measures)
    click.echo(json.dumps(found.as_json(), indent=2) if as_json else as_text(found))
    if folder:
        _write(found, folder)


def _description(
    store: "Store",
    corpus: str,
    filters: "Filters",
    as_json: bool,
    folder: Path | None,
    to_mlflow: bool,
) -> None:
    from lexflow.reports.statistics.report import as_text
    from lexflow.reports.statistics.tables import statistics

    found = statistics(store, corpus, filters)
    click.echo(json.dumps(found.as_json(), indent=2) if as_json else as_text(found))
    if folder:
        _write(found, folder)
    if to_mlflow:
        from lexflow.reports.statistics.saving import log_statistics

        click.echo(f"Logged as {log_statistics(store, found)}", err=True)


def _write(found: "Statistics | Outcomes", folder: Path) -> None:
    from lexflow.reports.statistics.saving import write_folder

    write_folder(found, folder)
    click.echo(f"Wrote charts and tables to {folder}", err=True)


def _day(given: str) -> date:
    from lexflow.formats.dates import read_day

    try:
        return read_day(given, "12-31")
    except LexflowError as error:
        raise LexflowError(f"{error} For a folder, use --charts.") from None


def _looks_like_a_date(given: str) -> bool:
    if given.startswith(("/", ".", "~")):
        return False
    words = re.findall(r"[^\W\d_]+", given.lower())
    has_a_number_apart = re.search(r"^\W*\d|\s\W*\d", given)
    return bool(has_a_number_apart) or any(map(_names_a_time, words))


def _names_a_time(word: str) -> bool:
    with suppress(LexflowError):
        # Only a month completes this date.
        return bool(_day(f"13 {word} 2000"))
    return word in _WORDS_FOR_A_TIME.split()
