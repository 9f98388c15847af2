"""Arguments that several commands share."""

from datetime import date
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
        from lexflow.sources.dates import read_day

        try:
            return read_day(value, self._day_of_a_year_alone)
        except LexflowError as error:
            self.fail(str(error), param, ctx)


in_corpus = click.option("--corpus", type=name, help="Needed where two corpora hold the id.")
