"""What a user asks for, once, and how each interface that has it is asked."""

from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.system.interfaces.sheets import labelled
from lexflow import api
from lexflow.exports.offers import FORMATS
from lexflow.pages.filter_form import field_of
from lexflow.search.command_line import options_of
from lexflow.search.filters import Filters


@dataclass(frozen=True)
class Feature:
    name: str
    command: list | None = None
    call: Callable | None = None
    page: str | None = None
    query: dict | None = None


@contextmanager
def features(sample):
    """Also gives what the commands took that store the round's label and, afterwards, undo it."""
    print(f"Seed {sample.seed}, {len(sample.entries):,} judgments in {sample.corpus}\n")
    with labelled(sample) as (label, took), TemporaryDirectory() as folder:
        yield list(_features(sample, label, Path(folder))), took


def _features(sample, label, folder):
    corpus, few = sample.corpus, {"search": sample.word_in(0.01)}
    many = {"search": sample.word_in(0.3)}

    def filtered(name, conditions, command, call, page, **query):
        fields = {field_of(each): value for each, value in conditions.items()}
        return Feature(
            name,
            [*command, *options_of(Filters(**conditions))],
            partial(call, **conditions),
            page,
            {"corpus": corpus, **fields, **query},
        )

    for name, conditions in {
        "a word in 1%": few,
        "a word in 30%, court and year": many | sample.court_and_year(),
        "a description of 40 words": {"search": sample.passage(40)},
        "an own label": {"labels": [f"{label}=yes"]},
    }.items():
        call = partial(api.search, corpus)
        yield filtered(f"search: {name}", conditions, ["search", corpus], call, "judgments")

    for name, id in (("median", sample.typical["id"]), ("longest", sample.longest["id"])):
        call = partial(api.similar, corpus, id)
        yield filtered(f"similar: {name}", {}, ["similar", corpus, id], call, "similar", id=id)
        command, query = ["show", id, "--corpus", corpus], {"id": id, "corpus": corpus}
        yield Feature(
            f"show: {name}", command, partial(api.judgment, id, corpus), "judgment", query
        )
    account, file = sample.passage(120), folder / "account.txt"
    file.write_text(account)
    command, call = ["similar", corpus, file], partial(api.similar, corpus, text=account)
    yield filtered("similar: 120 words", {}, command, call, "similar", text=account)

    for name, conditions in (("a word in 1%", few), ("a word in 30%", many), ("all", {})):
        call = partial(api.cited, corpus)
        yield filtered(f"cited: {name}", conditions, ["cited", corpus], call, "cited")

    for name, conditions, by in (
        ("a word in 1%", few, ["year"]),
        ("all", {}, [sample.chance.choice(["year", "court_today", "area"]), "offence"]),
    ):
        yield filtered(
            f"outcomes: {name}, by {' and '.join(by)}",
            conditions,
            ["stats", corpus, "--by", ",".join(by)],
            partial(api.statistics, corpus, by),
            "statistics",
            **dict(zip(("by", "then"), by, strict=False)),
        )
    yield Feature("stats: a word in 1%", ["stats", corpus, "--search", few["search"]])

    for format in FORMATS:
        file = folder / f"download.{format}"
        command, call = ["export", corpus, file], partial(api.export, corpus, file)
        name = f"download: {format} of the own label's yes"
        yield filtered(name, {"labels": [f"{label}=yes"]}, command, call, "download", format=format)

    yield Feature("labels: list", ["labels", "list", corpus], page="labels", query={})
    yield Feature("labels: export", ["labels", "export", corpus, folder / "labels.csv"])
    yield Feature(
        "labels: the next to code", page="review", query={"corpus": corpus, "label": label}
    )
    yield Feature("status", ["status"], page="", query={})
