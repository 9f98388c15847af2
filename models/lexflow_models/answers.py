"""What every model promises: one plain dict a text, and an error where it can't judge."""

from typing import Any, Protocol

Answer = dict[str, Any]

MAX_TEXT_LENGTH = 10_000_000


class CannotJudge(Exception):
    """The text is outside what the model was made for. The message says why."""


class Predictor(Protocol):
    """Built from the folder that a method's `fit` wrote."""

    def predict(self, text: str) -> Answer: ...


def answer(predictor: Predictor, text: object) -> Answer:
    """Never raises on bad input, so that one text can't spoil its batch."""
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
