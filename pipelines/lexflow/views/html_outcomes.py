"""What the court found, and apart from that what the models predict."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any


def findings(found: Sequence[Mapping[str, Any]], violation: bool) -> str:
    articles = (each["article"] for each in found if each["violation"] is violation)
    return escape(", ".join(f"Article {article}" for article in dict.fromkeys(articles)))


def predictions(by_model: Mapping[str, Mapping[str, Any]]) -> str:
    rows = "".join(
        f"<dt>{escape(model)}</dt><dd>{escape(summary)}</dd>"
        for model, answer in sorted(by_model.items())
        if (summary := ", ".join(_statements(answer or {})))
    )
    heading = "<h2>Predicted by models, not said by the court</h2>"
    return f"<aside>{heading}<dl>{rows}</dl></aside>" if rows else ""


def _statements(answer: Mapping[str, Any]) -> Iterator[str]:
    for law in answer.get("laws") or ():
        if law["applies"]:
            yield f"{law['label']} ({law['probability']:.0%})"
    for article, outcome in (answer.get("articles") or {}).items():
        yield f"violation of Article {article}, if examined: {outcome['probability']:.0%}"
    if answer.get("payer"):
        yield f"costs paid by: {answer['payer']}"
