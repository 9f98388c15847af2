"""PostgreSQL's `tsvector`, of each judgment's distinct words.

A vector keeps no position past 16,383 and only 256 for each word, so its own phrase search would
miss hits in a long judgment. The index finds a phrase's words, and the text is then matched.
"""

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import TSQUERY

from lexflow.store.query import Phrase, Query, words_of
from lexflow.store.schema import SEARCH_PREFIX, contents, judgments

# A vector holds under 1 MB, and a word under 2 KB.
_LONGEST_WORD = 50
_WORDS_A_ROW = 4000

_WORDS = sa.table(f"{SEARCH_PREFIX}words", sa.column("judgment"), sa.column("words"))
_INSERT = sa.text(
    f"INSERT INTO {_WORDS.name} VALUES (:pk, array_to_tsvector(string_to_array(:words, ' ')))"
)


def add(connection: sa.Connection, pk: int, text: str) -> None:
    words = list({word[:_LONGEST_WORD] for word in words_of(" ".join(set(text.split())))})
    for start in range(0, len(words), _WORDS_A_ROW):
        row = {"pk": pk, "words": " ".join(words[start : start + _WORDS_A_ROW])}
        connection.execute(_INSERT, row)


def remove(connection: sa.Connection, pk: int, text: str) -> None:
    connection.execute(sa.delete(_WORDS).where(_WORDS.c.judgment == pk))


def matches(connection: sa.Connection, query: Query) -> sa.ColumnElement[bool]:
    required = (sa.or_(*map(_holds, any_of)) for any_of in query.required)
    return sa.and_(*required, *(~_holds(phrase) for phrase in query.excluded))


def _holds(phrase: Phrase) -> sa.ColumnElement[bool]:
    terms = [f"'{word[:_LONGEST_WORD]}'" for word in phrase.words]
    terms[-1] += ":*" if phrase.is_prefix else ""
    conditions = [
        judgments.c.pk.in_(
            sa.select(_WORDS.c.judgment).where(_WORDS.c.words.op("@@")(sa.cast(term, TSQUERY)))
        )
        for term in terms
    ]
    if len(terms) == 1:
        return conditions[0]
    pattern = rf"(?<![[:alnum:]]){phrase.pattern()}{'' if phrase.is_prefix else '(?![[:alnum:]])'}"
    whole = sa.func.concat_ws("\n", judgments.c.id, contents.c.summary, contents.c.text)
    in_text = sa.select(whole.op("~*", is_comparison=True)(pattern)).where(
        contents.c.judgment == judgments.c.pk
    )
    return sa.and_(*conditions, in_text.scalar_subquery())
