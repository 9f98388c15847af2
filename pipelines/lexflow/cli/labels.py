"""The `labels` commands, which list, export and undo what people gave."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lexflow.cli.options import name
from lexflow.errors import LexflowError

if TYPE_CHECKING:
    from lexflow.store.codings import Coding
    from lexflow.store.database import Store

_field_option = click.option("--field", help="Only this corrected field or own label.")
_by_option = click.option("--by", help="Only what this person gave.")
_change_option = click.option(
    "--change", type=click.IntRange(1, 2**31 - 1), help="Only the change with this number."
)


def summarise(store: "Store", corpus: str, names: list[str] | None = None) -> None:
    from lexflow.coding.listing import summary
    from lexflow.store import own_labels

    with store.reading() as connection:
        for each in own_labels.of_corpus(connection, corpus):
            if names is None or each.name in names:
                for line in summary(each, own_labels.coded(connection, each)):
                    click.echo("".join(filter(str.isprintable, line)))


@click.group()
def labels() -> None:
    """List, export or undo people's corrections and own labels."""


@labels.command("list")
@click.argument("corpus", type=name)
@click.argument("ids", nargs=-1)
@_field_option
@_by_option
@_change_option
@click.option("--text-changed", is_flag=True, help="Only where the text has changed since.")
@click.option("--history", is_flag=True, help="Also what was replaced or undone.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each.")
def _list(corpus: str, text_changed: bool, history: bool, as_json: bool, **which: Any) -> None:
    """List what people have given, with each label's counts and the coders' agreement."""
    from lexflow.coding import listing
    from lexflow.formats.terminal_table import terminal_table
    from lexflow.store.database import Store

    with Store() as store:
        found = _chosen(store, corpus, "history" if history else "in force", **which)
        found = [one for one in found if one.text_changed or not text_changed]
        if as_json:
            for one in found:
                click.echo(json.dumps(listing.as_json(one), ensure_ascii=False))
            return
        click.echo(terminal_table([*map(listing.as_line, found)]) if found else "Nothing to list.")
        summarise(store, corpus, sorted({one.field for one in found if one.is_own}))


@labels.command("export")
@click.argument("corpus", type=name)
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_field_option
@_by_option
@click.option("--force", is_flag=True, help="Replace FILE even if it is no unchanged export.")
def _export(corpus: str, file: Path, force: bool, **which: Any) -> None:
    """Write them as a sheet that `lexflow label` reads back."""
    from lexflow.coding.listing import labels_table
    from lexflow.exports import files
    from lexflow.store.database import Store

    with Store() as store:
        table = labels_table(store, corpus, _chosen(store, corpus, "in force", **which))
        report = files.write(table, file, force)
    click.echo(f"{report.rows:,} rows written to {file}, with a manifest and a codebook.")


@labels.command("undo")
@click.argument("corpus", type=name)
@click.argument("ids", nargs=-1)
@_field_option
@_by_option
@_change_option
@click.option("--dry-run", is_flag=True, help="Show what would be undone.")
def _undo(corpus: str, dry_run: bool, **which: Any) -> None:
    """Take back what fits the ids and options, or without any, the last change."""
    from lexflow.coding import listing, saving
    from lexflow.formats.terminal_table import terminal_table
    from lexflow.store.database import Store

    with Store() as store:
        if not (found := _chosen(store, corpus, "standing", **which)):
            raise LexflowError("There is nothing to undo.")
        if not any(which.values()):
            found = [one for one in found if one.change == found[-1].change]
        if dry_run:
            click.echo(terminal_table([*map(listing.as_line, found)]))
        else:
            saving.undo(store, corpus, found)
    own = sum(one.is_own for one in found)
    done = "would be undone" if dry_run else "undone"
    click.echo(f"{corpus}: {len(found) - own:,} corrections and {own:,} labels {done}")


def _chosen(
    store: "Store",
    corpus: str,
    state: str,
    field: str | None,
    by: str | None,
    ids: tuple[str, ...] = (),
    change: int | None = None,
) -> list["Coding"]:
    from lexflow.annotations.own_labels import label_name
    from lexflow.coding.listing import in_force
    from lexflow.store import codings, corpora, reading

    if "" in (field, by):
        raise click.UsageError("An option has an empty value. Leave it out.")
    corpora.require(store, corpus)
    with store.reading() as connection:
        pks = {reading.locate(connection, id, corpus).pk for id in ids}
        found = (codings.history if state == "history" else codings.standing)(connection, corpus)
    return [
        one
        for one in (in_force(found) if state == "in force" else found)
        if (not pks or one.judgment in pks)
        and (field is None or one.field == label_name(field))
        and by in (None, one.coder)
        and change in (None, one.change)
    ]
