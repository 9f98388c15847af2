"""Arguments that several commands share."""

from datetime import date
from functools import cached_property
from typing import Any

import click

from lexflow.errors import LexflowError


def name(given: str) -> str:
    return given.strip().lower()


class Day(click.ParamType[date]):
    name = "date"

    def __init__(self, day_of_a_year_alone: str) -> None:
        self._day_of_a_year_alone = day_of_a_year_alone

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> date:
        from lexflow.formats.dates import read_day

        try:
            return read_day(value, self._day_of_a_year_alone)
        except LexflowError as error:
            self.fail(str(error), param, ctx)


in_corpus = click.option("--corpus", type=name, help="Needed where two corpora hold the id.")


class FilteredCommand(click.Command):
    """Takes every filter. They are looked up late, so that `lexflow --help` stays quick."""

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*self._filters, *super().get_params(ctx)]

    @cached_property
    def _filters(self) -> list[click.Option]:
        from lexflow.search.command_line import option_of
        from lexflow.search.filters import declared

        options = []
        for each in declared().values():
            is_flag, is_repeated = each.takes == "flag", each.takes == "many"
            has_choices = each.choices and not is_flag
            hint = each.hint or (f"One of {', '.join(each.choices)}" if has_choices else each.title)
            if hint.startswith("Such as"):  # On a page, the title stands above it.
                hint = f"{each.title}, s{hint[1:]}"
            options.append(
                click.Option(
                    [option_of(each), each.name],
                    # With False, click takes the value as optional, and `-word` as an option.
                    is_flag=is_flag or None,
                    multiple=is_repeated,
                    callback=_not_empty,
                    help=f"{hint}.{' May be repeated.' * is_repeated}"
                    + (f" Default: {each.default}." if each.default else ""),
                )
            )
        return options


def _not_empty(ctx: click.Context, param: click.Parameter, given: Any) -> Any:
    """An unset variable in a script leaves an empty value, which would pass every judgment."""
    for value in given if isinstance(given, tuple) else [given]:
        if isinstance(value, str) and not value.strip(" ,;"):
            raise click.UsageError("A filter has an empty value. Leave its option out.")
    return given
