"""What every model promises: one plain dict a text, and an error where it can't judge."""

import math
from typing import Any, Protocol

Answer = dict[str, Any]

MAX_TEXT_LENGTH = 10_000_000
_EXPECTED = "Expected a text, a list of texts or a table with one column of texts"


class CannotJudge(Exception):
    """The text is outside what the model was made for. The message says why."""


class WrongInput(Exception):
    """A call holds no texts, or it is unclear which are meant."""


class Predictor(Protocol):
    """Built from the folder that a method's `fit` wrote."""

    def predict(self, text: str) -> Answer: ...


def answer(predictor: Predictor, text: object) -> Answer:
    """Never raises on bad input, so that one text can't spoil its batch."""
    if _is_missing(text):
        return {"error": "the text is missing"}
    if not isinstance(text, str):
        return {"error": f"expected a text, got {type(text).__name__}"}
    if not text.strip():
        return {"error": "the text is empty"}
    if len(text) > MAX_TEXT_LENGTH:
        return {"error": f"the text is longer than {MAX_TEXT_LENGTH:,} characters"}
    try:
        return predictor.predict(text)
    except CannotJudge as reason:
        return {"error": str(reason)}


def texts_in(given: Any) -> list[object]:
    """The items of a call, from Python or from MLflow's server. Some may still be bad."""
    if hasattr(given, "columns"):
        if len(given.columns) != 1 and len(given):
            names = ", ".join(map(str, given.columns[:5]))
            raise WrongInput(f"{_EXPECTED}, but got {len(given.columns)} columns: {names}.")
        given = given.iloc[:, 0] if len(given) else []
    elif isinstance(given, dict) and [getattr(v, "ndim", 0) for v in given.values()] == [1]:
        # The server's form of one named column, whose items may be arrays themselves.
        (column,) = given.values()
        given = [item.tolist() if hasattr(item, "tolist") else item for item in column]
    if hasattr(given, "notna"):
        given = given.astype(object).where(given.notna(), None)
    if hasattr(given, "tolist"):
        given = given.tolist()
    if isinstance(given, str):
        return [given]
    if not isinstance(given, list | tuple):
        raise WrongInput(f"{_EXPECTED}, but got {type(given).__name__}.")
    present = [item for item in given if not _is_missing(item)]
    if present and not any(isinstance(item, str) for item in present):
        raise WrongInput(f"{_EXPECTED}, but got items of type {type(present[0]).__name__}.")
    return list(given)


def _is_missing(item: object) -> bool:
    return item is None or (isinstance(item, float) and math.isnan(item))
