"""The `label` command."""

import getpass
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lexflow.cli.labels import summarise
from lexflow.cli.options import name

if TYPE_CHECKING:
    from lexflow.coding.comparison import Plan

_KINDS = {"yes-no": "yes_no", "one": "one", "several": "several"}


@click.command()
@click.argument("corpus", type=name)
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--by", help="Who coded the rows that name no `coder`. Default: your user name.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and store nothing.")
@click.option(
    "--column",
    "renames",
    multiple=True,
    metavar="NAME=HEADER",
    help="Read a column as the id, a field or a label of another name. May be repeated.",
)
@click.option(
    "--type",
    "kinds",
    multiple=True,
    metavar="LABEL=TYPE",
    help="yes-no, one or several, where the cells do not show it. May be repeated.",
)
@click.option("--chosen", is_flag=True, help="The rows are no random sample of the corpus.")
@click.option("--day-first/--month-first", default=None, help="How to read 01-02-2020.")
@click.option("--confirm", is_flag=True, help="Repeated values also hold for a text that changed.")
@click.option("--force", is_flag=True, help="Also store values that have been replaced since.")
def label(
    corpus: str,
    file: Path,
    by: str | None,
    dry_run: bool,
    renames: tuple[str, ...],
    kinds: tuple[str, ...],
    chosen: bool,
    day_first: bool | None,
    confirm: bool,
    force: bool,
) -> None:
    """Store corrections and your own labels from a CSV, Excel, Parquet or JSON Lines file.

    It needs a column `id`. A column that names a field corrects it, and any other is a label.
    """
    from lexflow.coding import saving
    from lexflow.coding.comparison import Options
    from lexflow.coding.plan import plan_for
    from lexflow.formats.terminal_table import one_line
    from lexflow.store.database import Store

    named = one_line(by or "")
    drawn: Any = "chosen" if chosen else "given"
    options = Options(
        named or _user(), bool(named), drawn, renames, _kinds(kinds), day_first, confirm, force
    )
    with Store() as store:
        plan = plan_for(store, corpus, file, options)
        for line in (*plan.notes, *plan.problems):
            click.echo(one_line(line), err=True)
        given = [step.given for step in plan.steps]
        change = 0 if dry_run else saving.save(store, given, plan.source, plan.labels.values())
        _report(corpus, plan, dry_run)
        if not dry_run:
            summarise(store, corpus, list(plan.labels))
            if models := " ".join(each.model for each in plan.labels.values()):
                click.echo(
                    f"From 20 labels on, `lexflow train {models}` and `enrich` guess the rest."
                )
    if change:
        click.echo(f"To take this back: lexflow labels undo {corpus} --change {change}")
    sys.exit(bool(plan.problems))


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return "unknown"


def _kinds(given: tuple[str, ...]) -> dict[str, Any]:
    from lexflow.annotations.own_labels import label_name

    pairs = [choice.lower().partition("=")[::2] for choice in given]
    if any(kind not in _KINDS for _, kind in pairs):
        raise click.UsageError("--type takes LABEL=yes-no, LABEL=one or LABEL=several.")
    return {label_name(label): _KINDS[kind] for label, kind in pairs}


def _report(corpus: str, plan: "Plan", dry_run: bool) -> None:
    from lexflow.coding.cells import as_text
    from lexflow.formats.terminal_table import one_line
    from lexflow.store.own_labels import KINDS

    if dry_run:
        for place, id, before, given in plan.steps:
            old = "not coded" if given.is_own and before is None else as_text(before)
            click.echo(one_line(f"{place}: {id}: {given.field}: {old} -> {as_text(given.value)}"))
        for each in plan.labels.values():
            click.echo(f"{each.name} would be {KINDS[each.kind]}")
    corrected = Counter(step.given.field for step in plan.steps if not step.given.is_own)
    by_field = ", ".join(f"{field} {count:,}" for field, count in corrected.items())
    click.echo(
        f"{corpus}: {plan.rows:,} rows read: {corrected.total():,} corrections"
        f"{by_field and f' ({by_field})'} and {len(plan.steps) - corrected.total():,} labels "
        f"{'would be ' * dry_run}stored, {plan.unchanged:,} unchanged, "
        f"{len(plan.problems):,} refused"
    )
