"""Statistics of a corpus, for the terminal."""

from lexflow.formats.terminal_table import terminal_table
from lexflow.reports.statistics import outcome_report
from lexflow.reports.statistics.outcomes import CAVEAT
from lexflow.reports.statistics.tables import Statistics

_SHOWN = {
    "years": "By year",
    "courts": "By court",
    "kinds": "By kind of decision",
    "lengths": "By length",
    "laws": "Most cited laws",
    "articles": "Most cited articles",
    "coverage": "Coverage",
}
_COURTS_SHOWN = 15


def as_text(found: Statistics) -> str:
    totals, tables = found.totals, found.as_json()
    parts = [
        f"{found.corpus}: {totals['judgments']:,} judgments, {totals['words']:,} words; "
        f"{totals['undated']:,} have no date, and {totals['read_for_laws']:,} were read for laws."
    ]
    if tables["articles"] and tables["articles"][0]["article"] == tables["laws"][0]["law"]:
        del tables["articles"]
    tables["coverage"] = [
        row for row in tables["coverage"] if row["judgments"] or row["share_of_days_harvested"]
    ]
    for name, title in _SHOWN.items():
        rows = tables.get(name, [])
        if name == "courts" and len(rows) > _COURTS_SHOWN:
            title, rows = f"{title}: the largest of {len(rows)}", rows[:_COURTS_SHOWN]
        if rows:
            parts.append(f"{title}\n{terminal_table(rows)}")
    has_outcomes = any(found.outcomes.tables.values())
    return "\n\n".join([*parts, outcome_report.as_text(found.outcomes) if has_outcomes else CAVEAT])
