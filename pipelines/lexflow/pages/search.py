"""The list of judgments: a search, its filters, and a page of results with snippets."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

import sqlalchemy as sa
from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from lexflow.errors import LexflowError
from lexflow.pages import labels
from lexflow.pages.backend import Shared
from lexflow.pages.highlights import excerpt
from lexflow.pages.judgment import corpora_holding
from lexflow.pages.rendering import render, status_of
from lexflow.store import corpora, search
from lexflow.store.filters import Filters
from lexflow.store.records import Record, load_records
from lexflow.store.typed_laws import with_stored_labels
from lexflow.views.html import title_of
from lexflow.views.language import language_of

router = APIRouter()

PAGE_SIZE = 20
_NARROWING = (
    *("corpus", "court", "from", "to", "kind", "instance", "area"),
    *("laws", "findings", "payer"),
)
_FIELDS = ("q", *_NARROWING, "law_source", "all_laws")


@dataclass(frozen=True)
class Result:
    record: Record
    title: str
    language: str
    snippet: Markup
    said: list[str]
    guessed: list[str]


@router.get("/judgments")
def judgments(request: Request, backend: Shared, page: str = "1") -> Response:
    form = {name: request.query_params.get(name, "").strip() for name in _FIELDS}
    form["corpus"] = form["corpus"].lower()
    values: dict[str, Any] = {"form": form, "corpora": corpora.languages(backend.store)}
    values["filters_set"] = sum(bool(form[name]) for name in _NARROWING)
    with backend.store.reading() as connection:
        values["choices"] = search.choices(connection, form["corpus"] or None)
    try:
        if form["corpus"]:
            corpora.require(backend.store, form["corpus"])
        with backend.store.reading() as connection:
            values |= _found(connection, _filters(form), _page_number(page))
    except LexflowError as error:
        return render(request, "search.html", status_of(error), problem=str(error), **values)
    return render(request, "search.html", problem=None, **values)


def _found(connection: sa.Connection, filters: Filters, number: int) -> dict[str, Any]:
    offset = (number - 1) * PAGE_SIZE
    found = search.page(connection, with_stored_labels(connection, filters), offset, PAGE_SIZE)
    end = offset + len(found.pks)
    holders = corpora_holding(connection, filters.search or "")
    return {
        "found": found,
        "results": [_result(each, filters) for each in load_records(connection, found.pks)],
        "number": number,
        "offset": offset,
        "has_next": end < search.MAX_COUNTED and (end < found.count or found.capped),
        "is_filtered": filters != Filters(),
        # A judgment's own id is seldom in its text.
        "id_held_in": [name for name in holders if filters.corpus in (None, name)],
    }


def _result(record: Record, filters: Filters) -> Result:
    text = record["text"]
    snippet = search.snippet(text, filters.search)
    if record["summary"] and not snippet.hits:
        text = record["summary"]
        snippet = search.snippet(text, filters.search)
    guesses = chain(*labels.guessed_by_model(record).values())
    return Result(
        record,
        title_of(record),
        language_of(record),
        excerpt(text, snippet.start, snippet.end, snippet.hits),
        [label.name for label in (*labels.rulings(record), *labels.applied_laws(record))],
        [label.name for label in guesses if label.holds],
    )


def _filters(form: Mapping[str, Any]) -> Filters:
    return Filters(
        corpus=form["corpus"],
        search=form["q"],
        courts=[form["court"]],
        first=form["from"],
        last=form["to"],
        kind=form["kind"],
        instance=form["instance"],
        area=form["area"],
        laws=[form["laws"]],
        law_source=form["law_source"],
        all_laws=bool(form["all_laws"]),
        findings=[form["findings"]],
        payer=form["payer"],
    )


def _page_number(given: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", given):
        raise LexflowError(f"{given!r} is no page number.")
    return int(given)
