"""The `import` command."""

import sys
from pathlib import Path

import click

from lexflow.cli.options import name

column_option = click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="FIELD=NAME",
    help="A column or JSON key with an unusual name, such as text=Tekst. May be repeated.",
)


@click.command("import")
@click.argument("corpus", type=name)
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--language", type=name, help="Of a new corpus, such as nl.")
@click.option("--day-first/--month-first", default=None, help="How to read 01-02-2020.")
@column_option
@click.option("--ids-from-text", is_flag=True, help="For records with no id: make one of the text.")
@click.option(
    "--replace",
    is_flag=True,
    help="Also where an id is taken by another case. Empty cells then clear stored values.",
)
def import_files(
    corpus: str,
    paths: tuple[Path, ...],
    language: str | None,
    day_first: bool | None,
    columns: tuple[str, ...],
    ids_from_text: bool,
    replace: bool,
) -> None:
    """Import files, folders, zips and tars.

    PDF, DOCX, HTML, text, CSV, Excel, Parquet and JSON; except for echr, also Rechtspraak XML.
    """
    from lexflow.ingest.importing import import_paths
    from lexflow.store.database import Store

    skipped: list[str] = []
    with Store() as store:
        tally = import_paths(
            store,
            corpus,
            paths,
            language,
            day_first,
            columns,
            ids_from_text,
            replace,
            skipped.append,
        )
    passed_over = f", {len(skipped):,} skipped" if skipped else ""
    click.echo(f"{corpus}: {tally.listed + len(skipped):,} read: {tally.outcomes()}{passed_over}")
    sys.exit(not tally.is_clean)
