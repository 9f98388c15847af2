"""The `export` command."""

from pathlib import Path

import click

from lexflow.cli.options import name


@click.command()
@click.argument("corpus", type=name)
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def export(corpus: str, file: Path) -> None:
    """Write a corpus as JSON Lines, plain or as .gz, .bz2 or .xz."""
    from lexflow.store import export as exporting
    from lexflow.store.database import Store
    from lexflow.store.status import corpus_status

    with Store() as store:
        written = exporting.export(store, corpus, file)
        status = corpus_status(store, corpus)
    if waiting := status["judgments"] - status["enriched"]:
        click.echo(f"{waiting:,} judgments are not enriched yet: run `lexflow enrich`.", err=True)
    click.echo(f"{written:,} judgments written to {file}")
