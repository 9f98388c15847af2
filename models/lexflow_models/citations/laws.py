"""Every article that a judgment cites."""

from bisect import bisect_right
from typing import Any

from .act_reader import ActReader
from .applied import read_list, readable
from .context import is_of_private_document, resolve_from_context
from .labels import citations_of
from .links import dated
from .list_finder import find_lists
from .references import Run, read_runs


def find_laws(text: str, date: str | None = None) -> list[dict[str, Any]]:
    """The citations in the order of the text. `label` is None where the act is unknown.

    With the judgment's `date`, such as 2020-01-31, each link is to the text in force then.
    """
    text = readable(text)
    reader = ActReader(text)
    lists = find_lists(text)
    ends = [found.end for found in lists]

    def touches_a_list(run: Run) -> bool:
        after = bisect_right(ends, run.start)
        return after < len(lists) and lists[after].start < run.end

    runs = [run for run in read_runs(reader) if not touches_a_list(run)]
    private = {id(run) for run in runs if is_of_private_document(text, run)}
    resolve_from_context(reader, runs)
    citations = [
        citation
        for run in runs
        if id(run) not in private
        for citation in citations_of(run, applied=False)
    ]
    for found in lists:
        for run in read_list(reader, found.body_start, found.end):
            citations += citations_of(run, applied=True)
    for citation in citations if date else ():
        citation["url"] = dated(citation["url"], date)
    return sorted(citations, key=lambda citation: citation["start"])
