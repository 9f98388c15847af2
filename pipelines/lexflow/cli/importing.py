"""The `import` command."""

import sys
from pathlib import Path

import click

from lexflow.cli.options import name


@click.command("import")
@click.argument("corpus", type=name)
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--language", type=name, help="Of a new corpus, such as nl.")
@click.option("--day-first/--month-first", default=None, help="How to read 01-02-2020.")
def import_files(
    corpus: str, paths: tuple[Path, ...], language: str | None, day_first: bool | None
) -> None:
    """Import files, folders and zips.

    JSON Lines and Rechtspraak XML; for echr, JSON Lines, CSV, DOCX and HTML.
    """
    from lexflow.sources.importing import import_paths
    from lexflow.store.database import Store

    with Store() as store:
        tally = import_paths(store, corpus, paths, language, day_first)
    click.echo(f"{corpus}: {tally.listed:,} read: {tally.outcomes()}")
    sys.exit(not tally.is_clean)
