"""The `search` and `similar` commands."""

import os
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lexflow.cli.importing import column_option
from lexflow.cli.options import FilteredCommand, name
from lexflow.errors import BadDocument

if TYPE_CHECKING:
    from lexflow.views.hits import Excerpt, Hit, Results

_top = click.option("--top", type=int, default=10, show_default=True, help="How many to list.")
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, one line an input.")
_LABELS_SHOWN = 5


@click.command(cls=FilteredCommand)
@click.argument("corpus", type=name)
@click.argument("query", nargs=-1)
@_top
@click.option("--order", type=click.Choice(["relevance", "date"]), default="relevance")
@click.option("--related", is_flag=True, help="Add related words, which takes seconds longer.")
@_json
def search(
    query: tuple[str, ...], top: int, order: str, related: bool, as_json: bool, **conditions: Any
) -> None:
    """List the judgments that best match some words, or a description of a case."""
    from lexflow.search.filters import Filters
    from lexflow.store.database import Store
    from lexflow.views import hits
    from lexflow.views.related_words import related_words

    typed = " ".join([*query, conditions.pop("search") or ""])
    if query and not typed.strip():
        raise click.UsageError("QUERY is empty. Leave it out to list the newest judgments.")
    filters = Filters(search=typed, **conditions)
    with Store() as store:
        results = hits.search(store, filters, top, order)
    if not as_json:
        causes = (cause.words for cause in results.causes)
        click.echo("\n".join([_summary(results), *causes, *results.notes]))
        _print_hits(results.hits)
    words = (
        related_words(conditions["corpus"], filters.search) if related and filters.search else {}
    )
    if as_json:
        _print_json(asdict(results) | ({"related": words} if related else {}))
    elif words:
        click.echo("".join(f"\nRelated to {w}: {', '.join(near)}" for w, near in words.items()))


@click.command(cls=FilteredCommand)
@click.argument("corpus", type=name)
@click.argument("id_or_file")
@_top
@column_option
@_json
def similar(
    id_or_file: str, top: int, columns: tuple[str, ...], as_json: bool, **conditions: Any
) -> None:
    """List the cases most like a stored judgment, or like each text in a file.

    Give - to read one text from standard input.
    """
    from lexflow.search.filters import Filters
    from lexflow.store.database import Store
    from lexflow.views import hits

    filters, failed = Filters(**conditions), False
    with Store() as store:
        for asked in _asked(conditions["corpus"], id_or_file, columns):
            try:
                if isinstance(asked, BadDocument):
                    raise asked
                found = hits.similar_to(store, filters, top, **asked)
            except BadDocument as error:
                failed = True
                if as_json:
                    _print_json({"error": str(error)})
                else:
                    click.echo(f"Error: {error}", err=True)
                continue
            if as_json:
                _print_json({"similar": [*map(asdict, found)]})
            else:
                click.echo(f"Similar cases: {len(found) or 'none'}.")
                _print_hits(found)
    sys.exit(failed)


def _asked(
    corpus: str, given: str, columns: tuple[str, ...]
) -> Iterator[dict[str, Any] | BadDocument]:
    if given == "-":
        from lexflow.formats.plain_files import decoded

        yield {"text": decoded(sys.stdin.buffer.read())}
    elif os.path.exists(given):  # noqa: PTH110, since `Path` raises for a very long name.
        from lexflow.enrichment.prediction import read_texts
        from lexflow.formats.column_names import Columns, named_columns

        texts = read_texts(corpus, [Path(given)], Columns(named_columns(columns), needs_id=False))
        yield from ({"text": text} if isinstance(text, str) else text for text in texts)
    else:
        if re.search(r"\.[a-z]{2,7}$", given):
            click.echo(f"There is no file {given!r}, so it is taken for an id.", err=True)
        yield {"id": given}


def _summary(results: "Results") -> str:
    if not results.total:
        return "No judgment matches." + " The nearest ones follow." * results.is_nearest
    verb = "Judgments with some of these words" if results.is_description else "Matching judgments"
    first = "best" if results.order == "relevance" else "newest"
    return f"{verb}: {results.total:,}, the {first} first."


def _print_hits(hits: "list[Hit]") -> None:
    from lexflow.formats.terminal_table import one_line

    for rank, hit in enumerate(hits, 1):
        facts = dict.fromkeys(filter(None, (hit.id, hit.title, hit.court, hit.date)))
        said = [*hit.said[:_LABELS_SHOWN], *(f"guess: {each}" for each in hit.guessed[:2])]
        lines = [
            _line(hit.passage),
            "; ".join(said),
            hit.missing and f"Without: {', '.join(hit.missing)}",
            hit.copies and f"Nearly the same: {', '.join(hit.copies)}",
        ]
        click.echo(f"\n{rank}. {one_line(', '.join(facts))}")
        click.echo("\n".join(f"   {one_line(str(line))}" for line in lines if line))


def _line(excerpt: "Excerpt") -> str:
    return "… " * (excerpt.start > 0) + excerpt.text + " …" * (not excerpt.is_last)


def _print_json(value: dict[str, Any]) -> None:
    from lexflow.formats.json_text import json_line

    click.echo(json_line(value).encode())
